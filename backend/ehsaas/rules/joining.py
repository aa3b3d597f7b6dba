"""Tokens that the lexicon reads as one word: f*** and be-sharam."""

import re
from collections.abc import Sequence

from ehsaas.rules.units import STARS, Units
from ehsaas.text.subwords import JOINS
from ehsaas.text.token_table import Token

_EMPHASIS_OPENS = re.compile(r"(?<![\w*])\*+\w")
_MAY_JOIN = re.compile(r"\*(?<=\S\*)|-(?<=\S-)\S")


def may_join(text: str) -> bool:
    return ("*" in text or "-" in text) and _MAY_JOIN.search(text) is not None


def joined_words(text: str, tokens: Sequence[Token], units: Units) -> list[Token]:
    """The words that each take the place of several tokens."""
    joined = _unhyphenated(_with_masks(text, tokens, units) if "*" in text else tokens, units)
    ends = {token.start: token.end for token in tokens}
    return [token for token in joined if token.end != ends[token.start]]


def _with_masks(text: str, tokens: Sequence[Token], units: Units) -> list[Token]:
    """The tokens with f*** as one word, where the lexicon lists it and the stars close no *bold*."""
    joined: list[Token] = []
    opens = {found.start() for found in _EMPHASIS_OPENS.finditer(text)}
    is_bold = False
    for token in tokens:
        if joined and token.start < joined[-1].end:
            continue
        is_bold = is_bold or token.start in opens
        if token.kind == "word" and (mask := STARS.match(text, token.end)):
            whole = token._replace(text=token.text + mask[0], end=mask.end())
            unit = units.of(whole)[0]
            if not is_bold and unit.hit and unit.hit.entry.form.endswith("*"):
                token = whole
            is_bold = False
        joined.append(token)
    return joined


def _unhyphenated(tokens: Sequence[Token], units: Units) -> list[Token]:
    """The tokens with be-sharam as one word, wherever the lexicon knows it so."""
    joined: list[Token] = []
    for token in tokens:
        if len(joined) > 1 and joined[-1].text == "-" and joined[-2].kind == token.kind == "word":
            first = joined[-2]
            whole = token._replace(text=first.text + token.text, start=first.start)
            if first.end + 1 == token.start:
                hit = units.of(whole)[0].hit
                if hit and hit.how != JOINS:
                    joined[-2:] = [whole]
                    continue
        joined.append(token)
    return joined
