import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ehsaas.text import keys, language_mixes, mask, token_tables, tokenise, tokenise_all, transliterate

AWKWARD = [*"#@&;:)(-_'’*./ \n\u200d\u200c\ufe0f\u093c\ud83dकि्ंaDß🙏🏽👨🇮1!", "RT", "http://", "&amp;", "dar"]
TEXTS = st.one_of(st.text(st.characters()), st.lists(st.sampled_from(AWKWARD)).map("".join))


def pieces(text):
    return [(token.text, token.kind) for token in tokenise(text)]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(TEXTS)
def test_offsets_give_back_any_text(text):
    done = 0
    for token in tokenise(text):
        assert not text[done : token.start].strip()
        assert done <= token.start < token.end
        assert all(text[part.start : part.end] == part.text for part in (token, *token.parts))
        done = token.end
    assert not text[done:].strip()
    assert all(keys(text))
    assert bool(transliterate(text)) == bool(mask(text)) == bool(text)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.one_of(TEXTS, st.sampled_from(["to", "is me", "wo nahi hai", "the end of"])), max_size=5))
def test_other_posts_do_not_change_a_posts_tokens(texts):
    assert list(tokenise_all(texts)) == list(map(tokenise, texts))


def test_a_word_keeps_its_marks_and_leaves_the_danda():
    assert pieces("वंशवाद।") == [("वंशवाद", "word"), ("।", "punctuation")]


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧", "🙏🏽", "❤️", "🇮🇳", "1️⃣", ":)", ":-(", "<3"])
def test_an_emoji_is_one_token_even_when_glued_to_a_word(emoji):
    assert pieces(f"dukh{emoji}{emoji}") == [("dukh", "word"), (emoji, "emoji"), (emoji, "emoji")]


def test_tone_and_presentation_do_not_change_a_key():
    assert keys("🙏🏽 ❤️ 🤦‍♀️ :)))") == keys("🙏 ❤ 🤦 :)")


def test_offsets_count_code_points():
    assert [(token.start, token.end) for token in tokenise("😭 dar")] == [(0, 1), (2, 5)]


def test_the_furniture_of_a_tweet_is_read_as_a_person_would():
    assert pieces("RT @ name: tum &amp; main https://t.co/x1.") == [
        ("RT", "retweet"),
        ("@ name", "mention"),
        (":", "punctuation"),
        ("tum", "word"),
        ("&amp;", "punctuation"),
        ("main", "word"),
        ("https://t.co/x1", "link"),
        (".", "punctuation"),
    ]


@pytest.mark.parametrize(
    ("hashtag", "words"),
    [
        ("#WarCrimes", "War Crimes"),
        ("#stop_war2022", "stop war"),
        ("#UNHelp", "UN Help"),
        ("#prayforpeace", "pray for peace"),
        ("#bahutdukhhua", "bahut dukh hua"),
        ("#depression", "depression"),
        ("#युद्ध_रोको", "युद्ध रोको"),
    ],
)
def test_a_hashtag_is_split_into_words(hashtag, words):
    [token] = tokenise(hashtag)
    assert [part.text for part in token.parts] == words.split()


def test_keys_hold_a_hashtags_words_and_negation_but_no_handle_or_link():
    assert keys("@gussa नहीं #WarCrimes http://a.example/dar") == keys("nahi war crimes")


def test_a_time_or_price_after_an_at_sign_is_no_handle():
    assert mask("meeting @ 5pm, chai @ 20, @ ravi") == "meeting @ 5pm, chai @ 20, @user"


def test_masking_hides_handles_links_and_addresses():
    assert mask("@ravi_1 dekho www.a.example/x, a.b@c.example") == "@user dekho http://link, http://link"


@pytest.mark.parametrize(
    ("text", "mix"),
    [
        ("wo log to ghar me the par main nahi tha", "hindi"),
        ("मुझे डर लगता है", "hindi"),
        ("the end is near and he is so mean to me", "english"),
        ("yaar ye movie is really boring", "mixed"),
        ("मुझे बहुत tension है", "mixed"),
        ("મને ડર લાગે છે", "other"),
        ("😭 123", "other"),
        ("#StopTheWar", "english"),
        ("ab bas karo #StopTheWar", "hindi"),
    ],
)
def test_a_post_has_a_language_mix(text, mix):
    [table] = token_tables(["so is this", text, "aur ye bhi"])
    assert language_mixes(table).tolist() == ["english", mix, "hindi"]


def test_only_roman_hindi_is_transliterated():
    assert transliterate("Mujhe darr lag rha h, really scared @dost 😨") == (
        "मुझे डर लग रहा है, really scared @dost 😨"
    )


def test_vowel_length_chooses_between_words_of_one_key():
    assert transliterate("kaam kam hai") == "काम कम है"
