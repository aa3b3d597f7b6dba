from pathlib import Path

import pytest

from ehsaas.rules import LabelMap, Lexicon
from ehsaas.shipped import DEFAULT_LABELS

LINES = Path(__file__).with_name("sentences.tsv").read_text(encoding="utf-8").splitlines()[1:]
REQUIRED = {
    "fear": "dar khauf bhayanak asahaj chinta tension fikr ashanka bechaini ghabrahat dread terror",
    "anger": "gussa prakop raudra shatruta krodh atyachar rage irritation",
    "frustration": "frustration chidh kathinaai lachari",
    "sadness": "udaasi udas gham shok dukhi nirasha vishada vinaash haar",
    "shame": "sharm laaj zillat afsos gunah pashchatap sharmindagi kasoor ninda",
    "disgust": "ghin nafrat ghrina dvesha",
    "compassion": "sahanubhuti hamdardi daya raham sahyog dayalu narami paropkari kindness caring",
    "happiness": "khushi utsaah badhai",
    "hope": "umeed aasha vishwas bharosa",
    "gratitude": "shukraguzaar aabhaar dhanyavaad",
    "resilience": "himmat sahas dhairya majbooti samarthya",
    "surprise": "hairani vismay",
}


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


@pytest.mark.parametrize(("label", "text"), [line.split("\t") for line in LINES])
def test_a_sentence_gets_its_label(lexicon, label, text):
    [row] = LabelMap(DEFAULT_LABELS, lexicon).probabilities([lexicon.read(text)])
    assert DEFAULT_LABELS[row.argmax()] == label


@pytest.mark.parametrize("group", REQUIRED)
def test_the_core_words_of_a_group_are_covered(lexicon, group):
    words = REQUIRED[group].split()
    assert {word: lexicon.read(word).emotion_tokens for word in words} == dict.fromkeys(words, (group,))
