"""What each token is to the lexicon, whatever stands around it."""

import re
from collections.abc import Mapping, Sequence

from ehsaas.rules.entries import Entry
from ehsaas.rules.grammar import BARRIER, INTENSIFIER, Marker
from ehsaas.rules.initials import INITIALS, is_acronym
from ehsaas.rules.lookup import Hit, Lookup
from ehsaas.rules.phrases import Phrases, Unit
from ehsaas.rules.slots import NUMBER, SLOT, WORD, SetWord
from ehsaas.rules.spellings import Spellings
from ehsaas.text.patterns import TOKEN
from ehsaas.text.scripts import fold
from ehsaas.text.spelling import prepare_keys
from ehsaas.text.subwords import INFLECTS, Morphology
from ehsaas.text.token_table import Token
from ehsaas.text.tokens import symbol_key
from ehsaas.text.word_caches import WordCache, forget_recent
from ehsaas.text.words import ENGLISH, LONGEST_WORD, CommonWords, unstretched

GAP = Unit((), stops=True)
STARS = re.compile(r"\*+")
_NAMELESS = Unit(())
_UNSPOKEN = frozenset("-‐‑'‘’\"“”*_")
_PLAIN_WORDS = re.compile("[A-Za-z\u0904-\u0963\u0a85-\u0ae3 ]+")
# A phrase may pass over a word with this weight or less.
_FAINT = 0.4


class Units:
    def __init__(
        self,
        items: Sequence[Entry | Marker],
        sets: Sequence[SetWord],
        contractions: Mapping[str, tuple[str, ...]],
        morphology: Morphology,
        common_words: CommonWords,
    ) -> None:
        self._contractions, self._morphology = contractions, morphology
        self._units = WordCache[tuple[str, str], tuple[Unit, ...]]()
        forms = [(self.words_of(item.form), item) for item in items]
        single = [(words[0], item) for words, item in forms if len(words) == 1]
        self.lookup = Lookup(
            Spellings([(word, item) for word, item in single if isinstance(item, Entry)]),
            Spellings([(word, item) for word, item in single if isinstance(item, Marker)]),
            morphology,
            common_words,
        )
        self._phrases = Phrases(
            [(words, item) for words, item in forms if len(words) > 1], sets, morphology, common_words
        )

    def words_of(self, form: str) -> list[str]:
        """A listed form as folded words, symbols and slots, its contractions spelt out."""
        if _PLAIN_WORDS.fullmatch(form):
            pieces = fold(form).split()
        else:
            parts = enumerate(SLOT.split(form))
            pieces = [piece for i, part in parts for piece in ([part] if i % 2 else _pieces(part))]
        return [word for piece in pieces for word in self._contractions.get(piece, (piece,))]

    def of_all(self, tokens: Sequence[Token]) -> list[tuple[Unit, ...]]:
        known = [self._units.get((token.text, token.language)) for token in tokens]
        new = [token for token, units in zip(tokens, known, strict=True) if units is None]
        self._prepare({fold(word.text) for token in new for word in (token, *token.parts) if word.script})
        found = [units or self.of(token) for token, units in zip(tokens, known, strict=True)]
        forget_recent()
        return found

    def of(self, token: Token) -> tuple[Unit, ...]:
        """No unit for a quote, two for can't, and for a hashtag its words with a gap on either side."""
        if (units := self._units.get((token.text, token.language))) is not None:
            return units
        if token.key in _UNSPOKEN:
            units = ()
        elif token.kind in ("mention", "link", "retweet"):
            return (_NAMELESS,)
        elif token.parts:
            units = (GAP, *(self._whole_hashtag(token) or self._parts(token)), GAP)
        elif token.kind != "word":
            units = (self._symbol(token),)
        elif words := self._contractions.get(folded := fold(token.text)):
            units = tuple(self._word(word, ENGLISH) for word in words)
        elif token.text.isascii() and token.text != folded and not is_acronym(token.text):
            units = self.of(token._replace(text=folded))
        else:
            units = (self._word(folded, token.language, acronym=is_acronym(token.text)),)
        if len(token.text) <= LONGEST_WORD:
            self._units.keep((token.text, token.language), units)
        return units

    def _prepare(self, words: set[str]) -> None:
        """Works out at once the keys that looking these words up will ask for."""
        splits = [split for word in words for split in self._morphology.affix_splits(word)]
        prepare_keys([*words, *(split.stem for split in splits if split.affix.effect == INFLECTS)])
        prepare_keys([split.stem for split in splits if split.affix.effect != INFLECTS], close_only=True)

    def _parts(self, hashtag: Token) -> list[Unit]:
        return [
            unit._replace(before=part.start - hashtag.start, after=hashtag.end - part.end)
            for part in hashtag.parts
            for unit in self.of(part)
        ]

    def _whole_hashtag(self, hashtag: Token) -> list[Unit]:
        """A hashtag that is listed with its sign, or whose words are listed as one."""
        units = [self._symbol(hashtag)]
        if len(hashtag.parts) > 1:
            units += self.of(hashtag._replace(text=hashtag.text.lstrip("# "), kind="word", parts=()))
        return [unit for unit in units if unit.hit and not unit.hit.how][:1]

    def _symbol(self, token: Token) -> Unit:
        entry = self.lookup.exact(token.key)
        names = (token.key, NUMBER, WORD) if token.kind == "number" else (token.key,)
        stops = token.kind != "number" and token.key != "&"
        return self._phrases.unit(names, entry and Hit(entry), None, stops=stops)

    def _word(self, folded: str, language: str, *, acronym: bool = False) -> Unit:
        spellings = unstretched(folded)
        if not folded or len(spellings[-1]) > LONGEST_WORD:
            return _NAMELESS
        if len(folded) > LONGEST_WORD:
            folded = spellings[0]
        hit, marker = self.lookup.entry(folded, language), self.lookup.marker(folded, language)
        if hit and marker and not hit.entry.label and (hit.how or marker.role != INTENSIFIER):
            hit = None
        if acronym and hit and hit.how:
            hit = None
        if acronym and marker and len(folded) <= INITIALS and marker.form != folded:
            marker = None
        names = self._phrases.names_of(folded, language)
        if (not hit or hit.entry.weight <= _FAINT) and (not marker or marker.role in (BARRIER, INTENSIFIER)):
            names.append(WORD)
        return self._phrases.unit(names, hit, marker)


def _pieces(form: str) -> list[str]:
    """The form's tokens. A word keeps the stars at its end, or f*** would be the letter f."""
    return [
        symbol_key(found[0]) + (mask[0] if (mask := STARS.match(form, found.end())) else "")
        for found in TOKEN.finditer(form)
        if found[0] not in _UNSPOKEN
    ]
