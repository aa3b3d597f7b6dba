from collections import Counter

import pytest
import wordfreq

from ehsaas.text import keys, spelling_key
from ehsaas.text.frequencies import english_zipf, hindi_words
from ehsaas.text.spelling import close_key, spelling_keys

SAME = [
    "raha rha rahaaa रहा",
    "gussa ghussa gusaa GUSSA गुस्सा",
    "nahi nhi nahin नहीं",
    "\u0959ुश ख\u093cुश खुश khush ખુશ",
    "हँस हंस",
    "क्\u200dष क्\u200cष क्ष",
    "चिन्ता चिंता chinta",
    "zindagi jindagi zindgi ज़िंदगी",
    "umeed ummid उम्मीद",
    "pehle pahle पहले",
    "ladai ladaai ladayi लड़ाई",
    "jayega jaega जाएगा जायेगा",
    "duayein duaen दुआएँ",
    "galtiyan galtiya गलतियाँ",
    "logon logo लोगों",
    "samajh samaj smjh समझ",
    "kaise kese कैसे",
    "mushkil muskil मुश्किल",
]


@pytest.mark.parametrize("spellings", SAME)
def test_spellings_of_a_word_share_a_key(spellings):
    assert len({spelling_key(word) for word in spellings.split()}) == 1
    assert len(set(keys(spellings))) == 1


DIFFERENT = "dar dare, gham ham, dil dal, khush kuch, raha rahi, der dar, mela mala, मामला माला, लगाई लगी"


@pytest.mark.parametrize("words", [*DIFFERENT.split(", "), "lagaye lage", "jayega jaga", "uthao utho"])
def test_different_words_keep_different_keys(words):
    assert len({spelling_key(word) for word in words.split()}) == 2


def test_few_rare_words_share_a_key():
    rarest = list(hindi_words())[-10_000::4]
    assert sum(count for count in Counter(spelling_keys(rarest)).values() if count > 1) < 0.06 * len(rarest)


def test_the_close_key_keeps_the_vowel_of_a_short_word():
    assert close_key("haar") != close_key("har")
    assert close_key("udaas") == close_key("udas")


def test_keys_made_together_equal_keys_made_singly():
    words = [*" ".join(SAME).split(), "a", "न", "e", "main", "y"]
    assert spelling_keys(words) == [spelling_key(word) for word in words]


def test_frequencies_are_wordfreqs_own():
    for word in "the", "picnic", "acharya":
        assert english_zipf(word) == pytest.approx(wordfreq.zipf_frequency(word, "en"))
    assert hindi_words()["डर"] == pytest.approx(wordfreq.zipf_frequency("डर", "hi"))
