"""Every post's words, read once, for finding a keyword in any spelling and for grouping posts by topic."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ehsaas.text import Token, language_mixes, token_tables, tokenise
from ehsaas.text.spelling import close_key

# Not every hashtag can be split into words. A keyword this long may also begin or end one.
SHORTEST_INSIDE_A_HASHTAG = 5
LONGEST_ABBREVIATION = 5
_NUMBER = re.compile(r"\d+")
_MOST_KEPT = 600  # searches: a few more than a project may have filters
_POSSESSIVE = re.compile(r"['’][sS]\b")
_END = "", ""  # of a post, so that no phrase runs on into the next


@dataclass(frozen=True, eq=False)
class WordIndex:
    texts: tuple[str, ...] = ()
    terms: list[tuple[str, str]] = field(default_factory=list)  # each spelling, and its key
    stream: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))  # places in `terms`
    ends: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))  # of each post, in `stream`
    hashtags: list[str] = field(default_factory=list)  # each post's, whole, in angle brackets
    hashtags_as_typed: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)

    def extended(self, texts: Sequence[str]) -> "WordIndex":
        numbers = {term: number for number, term in enumerate(self.terms)}
        streams, hashtags, as_typed, languages = [self.stream], list[str](), list[str](), list[str]()
        for table in token_tables(_POSSESSIVE.sub("", text) for text in texts):
            terms, _ = table.tokens.spread([list(_terms([token])) for token in table.tokens.items])
            # The end of each post goes before the first term of the next.
            ended = np.insert(terms.ids, terms.bounds[1:], len(terms.items))
            items = [*terms.items, _END]
            for item in dict.fromkeys(ended.tolist()):
                numbers.setdefault(items[item], len(numbers))
            streams.append(np.array([numbers[item] for item in items], np.int32)[ended])
            tags = table.tokens.only([it.kind == "hashtag" for it in table.tokens.items])
            hashtags += map("".join, tags.renamed(f"<{_run_together(it.text)}>" for it in tags.items).apart())
            as_typed += map("".join, tags.renamed(f"<{_letters(it.text)}>" for it in tags.items).apart())
            languages += language_mixes(table).tolist()
        stream = np.concatenate(streams)
        return WordIndex(
            (*self.texts, *texts),
            list(numbers),
            stream,
            np.flatnonzero(stream == numbers.get(_END, -1)) + 1,
            self.hashtags + hashtags,
            self.hashtags_as_typed + as_typed,
            self.languages + languages,
        )

    def posts(self) -> list[list[int]]:
        """Each post's places in `terms`."""
        return [part[:-1].tolist() for part in np.split(self.stream, self.ends)[:-1]]

    def find(self, keyword: str, *, exact: bool = False) -> NDArray[np.bool_]:
        """The posts that hold this word, phrase or hashtag: in any spelling, or with `exact` in any case."""
        if (found := self._found.get((keyword, exact))) is None:
            if len(self._found) >= _MOST_KEPT:
                self._found.clear()
            found = self._found[keyword, exact] = self._search(keyword, exact)
        return found.copy()

    @cached_property
    def _found(self) -> dict[tuple[str, bool], NDArray[np.bool_]]:
        """Every round and every page asks for each pin again, and an index never changes."""
        return {}

    def _search(self, keyword: str, exact: bool) -> NDArray[np.bool_]:
        # A word that some post has needs no tokeniser, whose word lists take a fifth of a second to load.
        terms, letters = [term for term in self.terms if term[0] == keyword and keyword.isalpha()], keyword
        if not terms:
            tokens = [token for token in _tokens(keyword) if any(_terms([token]))]
            terms, letters = list(_terms(tokens)), "".join(token.text for token in tokens)
        starts, by_sound = np.arange(len(self.stream)), not exact
        for step, (typed, key) in enumerate(terms):
            lower = typed.lower()
            same = np.array([spelling.lower() == lower for spelling, _ in self.terms], bool)
            if exact or self._is_abbreviation(typed):
                by_sound = False
            else:
                same |= np.array([other == key for _, other in self.terms], bool) & ~self._abbreviated
            starts = starts[same[self.stream[starts + step]]]
        spell = _run_together if by_sound else _letters
        whole = spell(letters)
        forms = [f"<{whole}", f"{whole}>"] if len(whole) >= SHORTEST_INSIDE_A_HASHTAG else [f"<{whole}>"]
        tags = self.hashtags if by_sound else self.hashtags_as_typed
        found = np.array([bool(each) and any(form in each for form in forms) for each in tags], bool)
        found[self.ends.searchsorted(starts, side="right")] = True
        return found

    def nearest(self, post: int, count: int) -> NDArray[np.intp]:
        """The other posts that share most with this one, by the cosine of their words' TF-IDF."""
        posts, words, weights = self._weights
        own = np.zeros(len(self.terms))
        own[words[posts == post]] = weights[posts == post]
        likeness = np.bincount(posts, own[words] * weights, len(self.ends))
        likeness[post] = 0
        best = np.argsort(-likeness, kind="stable")[:count]
        return best[likeness[best] > 0]

    @cached_property
    def _weights(self) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
        """A post, a word and its weight, for each word of each post. All of a word's spellings are one."""
        numbers = {"": 0}
        keys = np.array([numbers.setdefault(key, len(numbers)) for _, key in self.terms], np.int64)
        owners = np.repeat(np.arange(len(self.ends)), np.diff(self.ends, prepend=0))
        pairs = np.unique((owners * len(numbers) + keys[self.stream])[keys[self.stream] > 0])
        posts, words = np.divmod(pairs, len(numbers))
        weights = np.log((len(self.ends) + 1) / np.bincount(words)[words])
        return posts, words, weights / np.sqrt(np.bincount(posts, weights**2))[posts]

    def _is_abbreviation(self, typed: str) -> bool:
        """In capitals, as typed or as the posts mostly have it. CAA sounds like "ka", and means only CAA."""
        return _is_short_capitals(typed) or typed.upper() in self._usually_capitals

    @cached_property
    def _usually_capitals(self) -> set[str]:
        balance = Counter[str]()
        for (spelling, _), count in zip(self.terms, np.bincount(self.stream).tolist(), strict=True):
            if len(spelling) <= LONGEST_ABBREVIATION:
                balance[spelling.upper()] += count if _is_short_capitals(spelling) else -count
        return set(+balance)

    @cached_property
    def _abbreviated(self) -> NDArray[np.bool_]:
        return np.array([spelling.upper() in self._usually_capitals for spelling, _ in self.terms], bool)


def is_keyword(typed: str) -> bool:
    return any(_terms(_tokens(typed)))


def _tokens(text: str) -> list[Token]:
    return tokenise(_POSSESSIVE.sub("", text))


def _terms(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    for token in tokens:
        if token.kind in ("word", "emoji"):
            yield token.text, token.key
        elif token.kind in ("hashtag", "number"):
            numbers = [(token.start + it.start(), it[0], _digits(it)) for it in _NUMBER.finditer(token.text)]
            words = [(part.start, part.text, part.key) for part in token.parts]
            yield from ((text, key) for _, text, key in sorted(numbers + words))


def _is_short_capitals(word: str) -> bool:
    """A word that is drawn out, as DARRR is, is shouted and not abbreviated."""
    return (
        2 <= len(word) <= LONGEST_ABBREVIATION
        and word.isascii()
        and word.isupper()
        and not re.search(r"(.)\1\1", word)
    )


def _letters(text: str) -> str:
    return re.sub("[#_ ]", "", text).lower()


def _run_together(text: str) -> str:
    """With the vowels kept, since a bare skeleton is found inside too many words."""
    pieces = re.split(r"(\d+)", _NUMBER.sub(_digits, re.sub("[#_ ]", "", text)))
    return "".join(piece if piece.isdigit() else close_key(piece) for piece in pieces)


def _digits(number: re.Match[str]) -> str:
    """३७० is 370."""
    return "".join(str(int(digit)) for digit in number[0])
