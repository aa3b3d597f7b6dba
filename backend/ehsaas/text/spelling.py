"""Keys under which the spellings of one word meet, in Roman and Indic scripts alike."""

import re
from collections.abc import Callable, Iterable, Sequence

import regex

from ehsaas.text.scripts import fold, romanise
from ehsaas.text.word_caches import MOST_WORDS, Recent, forget_recent

Rule = tuple[str, Callable[[str, str], str], str]


def _rules(*rules: tuple[str, str, str]) -> list[Rule]:
    """Each has letters that any match holds and most words lack, a pattern, and its replacement."""
    return [(held, re.compile(pattern, re.MULTILINE).sub, new) for held, pattern, new in rules]


_SAME_SOUND = _rules(
    ("'", "'", ""),
    ("ee", "ee+", "i"),
    ("oo", "oo+", "u"),
    ("ch", "c(?<!cc)c*h+", "C"),
    ("c", "c(?=[ei])", "s"),
    ("c", "c", "k"),
    ("q", "q", "k"),
    ("x", "x", "ks"),
    ("z", "z", "j"),
    ("w", "w", "v"),
    ("ph", "ph", "f"),
    ("gh", "gh", "g"),
    ("aaa", "aaa+", "aa"),
    ("", r"([b-z])(?=\1)", ""),
    ("m", "m(?=[pb])", "n"),
    ("aa", "aa$", "a"),
)
# Length tells haar from har, but in longer words people type it as they please.
_LONG_A = regex.compile("aa(?:(?=[^aeiou\n]*+[aeiou])|(?<=[aeiou][^aeiou\n]+aa))")
_CONSONANT = "[^aeiou\n]"
_SAME_SKELETON = _rules(
    # English loanwords, spelt as in English: station, money, user, team, police, town, active.
    ("tion", "tion", "san"),
    ("ey", "ey$", "e"),
    ("yu", "y(?<![aeiou]y)(?=u)", ""),
    ("y", f"y(?<={_CONSONANT}y)$", "i"),
    ("ea", "ea", "i"),
    ("e", "e$(?:(?<=..se)|(?<=..ive))", ""),
    ("ov", "ov(?![aeiou])", "o"),
    ("sh", "sh", "s"),
    ("jh", "jh(?<=.jh)", "j"),
    ("e", "e(?:(?=h)|(?<!.e)(?=.{4}))", "a"),
    # The last inherent vowel of Sanskrit words is typed or not: mitra, satya.
    ("a", f"a$(?<=..{_CONSONANT}[ryv]a)", ""),
    # These endings tell lagai, lagae and lagao from lagi, lage and lago. A capital is a vowel that stays.
    ("i", "aa*y?i(?=n?$)", "I"),
    ("e", "aa*y?ei?(?=n?$|n?g)", "Y"),
    ("ao", "aa*(?=on?$)", "A"),
    ("y", "y(?:(?<=iy)|(?<=[aeou]y)(?=[ei]))", ""),
    ("i", "ai(?<!aai)|ei", "e"),
    ("u", "aa*u|ou", "o"),
    # A last nasal is typed or not: logon, nahin, galtiyan.
    ("an", "ia+n$", "ia"),
    ("n", "n$(?:(?<=...[eo]n)|(?<=.hin)|(?<=Yn))", ""),
    # A short word has little else to tell der from dar, or mela from mala.
    ("e", f"^({_CONSONANT}h?)a?e(?={_CONSONANT}h?[aeiouIY]?$)", r"\1E"),
    # Other vowels inside a word are the least stable of all, the more so the longer it is.
    ("", "[ae](?<=..)[ae]*(?!$)", ""),
    ("", "[iou](?<=.{6})(?!$)", ""),
    ("", "[iou](?<=..)(?=.{4})", ""),
)
_SPELT_OUT = _rules(("C", "C", "c"), ("A", "A", "a"), ("E", "E", "e"), ("I", "I", "ai"), ("Y", "Y", "ae"))


def _apply(rules: list[Rule], words: str) -> str:
    for held, replace, new in rules:
        if held in words:
            words = replace(new, words)
    return words


def _sounds(words: str) -> str:
    return _apply(_SAME_SOUND, romanise(fold(words)))


def _loose(sounds: str) -> str:
    return _apply(_SPELT_OUT, _apply(_SAME_SKELETON, sounds))


def _close(sounds: str) -> str:
    if "aa" in sounds:
        sounds = _LONG_A.sub("a", sounds)
    return sounds.replace("C", "c")


def spelling_keys(words: Sequence[str]) -> list[str]:
    """One key across scripts and spellings: raha, rha, rahaaa and रहा share theirs."""
    return _loose(_sounds("\n".join(words))).split("\n") if words else []


def close_keys(words: Sequence[str]) -> list[str]:
    """A stricter key that keeps the vowels, for short words that `spelling_keys` would confuse."""
    return _close(_sounds("\n".join(words))).split("\n") if words else []


_spelling_keys = Recent[str, str](lambda word: _loose(_sounds(word)))
_close_keys = Recent[str, str](lambda word: _close(_sounds(word)))
spelling_key, close_key = _spelling_keys.__getitem__, _close_keys.__getitem__


def prepare_keys(words: Iterable[str], *, close_only: bool = False) -> None:
    """For words whose keys will soon be asked for: one pass over many is ten times as quick as one each."""
    if len(_close_keys) > MOST_WORDS:
        forget_recent()
    distinct = {word for word in words if word not in (_close_keys if close_only else _spelling_keys)}
    roman = set(filter(str.isascii, distinct))  # they need fewer rules, if they are by themselves
    for some in filter(None, (roman, distinct - roman)):
        sounds = _sounds("\n".join(some))
        _close_keys.update(zip(some, _close(sounds).split("\n"), strict=True))
        if not close_only:
            _spelling_keys.update(zip(some, _loose(sounds).split("\n"), strict=True))
