"""What can be a project's word, and what the lexicon already makes of it."""

from collections.abc import Sequence
from functools import lru_cache

from ehsaas.rules import LabelMap, Lexicon, Reading
from ehsaas.rules.groups import plain_name
from ehsaas.rules.labels import MIXED, NEUTRAL
from ehsaas.rules.schemes import NOT, read_scheme
from ehsaas.text import Token, tokenise, words_in
from ehsaas.text.frequencies import either_zipf
from ehsaas.text.scripts import fold

MOST_WORDS = 4
MOST_CHARACTERS = 80
# As a Zipf frequency: once in a thousand words.
EVERYDAY = 6.0
# The weight from which the lexicon's entries are more than a hint.
CLEAR = 0.7


def shape_fault(form: str, tokens: Sequence[Token] | None = None) -> str:
    """Why `form` is neither a word nor a phrase; empty if it is one."""
    if len(form) > MOST_CHARACTERS:
        return f"over {MOST_CHARACTERS} characters"
    tokens = [token for token in tokens or tokenise(form) if token.text != "-"]
    if not tokens or any(token.kind not in ("word", "emoji", "hashtag") for token in tokens):
        return "not only words and emoji"
    return f"over {MOST_WORDS} words" if len(tokens) > MOST_WORDS else ""


def is_everyday(reading: Reading, lexicon: Lexicon) -> bool:
    """Made of words that fill any text, and none that the lexicon takes for an emotion's."""
    return not reading.evidence and all(_is_filler(word, lexicon) for word in words_in(reading.tokens))


def _is_filler(word: Token, lexicon: Lexicon) -> bool:
    folded = fold(word.text)
    if folded in lexicon.common_words.listed or folded in _markers(lexicon):
        return True
    return word.kind == "word" and either_zipf(folded) >= EVERYDAY


@lru_cache(maxsize=4)
def _markers(lexicon: Lexicon) -> frozenset[str]:
    return frozenset(fold(marker.form) for marker in lexicon.markers) | frozenset(lexicon.contractions)


def meaning_of(label: str, lexicon: Lexicon) -> str | None:
    """The lexicon's own name for a project's label."""
    return lexicon.aliases.get(plain_name(label))


@lru_cache(maxsize=64)
def with_own_words(labels: tuple[str, ...], lexicon: Lexicon) -> frozenset[str]:
    """No word shows that a post is neutral or "not angry", and a mixed post has two emotions' words."""
    meanings = zip(labels, read_scheme(labels, lexicon).meanings, strict=True)
    return frozenset(label for label, meaning in meanings if not meaning or meaning - {NEUTRAL, MIXED, NOT})


@lru_cache(maxsize=20_000)
def listed_label(form: str, lexicon: Lexicon, labels: tuple[str, ...]) -> str | None:
    """The label that the lexicon clearly gives to this form."""
    reading = lexicon.read(form)
    if not any(match.gain >= CLEAR for match in reading.matches):
        return None
    [scores] = LabelMap(labels, lexicon).scores([reading])
    return labels[scores.argmax()] if scores.any() else None
