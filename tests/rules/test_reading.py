import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ehsaas.rules import Cue, Lexicon


def scores(lexicon, text):
    pairs = zip(lexicon.groups, lexicon.read(text).scores, strict=True)
    return {group: round(score, 2) for group, score in pairs if score}


@pytest.mark.parametrize(
    ("word", "parts", "token"),
    [
        ("bhayanak", ("bhay", "anak"), "fear"),
        ("darta", ("dar", "ta"), "fear"),
        ("khushiyan", ("khushi", "iyan"), "happiness"),
        ("worried", ("worry", "ied"), "fear"),
        ("डरते", ("डर", "ते"), "fear"),
        ("shokakul", ("shok", "akul"), "sadness"),
        ("shokotsav", ("shok", "utsav"), "sadness"),
        ("dukhgatha", ("dukh", "gatha"), "sadness"),
        ("क्रोधाग्नि", ("क्रोध", "अग्नि"), "anger"),
        ("un-believable", ("un", "believable"), "not_hope"),
        ("unhappiness", ("un", "happy", "iness"), "not_happiness"),
        ("na-khush", ("na", "khush"), "not_happiness"),
        ("bekhauf", ("be", "khauf"), "not_fear"),
        ("fearless", ("fear", "less"), "not_fear"),
    ],
)
def test_a_word_that_is_not_listed_is_taken_apart(small, word, parts, token):
    reading = small.read(word)
    assert [(match.form, match.subwords) for match in reading.matches] == [(word, parts)]
    assert reading.emotion_tokens == (token,)


@pytest.mark.parametrize("text", ["I dare you", "har din", "ब्याज की दर", "what a shock", "@dar", "daar"])
def test_look_alikes_do_not_match(small, text):
    assert scores(small, text) == {}


@pytest.mark.parametrize("text", ["ghussa", "gusaa", "गुस्सा", "krodh", "ख़ून खौल रहा", "khun khol gaya"])
def test_other_spellings_and_scripts_match(small, text):
    assert scores(small, text) == {"anger": 1}


@pytest.mark.parametrize(
    "text", ["khush nahi hoon", "nhi khush", "not happy", "isn't happy", "isn&#39;t happy", "maza nahi aaya"]
)
def test_negation_works_on_either_side_and_inside_a_phrase(small, text):
    assert scores(small, text) == {"sadness": 0.7}
    assert small.read(text).negated[small.groups.index("happiness")] == 1


@pytest.mark.parametrize(
    "text", ["nahi, khush hoon", "nahi\nkhush hoon", "happy not to go", "khush hai na", "not only happy"]
)
def test_negation_keeps_to_its_clause_and_its_side(small, text):
    assert scores(small, text) == {"happiness": 1}


def test_an_emoji_is_never_negated(small):
    assert scores(small, "not 😨 nahi") == {"fear": 1}


def test_the_longest_phrase_wins(small):
    assert scores(small, "happy hour") == {}


def test_intensity_orders_scores(small):
    texts = ["thoda khush", "khush", "khushhhh", "bahut khush", "behad khush"]
    strengths = [scores(small, text)["happiness"] for text in texts]
    assert strengths == sorted(set(strengths))


def test_what_follows_a_contrast_counts_for_more(small):
    assert scores(small, "khush hoon lekin dar hai") == {"happiness": 0.7, "fear": 1.15}


def test_repeats_add_less_and_less(small):
    assert scores(small, "😨" * 50)["fear"] < 2


def test_laughter_beside_hostility_is_mockery(small):
    assert scores(small, "gussa lol") == {"anger": 1, "contempt": 0.5}


def test_tears_follow_good_news_unless_there_is_other_sorrow(small):
    assert scores(small, "😭") == {"tears": 1}
    assert scores(small, "😭 khush") == {"happiness": 2}
    assert scores(small, "😭 khush, dar") == {"tears": 1, "happiness": 1, "fear": 1}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("nani chali gayi", {"sadness": 1}),
        ("दादी कल रात चली गईं", {"sadness": 1}),
        ("dadi chali gyi aaj, ab kya", {"sadness": 1}),
        ("dadi chali gayi aur koi nahi aaya", {"sadness": 1}),
        ("dadi bazaar chali gayi", {}),
        ("dadi chali gayi aaj bazaar", {}),
        ("bus chali gayi", {}),
        ("finally 2 naye phone aa gaye", {"happiness": 1}),
        ("finally gussa aa gaya", {"anger": 1}),
        ("finally dil toot ke aa gaya", {"sadness": 1}),
        ("finally, phone aa gaya", {}),
    ],
)
def test_slots_take_only_words_of_their_kind(small, text, found):
    assert scores(small, text) == found


def test_evidence_is_as_written_and_strongest_first(small):
    assert small.read("Sad aur bahut Darr").evidence == ("Darr", "Sad")


def test_a_cue_overrides_the_entry_of_its_form_and_obeys_the_rules(small):
    cued = small.with_cues([Cue("gussa", "protest", 2), Cue("load shedding", "power")])
    assert cued.read("ghussa, load shedding").cue_scores == {"protest": 2, "power": 1}
    assert cued.read("gussa nahi").cue_scores == {"protest": 0}
    assert scores(cued, "gussa") == {}
    assert scores(small, "gussa") == {"anger": 1}
    assert cued.stamp != small.stamp


def test_a_pickled_lexicon_reads_alike(small):
    copy = pickle.loads(pickle.dumps(small))
    assert copy.stamp == small.stamp
    assert copy.read("bahut dar").matches == small.read("bahut dar").matches


PIECES = [*" -#'\n!.😭\u200d\u093c\ud800ि", "dar", "nahi ", "dil ", "toot", "un", "lekin ", "can't ", "खुश"]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.one_of(st.text(st.characters()), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_any_text_can_be_read(text):
    reading = Lexicon.load().read(text)
    assert np.all(np.isfinite(reading.scores) & (reading.scores >= 0))
    assert all(text[match.start : match.end] == match.form != "" for match in reading.matches)


HALVES = [
    "",
    "nahi",
    "khush",
    "dil",
    "toot gaya",
    "bahut",
    "be-",
    "sharam",
    "f**",
    "lekin",
    "#",
    "dar\n",
    "'",
]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.lists(st.sampled_from(HALVES), max_size=3).map(" ".join), max_size=6))
def test_no_phrase_or_negation_reaches_into_another_post(texts):
    lexicon = Lexicon.load()
    for together, alone in zip(lexicon.read_all(texts), map(lexicon.read, texts), strict=True):
        assert (together.matches, together.contrasted) == (alone.matches, alone.contrasted)
        assert together.scores.tolist() == alone.scores.tolist()
