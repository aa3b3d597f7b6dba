"""A text as tokens with offsets, each word with a script, a language and a key."""

import html
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ehsaas.text.hashtags import hashtag_parts
from ehsaas.text.patterns import PIECE, TOKEN
from ehsaas.text.scripts import fold, script_of
from ehsaas.text.word_caches import WordCache
from ehsaas.text.words import ENGLISH, HINDI, CommonWords, shipped_common_words

_LONGEST_CACHED = 100
# How much the language of the next word, and of the one beyond it, counts on either side.
_NEAR, _FAR = 0.45, 0.25
_PLACEHOLDERS = {"mention": "@user", "link": "http://link"}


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


class _Shape(NamedTuple):
    """All that a token's text alone decides."""

    kind: str
    script: str
    language: str
    key: str
    lean: float = 0.0
    parts: tuple[tuple[int, int], ...] = ()
    devanagari: str = ""


class Tokeniser:
    def __init__(self, common_words: CommonWords) -> None:
        self.common_words = common_words
        self._shapes = WordCache[str, _Shape]()

    def __call__(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        leans, undecided = [0.0, 0.0], []
        known, new, find, end = self._shapes.get, tuple.__new__, text.find, 0
        for piece in PIECE.findall(text):
            start = find(piece, end)
            end = start + len(piece)
            kind, script, language, key, lean, spans, _ = known(piece) or self._shape(
                piece, TOKEN.match(text, start).lastgroup
            )
            parts: tuple[Token, ...] = ()
            if kind == "word":
                if not language:
                    undecided.append((len(tokens), len(leans)))
                leans.append(lean)
            elif spans:
                parts = self._parts(piece, start, spans)
                language = parts[0].language
            # Skips the generated constructor, which would be a fifth of this loop's time.
            tokens.append(new(Token, (piece, start, end, kind, script, language, key, parts)))
        usual = sum(leans) / max(1, len(leans) - 2)
        leans += (0.0, 0.0)
        for position, i in undecided:
            around = _NEAR * (leans[i - 1] + leans[i + 1]) + _FAR * (leans[i - 2] + leans[i + 2] + 3 * usual)
            piece, start, end, kind, script, _, key, parts = tokens[position]
            language = HINDI if leans[i] + around > 0 else ENGLISH
            tokens[position] = new(Token, (piece, start, end, kind, script, language, key, parts))
        return tokens

    def in_devanagari(self, word: str) -> str:
        """The Hindi word that a Roman one spells, unless it leans to English; else empty."""
        shape = self._shapes.get(word)
        if shape is None and word.isascii() and word.isalpha():
            shape = self._shape(word, "word")
        known = shape if shape and shape.kind == "word" else self.common_words.describe(word)
        return known.devanagari if known.lean >= 0 else ""

    def _parts(self, hashtag: str, offset: int, spans: tuple[tuple[int, int], ...]) -> tuple[Token, ...]:
        texts = [hashtag[start:end] for start, end in spans]
        shapes = [self._shapes.get(text) or self._shape(text, "word") for text in texts]
        usual = sum([shape.lean for shape in shapes]) / len(shapes)
        return tuple(
            Token(
                text,
                offset + start,
                offset + end,
                "word",
                shape.script,
                shape.language or (HINDI if shape.lean + usual > 0 else ENGLISH),
                shape.key,
            )
            for text, (start, end), shape in zip(texts, spans, shapes, strict=True)
        )

    def _shape(self, piece: str, kind: str) -> _Shape:
        if kind == "word" and not script_of(piece):
            kind = "punctuation"
        if kind == "word":
            word = self.common_words.describe(piece)
            shape = _Shape(kind, word.script, word.language, word.key, word.lean, devanagari=word.devanagari)
        elif kind == "hashtag":
            key = fold(piece).replace(" ", "")
            shape = _Shape(kind, script_of(piece), "", key, parts=tuple(hashtag_parts(piece)))
        else:
            shape = _Shape(kind, "", "", _PLACEHOLDERS.get(kind) or symbol_key(piece))
        # The kind of RT, and of a part of a hashtag, depends on what stands around it.
        if len(piece) <= _LONGEST_CACHED and piece != "RT":
            self._shapes.keep(piece, shape)
        return shape


def symbol_key(piece: str) -> str:
    """Tone and presentation aside, and a face the same however long its mouth: :))) is :), !!! is !."""
    plain = html.unescape(piece)
    if plain[:1] in ("!", "?"):
        return "".join(sorted(set(plain), reverse=True))
    if plain[:1] in ":;=<>" and len(plain) > 2:
        plain = plain.rstrip(plain[-1]) + plain[-1]
    return fold(plain).replace("♂", "").replace("♀", "") or piece


@lru_cache(maxsize=4)
def tokeniser_for(common_words: CommonWords) -> Tokeniser:
    """One tokeniser, and so one word cache, for all lexicons that list the same common words."""
    return Tokeniser(common_words)


@cache
def shipped_tokeniser() -> Tokeniser:
    return tokeniser_for(shipped_common_words())


def tokenise(text: str) -> list[Token]:
    return shipped_tokeniser()(text)


def tokenise_all(texts: Iterable[str]) -> Iterator[list[Token]]:
    return map(tokenise, texts)


def words_in(tokens: Sequence[Token]) -> list[Token]:
    """The words, those in hashtags too, and the emoji, in order."""
    return [word for token in tokens for word in token.parts or (token,) if word.kind in ("word", "emoji")]


def keys(text: str) -> list[str]:
    return [word.key for word in words_in(tokenise(text))]


def mask(text: str) -> str:
    """The text with each handle as @user, and each link or e-mail address as http://link."""
    return TOKEN.sub(lambda found: _PLACEHOLDERS.get(found.lastgroup, found[0]), text)
