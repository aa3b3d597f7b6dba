import pickle

import numpy as np
import pytest

from ehsaas.errors import EhsaasError
from ehsaas.learner import Answer, Learner, Options
from ehsaas.model import encoder

LABELS = ("animal", "fruit")
TEXTS = ["cat", "apple", "horse", "mango", "monkey", "cherry", "tiger", "lemon"]
ANSWERS = [Answer(post, LABELS[post % 2]) for post in range(6)]
OPTIONS = Options(members=("linear",), encoder="knows-animals")


@pytest.fixture
def encoded(monkeypatch):
    """The texts given to a stand-in for the sentence encoder."""
    seen = []

    class Model:
        def encode(self, texts, **_):
            seen.extend(texts)
            return np.eye(2, dtype=np.float32)[[int(text in (*TEXTS[::2], "zebra")) for text in texts]]

    monkeypatch.setattr(encoder, "find_spec", lambda _: True)
    monkeypatch.setattr(encoder, "_model", lambda _: Model())
    return seen


def test_what_the_encoder_knows_carries_labels_to_new_words(encoded):
    outcome = Learner(LABELS, OPTIONS).learn(TEXTS, ANSWERS)
    assert np.all(outcome.probabilities[[6, 7], [0, 1]] > 0.7)
    assert outcome.predictor.score(["zebra"]).probabilities[0, 0] > 0.7


def test_each_post_is_encoded_once_even_across_a_restart(encoded):
    learner = Learner(LABELS, OPTIONS)
    learner.learn(TEXTS, ANSWERS)
    pickle.loads(pickle.dumps(learner)).learn([*TEXTS, "zebra", "zebra"], ANSWERS[:4], full=True)
    assert encoded == [*TEXTS, "zebra"]


def test_the_encoder_reads_hindi_in_devanagari_and_no_handles(encoded):
    Learner(LABELS, OPTIONS).learn(["@asha mujhe nahi pata"], ANSWERS[:1])
    assert encoded == ["@user मुझे नहीं पता"]


def test_encoding_goes_on_in_the_background_a_part_at_a_time(encoded, later, monkeypatch):
    monkeypatch.setattr(encoder, "POSTS_PER_JOB", 3)
    learner = Learner(LABELS, OPTIONS)
    assert learner.learn(TEXTS, ANSWERS, background=later).pending
    later.finish()
    assert encoded == TEXTS[:3]
    assert later.settle(learner, TEXTS, ANSWERS).probabilities[6, 0] > 0.7
    waiting = learner.learn([*TEXTS, "zebra"], ANSWERS, background=later)
    assert waiting.probabilities[6, 0] > 0.7
    assert later.settle(learner, [*TEXTS, "zebra"], ANSWERS).probabilities[8, 0] > waiting.probabilities[8, 0]


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda _: None)
    with pytest.raises(EhsaasError, match=r"ehsaas\[encoder\]"):
        Learner(LABELS, OPTIONS)
