import numpy as np
import pytest

from ehsaas.core import Answer, Post, Question
from ehsaas.learner import Learner, Options
from ehsaas.rules import Lexicon
from ehsaas.strategy.suggestion import Suggestion
from tests.model.one_question import EMOTION, NAME, learner_of, numbered, probabilities
from tests.model.test_rare_labels import WORDS

LENGTH = Question("length", ("short", "long"))
SENTIMENT = Question("sentiment", ("positive", "negative", "neutral"))


def lengths(posts):
    middle = np.median([len(post.text.split()) for post in posts])
    return [
        Answer(post.id, "length", (LENGTH.labels[int(len(post.text.split()) > middle)],)) for post in posts
    ]


def test_each_question_learns_from_its_own_answers_alone(posts, answers):
    outcome = Learner([LENGTH, EMOTION, SENTIMENT]).learn(posts, [*answers, *lengths(posts)[::2]])

    assert np.array_equal(probabilities(outcome), probabilities(learner_of().learn(posts, answers)))
    said = zip(outcome.predictions["length"].choices()[1::2], lengths(posts)[1::2], strict=True)
    assert np.mean([choice == truth.labels for choice, truth in said]) > 0.6
    assert np.isnan(outcome.held_out["sentiment"]).all()
    assert outcome.predictor.explain("bahut khushi hui", "sentiment").prediction.labels == ("positive",)
    assert list(outcome.predictor.predict(numbered(["dar"]))) == ["length", NAME, "sentiment"]


def test_a_post_is_read_once_for_all_questions(posts, answers, monkeypatch):
    learner, read, real = Learner([LENGTH, EMOTION, SENTIMENT]), [], Lexicon.read_table
    monkeypatch.setattr(Lexicon, "read_table", lambda self, it: read.extend(it.texts) or real(self, it))

    learner.learn(posts, [*answers, *lengths(posts)])

    assert [text for text in read if text] == [post.text for post in posts]


def test_equal_replies_to_different_posts_are_no_duplicates():
    posts = [
        Post(number, "haan bilkul", parent) for number, parent in enumerate(["chai?", "jaoge?", "chai?"])
    ]
    first, second, third = learner_of().learn(posts, []).duplicates
    assert first == third != second


def test_a_follow_up_question_is_learned_from_the_posts_that_it_was_asked_of():
    target = Question("target", ("person", "system"), only_if=(NAME, ("anger",)))
    angry = [f"{word} bahut gussa {sign}" for word in WORDS[:20] for sign in ("zorblat", "quimmel")]
    answers = [Answer(post, "target", (target.labels[post % 2],)) for post in range(40)]
    pool = numbered([*angry, *(f"{word} bahut khushi zorblat" for word in WORDS)])
    predictor = Learner([EMOTION, target], Options("linear")).learn(pool, answers).predictor

    said = predictor.predict(numbered(["gussa zorblat", "gussa quimmel", "bahut khushi zorblat"]))
    assert [Suggestion.of(said, row).choices.get("target") for row in range(3)] == [
        ("person",),
        ("system",),
        None,
    ]
    assert predictor.ensembles[1].shares == pytest.approx([0.5, 0.5])
