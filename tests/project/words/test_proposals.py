import random

import pytest

from ehsaas.project.words.proposals import Proposer
from ehsaas.rules import Lexicon
from ehsaas.store.words import key_of
from ehsaas.strategy.post_words import PostWords

LABELS = ("anger", "fear", "happiness", "others")
SYLLABLES = [consonant + vowel for consonant in "bdgklmnprt" for vowel in "iou"]


def noise(seed, size=200):
    """Posts whose made-up words say nothing of their labels."""
    draw = random.Random(seed)
    words = ["z" + "".join(draw.choices(SYLLABLES, k=3)) for _ in range(200)]
    return [(" ".join(draw.sample(words, 8)), draw.choice(LABELS)) for _ in range(size)]


def planted(phrase, label, times=12):
    return [(f"{text} {phrase}", label) for text, _ in noise(99, times)]


def proposed(posts, proposer=None, **options):
    words, lexicon = PostWords().extended([text for text, _ in posts]), Lexicon.load()
    labels = {place: label for place, (_, label) in enumerate(posts) if label}
    found = (proposer or Proposer(lexicon.stamp)).propose(words, labels, lexicon, **options)
    return {word.form: word for word in found}


def test_a_word_that_goes_with_a_label_is_proposed_with_its_counts():
    words = proposed(noise(0) + planted("zorblat", "fear") + [("chai zorblat", "anger")])

    assert list(words) == ["zorblat"]
    assert words["zorblat"].label == "fear"
    assert words["zorblat"].reason.startswith("12 of 13 posts")
    assert not words["zorblat"].counts


def test_chance_alone_hardly_ever_proposes_a_word():
    assert sum(bool(proposed(noise(seed))) for seed in range(10)) <= 1


@pytest.mark.parametrize(
    "extra",
    [
        planted("zorblat", "fear", 1) * 30,
        planted("zorblat nahi", "fear"),
        planted("zorblat", "others"),
        planted("lekin because", "fear"),
        planted("bhayanak", "fear"),
        planted("@zorblat", "fear"),
        planted("khoon khaul", "anger"),
    ],
    ids=["reposts", "negated", "neutral", "everyday", "listed", "handle", "in a listed phrase"],
)
def test_these_are_not_proposed(extra):
    assert not proposed(noise(0) + extra)


def test_a_settled_word_is_not_proposed():
    assert not proposed(noise(0) + planted("zorblat", "fear"), besides={key_of("Zorblaaat")})


def test_no_labels_propose_nothing():
    assert not proposed([])
    assert not proposed([("zorblat", None)] * 9)


def test_the_commonest_spelling_is_proposed_and_a_post_counts_once():
    posts = planted("Zorblat", "fear")
    posts[:3] = [(f"{text} zorblaat zorblaat zorblaat zorblaat", label) for text, label in posts[:3]]

    assert proposed(noise(0) + posts)["zorblat"].reason.startswith("12 of 12 posts")


def test_what_was_read_earlier_changes_no_proposal_and_is_not_read_again(monkeypatch):
    proposer, first = Proposer(Lexicon.load().stamp), noise(0) + planted("zorblat", "fear")
    negated = [(f"{text} zorblat nahi", "fear") for text, _ in noise(5, 2)]
    another = [(f"{text} quimbat", "anger") for text, _ in noise(6, 12)]
    for posts in first, first + negated, first + negated + another, noise(0) + another, first:
        assert proposed(posts, proposer) == proposed(posts) != {}

    read, read_all = [], Lexicon.read_all
    monkeypatch.setattr(Lexicon, "read_all", lambda it, texts: read.extend(texts) or read_all(it, texts))
    assert proposed([*first, ("chai zorblat", "fear")], proposer)["zorblat"].reason.startswith("13 of 13")
    assert read == ["chai zorblat"]
