"""Roman Hindi into Devanagari, for models that know Hindi only in its own script."""

import re
from functools import lru_cache

from ehsaas.text.scripts import ROMAN, fold
from ehsaas.text.tokens import tokenise
from ehsaas.text.words import HINDI, shipped_common_words, unstretched

_AS_ITRANS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ee|i$", "I"),
        ("oo|u$", "U"),
        ("a+$", "A"),
        ("c(?!h)|q", "k"),
        ("x", "ks"),
        ("(?<=[aeiouAIU])n(?=[kgcjtds])", "M"),
        ("(?<=[^aeiouAIU])$", "a"),
    )
]


def transliterate(text: str) -> str:
    """The text with its Roman Hindi words in Devanagari and all else unchanged."""
    pieces: list[str] = []
    done = 0
    for token in tokenise(text):
        if token.kind == "word" and token.script == ROMAN and token.language == HINDI:
            pieces += (text[done : token.start], _devanagari(token.text))
            done = token.end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=100_000)
def _devanagari(word: str) -> str:
    return shipped_common_words().describe(word).devanagari or _letter_by_letter(word)


def _letter_by_letter(word: str) -> str:
    from indic_transliteration import sanscript

    roman = unstretched(fold(word))[-1]
    if not (roman.isascii() and roman.isalpha() and set(roman) & set("aeiou")):
        return word
    for pattern, replacement in _AS_ITRANS:
        roman = pattern.sub(replacement, roman)
    return sanscript.transliterate(roman, sanscript.ITRANS, sanscript.DEVANAGARI)
