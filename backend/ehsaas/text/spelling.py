"""Keys under which the spellings of one word meet, in Roman and Indic scripts alike."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ehsaas.text.scripts import fold, romanise

_MANY = 20
# The first reading of a word asks for its keys, and its stems', several times over.
_remembered = lru_cache(maxsize=1024)


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in rules]


_SAME_SOUND = _rules(
    ("'", ""),
    ("ee+", "i"),
    ("oo+", "u"),
    ("(?<!c)c+h+", "C"),
    ("c(?=[ei])", "s"),
    ("[cq]", "k"),
    ("x", "ks"),
    ("z", "j"),
    ("w", "v"),
    ("ph", "f"),
    ("gh", "g"),
    ("aaa+", "aa"),
    (r"([b-z])(?=\1)", ""),
    ("m(?=[pb])", "n"),
    ("aa$", "a"),
)
# Length tells haar from har, but in longer words people type it as they please.
_LONG_A = re.compile("aa(?=.*[aeiou])|(?<=[aeiou])([^aeiou\n]+a)a")
_SAME_SKELETON = _rules(
    # English loanwords, spelt as in English: station, money, user, team, police.
    ("tion", "san"),
    ("ey$", "e"),
    ("^y(?=u)|(?<=[^aeiou\n])y(?=u)", ""),
    ("ea", "i"),
    ("(?<=[^\n]{2}[sk])e$", ""),
    ("sh", "s"),
    ("jh", "j"),
    ("^e|e(?=h)", "a"),
    # The last inherent vowel of Sanskrit words is typed or not: mitra, satya.
    ("(?<=[^\n]{3}[ryv])a$", ""),
    ("(?<=[^aeiou\n])y$", "i"),
    ("(?<=[aeiou])y(?=[ei])|(?<=i)y", ""),
    ("(?<=[^a\n]a)i|^ai|ei", "e"),
    ("[ao]u", "o"),
    ("(?<=[^\n]{2}[eio])n$|(?<=ia)n$", ""),
    # Vowels inside a word are the least stable of all, the more so the later they come.
    ("(?<=[^\n])[ae]+(?!$)", ""),
    ("(?<=[^\n]{3})[ou](?!$)", ""),
    (r"([a-z])(?=\1)", ""),
)


def _apply(rules: list[tuple[re.Pattern[str], str]], words: str) -> str:
    for pattern, replacement in rules:
        words = pattern.sub(replacement, words)
    return words


def _sounds(words: str) -> str:
    return _apply(_SAME_SOUND, romanise(fold(words)))


def _loose(sounds: str) -> str:
    return _apply(_SAME_SKELETON, sounds).replace("C", "c")


def _close(sounds: str) -> str:
    return _LONG_A.sub(lambda found: found[1] or "a", sounds).replace("C", "c")


_sounds_of_word = _remembered(_sounds)


@_remembered
def spelling_key(word: str) -> str:
    """One key across scripts and spellings: raha, rha, rahaaa and रहा share theirs."""
    return _loose(_sounds_of_word(word))


@_remembered
def close_key(word: str) -> str:
    """A stricter key that keeps the vowels, for short words that `spelling_key` would confuse."""
    return _close(_sounds_of_word(word))


def spelling_keys(words: Sequence[str]) -> list[str]:
    """The key of each word; one pass over many is several times quicker than a call for each."""
    if len(words) < _MANY:
        return list(map(spelling_key, words))
    return _loose(_sounds("\n".join(words))).split("\n")


def close_keys(words: Sequence[str]) -> list[str]:
    if len(words) < _MANY:
        return list(map(close_key, words))
    return _close(_sounds("\n".join(words))).split("\n")
