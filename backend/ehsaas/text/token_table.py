"""Tokens, one by one and as a table of many posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.text.lists import Lists, Places

WORDLIKE = ("word", "emoji")


class Token(NamedTuple):
    """`text` is the original's [start:end], in code points. A hashtag's words are its `parts`."""

    text: str
    start: int
    end: int
    kind: str  # word, hashtag, mention, retweet, link, emoji, number or punctuation
    script: str
    language: str
    key: str
    parts: tuple["Token", ...] = ()
    devanagari: str = ""  # the Hindi word that a Roman one spells, unless it leans to English

    def moved(self, by: int) -> "Token":
        text, start, end, kind, script, language, key, parts, devanagari = self
        parts = parts and tuple(part.moved(by) for part in parts)
        # Skips the generated constructor, which would be half of the time.
        return tuple.__new__(
            Token, (text, start + by, end + by, kind, script, language, key, parts, devanagari)
        )


@dataclass(frozen=True, eq=False)
class TokenTable:
    """Each item of `tokens` is a token as it would be at the start of a text."""

    texts: Sequence[str]
    tokens: Lists[Token]
    starts: Places
    ends_line: NDArray[np.bool_]

    def of_post(self, post: int) -> list[Token]:
        places = slice(*self.tokens.bounds[post : post + 2].tolist())
        tokens = map(self.tokens.items.__getitem__, self.tokens.ids[places].tolist())
        return list(map(Token.moved, tokens, self.starts[places].tolist()))

    @cached_property
    def kinds(self) -> Lists[str]:
        return field_of(self.tokens, "kind")

    @cached_property
    def loose_words(self) -> Lists[Token]:
        """The words that are in no hashtag."""
        return self.tokens.only([token.kind == "word" for token in self.tokens.items])

    @property
    def ends(self) -> Places:
        return self.starts + np.array([token.end for token in self.tokens.items], np.intp)[self.tokens.ids]

    @cached_property
    def words(self) -> Lists[Token]:
        """What `words_in` gives for each post, but without offsets."""
        groups = [token.parts or ((token,) if token.kind in WORDLIKE else ()) for token in self.tokens.items]
        return self.tokens.spread(groups)[0]

    @cached_property
    def keys(self) -> Lists[str]:
        return field_of(self.words, "key")


def field_of(tokens: Lists[Token], name: str) -> Lists[Any]:
    return tokens.renamed(map(attrgetter(name), tokens.items))


def words_in(tokens: Sequence[Token]) -> list[Token]:
    """The words, those in hashtags too, and the emoji, in order."""
    return [word for token in tokens for word in token.parts or (token,) if word.kind in WORDLIKE]
