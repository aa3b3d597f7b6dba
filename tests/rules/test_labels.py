import numpy as np
import pytest

from ehsaas.rules import Cue, LabelMap
from ehsaas.shipped import DEFAULT_LABELS


def top(lexicon, labels, text):
    return labels[LabelMap(labels, lexicon).probabilities([lexicon.read(text)]).argmax()]


@pytest.mark.parametrize("name", ["joy", "Happy", "खुशी", "Khushi 😊", "1. JOY", "Joy / Love", "positive"])
def test_a_group_finds_its_label_under_any_name(small, name):
    assert top(small, ["neutral", "anger", name], "khush") == name


@pytest.mark.parametrize("name", ["others", "Neutral", "no_emotion", "तटस्थ"])
def test_the_neutral_label_wins_with_no_evidence(small, name):
    assert top(small, ["anger", "sarcasm", name], "kal milte hain") == name


def test_a_group_falls_back_when_its_label_is_missing(small):
    assert top(small, ["positive", "neutral", "negative"], "dar") == "negative"
    assert top(small, ["anger", "joy", "optimism"], "himmat") == "optimism"


def test_an_unknown_label_gets_a_small_share_until_it_has_a_cue(small):
    labels = ["fear", "sarcasm", "rumour", "others"]
    label_map = LabelMap(labels, small)
    [row] = label_map.probabilities([small.read("dar")])
    assert label_map.known.tolist() == [True, False, False, True]
    assert 0 < row[1] == row[2] < 0.1
    assert top(small.with_cues([Cue("afwah", "rumour")]), labels, "ye afwah hai") == "rumour"


@pytest.mark.parametrize("labels", [DEFAULT_LABELS, ["x"], ["x", "y"], ["mixed", "joy"]])
def test_rows_are_probabilities(small, labels):
    label_map = LabelMap(labels, small)
    rows = label_map.probabilities([small.read(text) for text in ("", "khush dar", "gussa " * 99)])
    assert np.allclose(rows.sum(axis=1), 1)
    assert rows.min() > 0
    assert label_map.probabilities([]).shape == (0, len(labels))


def test_only_opposed_emotions_are_mixed(small):
    assert top(small, DEFAULT_LABELS, "khush aur sad") == "mixed"
    assert top(small, DEFAULT_LABELS, "bahut dar aur sad") == "fear"


def test_evidence_speaks_for_the_label_asked(small):
    label_map, reading = LabelMap(DEFAULT_LABELS, small), small.read("khush, bahut gussa")
    assert label_map.evidence(reading, "happiness") == ("khush",)
    assert label_map.evidence(reading, "mixed") == ("gussa", "khush")
    assert label_map.evidence(reading, "fear") == ()
