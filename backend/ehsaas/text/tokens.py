"""Texts as tokens with offsets, each word with a script, a language and a key."""

import html
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, compress
from operator import not_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.chunks import streamed_chunks
from ehsaas.text.hashtags import hashtag_parts
from ehsaas.text.lists import Lists, Places, lengths
from ehsaas.text.patterns import PIECE, SPACE, TOKEN
from ehsaas.text.scripts import fold, script_of
from ehsaas.text.spelling import prepare_keys
from ehsaas.text.token_table import Token, TokenTable
from ehsaas.text.word_caches import WordCache, forget_recent
from ehsaas.text.words import ENGLISH, HINDI, CommonWords, Word, shipped_common_words

BATCH = 2000  # posts in a table. More gain little, and take memory.
_LONGEST_CACHED = 100
# How much the language of the next word, and of the one beyond it, counts on either side.
_NEAR, _FAR = 0.45, 0.25
_PLACEHOLDERS = {"mention": "@user", "link": "http://link"}


class _Shape(NamedTuple):
    """All that a token's text alone decides."""

    token: Token
    as_hindi: Token | None = None  # of a word that is English unless its neighbours lean to Hindi
    lean: float = np.nan  # of a word


class Tokeniser:
    def __init__(self, common_words: CommonWords) -> None:
        self.common_words = common_words
        self._shapes = WordCache[str, _Shape]()

    def tables(self, texts: Iterable[str]) -> Iterator[TokenTable]:
        return map(self, streamed_chunks(texts, BATCH))

    def __call__(self, texts: Sequence[str]) -> TokenTable:
        forget_recent()
        spaced = Lists.of([PIECE.findall(text, concurrent=False) for text in texts])
        pieces = spaced.renamed([piece.rstrip(SPACE) for piece in spaced.items])
        shapes = self._shapes_of(pieces.items)
        leans = np.array([shape.lean for shape in shapes])[pieces.ids]
        is_open = np.array([shape.as_hindi is not None for shape in shapes], bool)
        turned = is_open[pieces.ids] & _leans_to_hindi(leans, pieces.posts)
        ids = np.where(turned, (len(shapes) + is_open.cumsum() - 1)[pieces.ids], pieces.ids)
        items = [shape.token for shape in shapes] + [shape.as_hindi for shape in shapes if shape.as_hindi]
        tokens = Lists(items, ids, pieces.posts, pieces.size).only(np.bincount(ids, minlength=len(items)) > 0)

        # Each piece runs up to the next, and the last to the end of its text.
        reached = np.append(0, lengths(spaced.items)[spaced.ids].cumsum())
        starts = reached[:-1] + (lengths(texts) - reached[tokens.bounds[1:]])[tokens.posts]
        ends_line = spaced.marked(["\n" in piece for piece in spaced.items])
        return TokenTable(texts, tokens, starts, ends_line)

    def _shapes_of(self, pieces: Sequence[str]) -> list[_Shape]:
        shapes = list(map(self._shapes.get, pieces))
        new = compress(pieces, map(not_, shapes))
        prepare_keys([fold(piece) for piece in new if piece.isalpha() or not piece.isascii()])
        return [shape or self._shape(piece) for piece, shape in zip(pieces, shapes, strict=True)]

    def _shape(self, piece: str) -> _Shape:
        is_plain = piece.isascii() and piece.isalpha() and piece != "RT"
        kind = "word" if is_plain else TOKEN.match(piece).lastgroup
        if kind == "word" and not script_of(piece):
            kind = "punctuation"
        if kind == "word":
            word = self.common_words.describe(piece)
            as_hindi = None if word.language else _token(piece, 0, word, HINDI)
            shape = _Shape(_token(piece, 0, word, ENGLISH), as_hindi, word.lean)
        elif kind == "hashtag":
            key, parts = fold(piece).replace(" ", ""), self._parts(piece)
            language = parts[0].language if parts else ""
            shape = _Shape(Token(piece, 0, len(piece), kind, script_of(piece), language, key, parts))
        else:
            key = _PLACEHOLDERS.get(kind) or symbol_key(piece)
            shape = _Shape(Token(piece, 0, len(piece), kind, "", "", key))
        if len(piece) <= _LONGEST_CACHED:
            self._shapes.keep(piece, shape)
        return shape

    def _parts(self, hashtag: str) -> tuple[Token, ...]:
        spans = hashtag_parts(hashtag)
        words = [self.common_words.describe(hashtag[start:end]) for start, end in spans]
        usual = sum([word.lean for word in words]) / max(1, len(words))
        return tuple(
            _token(hashtag[start:end], start, word, HINDI if word.lean + usual > 0 else ENGLISH)
            for (start, end), word in zip(spans, words, strict=True)
        )


def _token(text: str, start: int, word: Word, if_open: str) -> Token:
    language, devanagari = word.language or if_open, word.devanagari if word.lean >= 0 else ""
    return Token(text, start, start + len(text), "word", word.script, language, word.key, (), devanagari)


def _leans_to_hindi(leans: NDArray[np.float64], posts: Places) -> NDArray[np.bool_]:
    """Whether each word does, with its neighbours and its whole post. Other tokens have no lean."""
    is_word = ~np.isnan(leans)
    own, posts = leans[is_word], posts[is_word]
    usual = np.bincount(posts, own)[posts] / np.bincount(posts)[posts]
    # Two empty places before each post keep its words from being neighbours of another's.
    places = np.arange(len(own)) + 2 * (posts + 1)
    row = np.zeros(places.max(initial=0) + 3)
    row[places] = own
    near, far = (row[places - step] + row[places + step] for step in (1, 2))
    is_word[is_word] = own + (_NEAR * near + _FAR * (far + 3 * usual)) > 0
    return is_word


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


def token_tables(texts: Iterable[str]) -> Iterator[TokenTable]:
    return shipped_tokeniser().tables(texts)


def tokenise_all(texts: Iterable[str]) -> Iterator[list[Token]]:
    return (table.of_post(post) for table in token_tables(texts) for post in range(len(table.texts)))


def keys_of_all(texts: Iterable[str]) -> Iterator[list[str]]:
    return chain.from_iterable(table.keys.apart() for table in token_tables(texts))


def tokenise(text: str) -> list[Token]:
    """For many texts, `tokenise_all` is several times quicker."""
    return next(tokenise_all([text]))


def keys(text: str) -> list[str]:
    return next(keys_of_all([text]))


def mask(text: str) -> str:
    """The text with each handle as @user, and each link or e-mail address as http://link."""
    return TOKEN.sub(lambda found: _PLACEHOLDERS.get(found.lastgroup, found[0]), text)
