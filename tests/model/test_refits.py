import io
import pickle
from dataclasses import replace

import numpy as np
import pytest

from ehsaas.learner import Answer, Learner, Options
from ehsaas.model import vectors
from ehsaas.rules import Lexicon
from ehsaas.shipped import DEFAULT_LABELS


@pytest.fixture
def learner():
    return Learner(DEFAULT_LABELS)


def members(outcome):
    return set(outcome.predictor.members(["dar"]))


def test_suggestions_do_not_wait_for_the_background(learner, texts, answers, later):
    first = learner.learn(texts, answers, background=later)
    assert first.pending
    assert members(first) == {"lexicon", "linear"}
    settled = later.settle(learner, texts, answers)
    assert members(settled) == {"lexicon", "linear", "forest"}
    assert np.allclose(
        settled.probabilities, Learner(DEFAULT_LABELS).learn(texts, answers).probabilities, atol=0.03
    )


def test_the_lexicon_stands_in_for_a_forest_that_is_still_growing(texts, answers, later):
    learner = Learner(DEFAULT_LABELS, Options("forest"))
    assert members(learner.learn(texts, answers, background=later)) == {"lexicon"}
    assert members(later.settle(learner, texts, answers)) == {"forest"}


def test_heavy_parts_wait_until_the_labels_have_grown(learner, texts, answers):
    assert set(learner.learn(texts, answers[:40]).refitted) == {"word vectors", "calibration", "forest"}
    assert learner.learn(texts, answers[:41]).refitted == ()
    assert learner.learn(texts, answers[:45]).refitted == ("calibration",)
    assert "forest" in learner.learn(texts, answers[:51]).refitted
    assert set(learner.learn(texts, answers[:51], full=True).refitted) == {"calibration", "forest"}


@pytest.mark.parametrize("edited", [[], [Answer(1, "mixed")]])
def test_a_forest_grown_on_a_withdrawn_label_is_not_used(learner, texts, answers, later, edited):
    later.settle(learner, texts, answers)
    assert "forest" not in members(learner.learn(texts, edited + answers[1:], background=later))
    assert "forest" in members(later.settle(learner, texts, edited + answers[1:]))


def test_a_forest_that_was_growing_when_a_label_went_is_thrown_away(learner, texts, answers, later):
    later.settle(learner, texts, answers[:10])
    learner.learn(texts, answers, background=later)
    later.start()
    learner.learn(texts, answers[:-1], background=later)
    later.finish()
    outcome = learner.learn(texts, answers[:-1], background=later)
    assert "forest" not in outcome.refitted
    assert outcome.pending


def test_a_deleted_label_is_forgotten(learner, texts, answers):
    learner.learn(texts, [*answers, Answer(0, "compassion")])
    fresh = Learner(DEFAULT_LABELS).learn(texts, answers)
    assert np.allclose(learner.learn(texts, answers).probabilities, fresh.probabilities, atol=0.03)


def test_posts_are_read_once_however_they_are_reordered(learner, texts, answers, monkeypatch):
    before = learner.learn(texts, answers).probabilities
    read, real = [], Lexicon.read
    monkeypatch.setattr(Lexicon, "read", lambda self, text: read.append(text) or real(self, text))
    moved = [replace(answer, post=len(texts) - answer.post) for answer in answers]
    outcome = learner.learn(["ek naya post", *texts[::-1]], moved)
    assert (read, outcome.refitted) == (["ek naya post"], ())
    assert np.allclose(outcome.probabilities[:0:-1], before, atol=0.05)


def test_a_learner_pickled_with_work_pending_takes_it_up_again(learner, texts, answers, later):
    learner.learn(texts, answers, background=later)
    later.waiting.clear()
    assert "forest" in members(later.settle(pickle.loads(pickle.dumps(learner)), texts, answers))


def test_the_large_parts_keep_their_stamps_through_a_usual_round(learner, texts, answers):
    def stamps(given):
        found = set()

        class Noting(pickle.Pickler):
            def persistent_id(self, part):
                return found.add(part.stamp) or part.stamp if hasattr(part, "stamp") else None

        Noting(io.BytesIO()).dump(learner.learn(texts, given).predictor)
        return found

    first = stamps(answers[:-1])
    assert len(first) == 4  # the lexicon, its associations, the vectors and the forest
    assert stamps(answers) == first


def test_failed_background_work_is_logged_once_and_the_model_goes_on(
    learner, texts, answers, later, monkeypatch, caplog
):
    monkeypatch.setattr(vectors, "train", lambda *_: open("/no/such/folder/file"))  # noqa: PTH123, SIM115
    later.settle(learner, texts, answers)
    outcome = learner.learn(texts, answers, background=later)
    assert not outcome.pending
    assert members(outcome) == {"lexicon", "linear", "forest"}
    assert caplog.text.count("word vectors failed") == 1
