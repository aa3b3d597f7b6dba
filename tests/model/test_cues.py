import random

import numpy as np
import pytest

from ehsaas.learner import Answer, Learner, Options
from ehsaas.rules import Cue
from ehsaas.shipped import DEFAULT_LABELS


def test_marks_on_random_labels_leave_the_confidence_in_other_posts_as_it_was():
    lot, labels = random.Random(0), ("anger", "fear", "happiness", "sadness")
    words = ["".join(lot.choice("bklmprtd") + lot.choice("aiu") for _ in range(5)) for _ in range(120)]
    answers = [Answer(post, lot.choice(labels), marked=(word,)) for post, word in enumerate(words)]
    cues = [Cue(word, answer.label, 0.7) for word, answer in zip(words, answers, strict=True)]
    texts, learner = [*words, "mujhe tension hai"], Learner(labels, Options(members=("lexicon", "linear")))

    before, after = learner.learn(texts, []), learner.learn(texts, answers, cues=cues)

    assert np.isnan(after.held_out).all()
    assert after.probabilities[-1].max() == pytest.approx(before.probabilities[-1].max(), abs=0.05)


def test_one_mark_still_teaches_its_word():
    texts = ["@aman_k ye zorblat hai", "train wala zorblat", "bahut gussa aa raha hai", "khushi"]
    answers = [Answer(0, "compassion", marked=("zorblat",)), Answer(3, "mixed")]

    outcome = Learner(DEFAULT_LABELS).learn(texts, answers, cues=[Cue("zorblat", "compassion", 0.7)])

    assert (DEFAULT_LABELS[outcome.probabilities[1].argmax()], outcome.evidence[1]) == (
        "compassion",
        "zorblat",
    )
