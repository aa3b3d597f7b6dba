import io
import pickle

import numpy as np
import pytest

from ehsaas.core import Post
from ehsaas.learner import Options
from ehsaas.model import vectors
from ehsaas.rules import Lexicon
from tests.model.one_question import (
    answer,
    learner_of,
    members,
    probabilities,
)


@pytest.fixture
def learner():
    return learner_of()


def test_suggestions_do_not_wait_for_the_background(learner, posts, answers, later):
    first = learner.learn(posts, answers, background=later)
    assert first.pending
    assert members(first) == {"lexicon", "linear"}
    settled = later.settle(learner, posts, answers)
    assert members(settled) == {"lexicon", "linear", "forest"}
    assert np.allclose(probabilities(settled), probabilities(learner_of().learn(posts, answers)), atol=0.03)


def test_the_lexicon_stands_in_for_a_forest_that_is_still_growing(posts, answers, later):
    learner = learner_of(options=Options("forest"))
    assert members(learner.learn(posts, answers, background=later)) == {"lexicon"}
    assert members(later.settle(learner, posts, answers)) == {"forest"}


def test_heavy_parts_wait_until_the_labels_have_grown(learner, posts, answers):
    assert set(learner.learn(posts, answers[:40]).refitted) == {"word vectors", "calibration", "forest"}
    assert learner.learn(posts, answers[:41]).refitted == ()
    assert learner.learn(posts, answers[:45]).refitted == ("calibration",)
    assert "forest" in learner.learn(posts, answers[:51]).refitted
    assert set(learner.learn(posts, answers[:51], full=True).refitted) == {"calibration", "forest"}


@pytest.mark.parametrize("edited", [[], [answer(1, "mixed")]])
def test_a_forest_grown_on_a_withdrawn_label_is_not_used(learner, posts, answers, later, edited):
    later.settle(learner, posts, answers)
    assert "forest" not in members(learner.learn(posts, edited + answers[1:], background=later))
    assert "forest" in members(later.settle(learner, posts, edited + answers[1:]))


def test_a_forest_that_was_growing_when_a_label_went_is_thrown_away(learner, posts, answers, later):
    later.settle(learner, posts, answers[:10])
    learner.learn(posts, answers, background=later)
    later.start()
    learner.learn(posts, answers[:-1], background=later)
    later.finish()
    outcome = learner.learn(posts, answers[:-1], background=later)
    assert "forest" not in outcome.refitted
    assert outcome.pending


def test_a_deleted_label_is_forgotten(learner, posts, answers):
    learner.learn(posts, [*answers, answer(0, "compassion")])
    fresh = learner_of().learn(posts, answers)
    assert np.allclose(probabilities(learner.learn(posts, answers)), probabilities(fresh), atol=0.03)


def test_posts_are_read_once_however_they_are_reordered(learner, posts, answers, monkeypatch):
    before = probabilities(learner.learn(posts, answers))
    read, real = [], Lexicon.read_table
    monkeypatch.setattr(Lexicon, "read_table", lambda self, it: read.extend(it.texts) or real(self, it))
    outcome = learner.learn([Post(-1, "ek naya post"), *posts[::-1]], answers)
    assert (read, outcome.refitted) == (["ek naya post"], ())
    assert np.allclose(probabilities(outcome)[:0:-1], before, atol=0.05)


def test_a_forest_grown_on_a_post_that_was_since_edited_is_not_used(learner, posts, answers, later):
    later.settle(learner, posts, answers)
    posts[1] = Post(1, "ab kuch aur likha hai")
    assert "forest" not in members(learner.learn(posts, answers, background=later))


def test_a_learner_pickled_with_work_pending_takes_it_up_again(learner, posts, answers, later):
    learner.learn(posts, answers, background=later)
    later.waiting.clear()
    assert "forest" in members(later.settle(pickle.loads(pickle.dumps(learner)), posts, answers))


def test_the_large_parts_keep_their_stamps_through_a_usual_round(learner, posts, answers):
    def stamps(given):
        found = set()

        class Noting(pickle.Pickler):
            def persistent_id(self, part):
                return found.add(part.stamp) or part.stamp if hasattr(part, "stamp") else None

        Noting(io.BytesIO()).dump(learner.learn(posts, given).predictor)
        return found

    first = stamps(answers[:-1])
    assert len(first) == 4  # the lexicon, its associations, the vectors and the forest
    assert stamps(answers) == first


def test_failed_background_work_is_logged_once_and_the_model_goes_on(
    learner, posts, answers, later, monkeypatch, caplog
):
    monkeypatch.setattr(vectors, "train", lambda *_: open("/no/such/folder/file"))  # noqa: PTH123, SIM115
    later.settle(learner, posts, answers)
    outcome = learner.learn(posts, answers, background=later)
    assert not outcome.pending
    assert members(outcome) == {"lexicon", "linear", "forest"}
    assert caplog.text.count("word vectors failed") == 1
