import numpy as np
import pytest

from ehsaas.errors import EhsaasError
from ehsaas.learner import Answer, Learner, Options, Predictor, Suggestion
from ehsaas.model.features import Features
from ehsaas.rules import Cue
from ehsaas.shipped import DEFAULT_LABELS

FEAR = "Mujhe Bhayanak lag raha hai"
THINGS = "bus table station paper road window office market phone kitab train ticket pul gate shop".split()  # noqa: SIM905


def label_of(probabilities, labels=DEFAULT_LABELS):
    return labels[probabilities.argmax()]


def test_with_no_labels_the_lexicon_speaks_and_gives_its_reason():
    outcome = Learner(DEFAULT_LABELS).learn([FEAR], [])
    scores = Predictor.untrained(DEFAULT_LABELS).score([FEAR])
    assert label_of(outcome.probabilities[0]) == "fear"
    assert outcome.evidence == scores.evidence == ["Bhayanak"]
    assert np.allclose(outcome.probabilities, scores.probabilities)


def test_the_reason_is_one_line():
    assert Suggestion.of(["a", "b", "c"], [0.1, 0.81, 0.09], "dar").reason == "b 81%, next a 10% · dar"
    assert Suggestion.of(["a"], [1.0], "").reason == "a 100%"


def test_a_made_up_word_is_learned_from_fifteen_posts(texts):
    taught = [f"aaj {thing} par zorblax dekha" for thing in THINGS]
    answers = [Answer(post, "compassion") for post in range(len(texts), len(texts) + 15)]
    predictor = Learner(DEFAULT_LABELS).learn(texts + taught, answers).predictor
    new, unrelated = predictor.score(["kal subah zorblax aayega", FEAR]).probabilities
    assert (label_of(new), label_of(unrelated)) == ("compassion", "fear")


def test_labels_that_the_lexicon_does_not_know_are_learned():
    labels = ("sport", "food")
    texts = [f"{word} {thing}" for thing in THINGS for word in ("cricket", "biryani")]
    outcome = Learner(labels).learn(texts, [Answer(post, labels[post % 2]) for post in range(10)])
    assert outcome.probabilities.argmax(axis=1).tolist() == [0, 1] * 15


@pytest.mark.parametrize("count", [1, 3, 10])
def test_the_first_labels_do_not_undo_the_lexicon(examples, texts, answers, count):
    learner, truth = Learner(DEFAULT_LABELS), np.array(examples[1])

    def accuracy(given):
        guesses = learner.learn(texts, given).probabilities.argmax(axis=1)
        return np.mean((np.array(DEFAULT_LABELS)[guesses] == truth)[::2])

    assert accuracy(answers[:: len(answers) // count][:count]) >= accuracy([]) - 0.08


def test_the_predictor_agrees_with_the_round(texts, answers):
    outcome = Learner(DEFAULT_LABELS).learn(texts, answers)
    scores = outcome.predictor.score(texts[:20])
    assert np.allclose(scores.probabilities, outcome.probabilities[:20], atol=1e-4)
    assert scores.evidence == outcome.evidence[:20]
    assert np.allclose(outcome.predictor.score(texts[:1]).probabilities, outcome.probabilities[:1], atol=1e-4)
    assert outcome.predictor.score([]).probabilities.shape == (0, 8)


def test_the_same_input_gives_the_same_output(texts, answers):
    first, second = (Learner(DEFAULT_LABELS).learn(texts, answers).probabilities for _ in range(2))
    assert np.array_equal(first, second)


@pytest.mark.parametrize(
    ("options", "members"),
    [
        (Options(), {"lexicon", "forest", "linear"}),
        (Options("forest"), {"forest"}),
        (Options("lexicon"), {"lexicon"}),
        (Options(members=("lexicon", "forest")), {"lexicon", "forest"}),
        (Options(members=("linear",)), {"linear"}),
    ],
)
def test_options_choose_the_members(texts, answers, options, members):
    outcome = Learner(DEFAULT_LABELS, options).learn(texts, answers)
    assert set(outcome.predictor.members([FEAR])) == members
    assert np.allclose(outcome.probabilities.sum(axis=1), 1)


def test_the_lexicon_alone_keeps_its_labels_whatever_people_say(texts):
    learner = Learner(DEFAULT_LABELS, Options("lexicon"))
    before = learner.learn(texts, []).probabilities
    after = learner.learn(texts, [Answer(post, "mixed") for post in range(100)]).probabilities
    assert np.array_equal(before.argmax(axis=1), after.argmax(axis=1))
    assert after.max(axis=1).mean() < before.max(axis=1).mean()


def test_an_unknown_model_is_refused():
    with pytest.raises(EhsaasError, match="blend, forest, lexicon"):
        Options("bert")


@pytest.mark.parametrize("model", ["blend", "forest"])
@pytest.mark.parametrize(
    ("labels", "posts", "said"),
    [
        (("fear", "anger"), [], []),
        (("fear", "anger"), ["", " ", "!!!"], [(0, "fear"), (2, "anger")]),
        (("fear", "anger"), ["dar"], [(0, "fear"), (0, "anger")]),
        (("fear", "anger"), ["dar"] * 30, [(post, "anger") for post in range(20)]),
        (("fear", "anger"), ["a\ud800b \0", "</s> __label__x", "ब" * 20_000], [(0, "fear"), (1, "anger")]),
        (("fear",), ["dar", "gussa"], [(0, "fear")]),
    ],
)
def test_odd_projects_still_get_probabilities(labels, posts, said, model):
    outcome = Learner(labels, Options(model)).learn(posts, [Answer(*each) for each in said])
    assert outcome.probabilities.shape == (len(posts), len(labels))
    assert np.allclose(outcome.probabilities.sum(axis=1), 1)
    assert np.allclose(outcome.predictor.score(["naya dar"]).probabilities.sum(), 1)


def test_an_answer_outside_the_labels_teaches_nothing(texts):
    learner = Learner(DEFAULT_LABELS)
    before = learner.learn(texts, []).probabilities
    assert np.array_equal(learner.learn(texts, [Answer(0, "retired")]).probabilities, before)


def test_a_copy_cannot_vouch_for_a_held_out_post(texts):
    labels, copies = ("x", "y"), [f"@user{n} {text}" for text in texts[:60] for n in range(3)]
    noise = np.repeat(np.random.default_rng(0).integers(2, size=60), 3)
    outcome = Learner(labels).learn(copies, [Answer(post, labels[coin]) for post, coin in enumerate(noise)])
    assert np.mean(outcome.probabilities.argmax(axis=1) == noise) > 0.8
    assert np.mean(outcome.held_out.argmax(axis=1) == noise) < 0.65


def test_only_our_own_labelled_posts_are_held_out(texts, answers):
    outcome = Learner(DEFAULT_LABELS).learn(texts, [*answers, Answer(0, "anger", borrowed=True)])
    assert np.flatnonzero(~np.isnan(outcome.held_out[:, 0])).tolist() == [each.post for each in answers]


def test_a_cue_that_comes_and_goes_reaches_every_spelling(texts):
    posts = [*texts, "yeh JHINGALA hai", "jhingaalaa ho gaya", "झिंगाला", "#JhingalaDay", "kaala baadal aaya"]
    cues, learner = [Cue("jhingala", "compassion"), Cue("kala badal", "fear")], Learner(DEFAULT_LABELS)
    before = learner.learn(posts, []).probabilities
    during = learner.learn(posts, [], cues=cues).probabilities
    assert label_of(during[len(texts)]) == "compassion"
    assert np.array_equal(during, Learner(DEFAULT_LABELS).learn(posts, [], cues=cues).probabilities)
    assert np.array_equal(learner.learn(posts, []).probabilities, before)


def test_the_forest_votes_as_scikit_learn_does(texts, answers):
    predictor = Learner(DEFAULT_LABELS, Options(model="forest")).learn(texts, answers).predictor
    forest = predictor.learned["forest"]
    inputs = predictor.representation.inputs(texts, Features.of(texts, predictor.lexicon, DEFAULT_LABELS))

    votes = forest.probabilities(inputs) * (1 + forest.doubt.sum()) - forest.doubt

    expected = forest.trees.predict_proba(np.hstack([inputs.vectors, inputs.emotions]))
    assert np.allclose(votes[:, forest.trees.classes_], expected, atol=1e-5)
