"""Every post's words, read once, so that counting them by label takes no reading."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ehsaas.text import token_tables
from ehsaas.text.scripts import fold


@dataclass(frozen=True, eq=False)
class PostWords:
    texts: tuple[str, ...] = ()
    terms: list[tuple[str, str]] = field(default_factory=list)  # each spelling, and its key
    folded: list[str] = field(default_factory=list)  # each term's spelling
    # A row for each word of each post, in order: the post's place, and the word's in `terms`.
    uses: NDArray[np.int32] = field(default_factory=lambda: np.empty((0, 2), np.int32))
    signatures: NDArray[np.uint16] | None = None  # for finding near-duplicates

    def extended(self, texts: Sequence[str]) -> "PostWords":
        from ehsaas.model.duplicates import sign  # it imports SciPy, and most commands find all posts read

        numbers = {term: number for number, term in enumerate(self.terms)}
        uses, signatures, start = [self.uses], [], len(self.texts)
        for table in token_tables(texts):
            words = table.words
            terms = np.array([numbers.setdefault((it.text, it.key), len(numbers)) for it in words.items], int)
            uses.append(np.column_stack([start + words.posts, terms[words.ids]]).astype(np.int32))
            signatures.append(sign(table.keys.apart(), table.texts))
            start += words.size
        return PostWords(
            (*self.texts, *texts),
            list(numbers),
            self.folded + [fold(spelling) for spelling, _ in list(numbers)[len(self.terms) :]],
            np.concatenate(uses),
            np.concatenate([sign([], []) if self.signatures is None else self.signatures, *signatures]),
        )

    def without_reposts(self, posts: Sequence[int]) -> list[int]:
        """Of those that are near-duplicates, only the first."""
        from ehsaas.model.duplicates import group

        if self.signatures is None or not posts:
            return []
        first = np.unique(group(self.signatures[posts]), return_index=True)[1]
        return [posts[each] for each in np.sort(first)]

    def spelt(self, forms: Collection[str]) -> set[tuple[int, str]]:
        """Each post that has one of these folded spellings, with that spelling."""
        wanted = np.array([form in forms for form in self.folded], bool)
        return {(post, self.folded[term]) for post, term in self.uses[wanted[self.uses[:, 1]]].tolist()}

    def having(self, keys: Collection[str]) -> set[int]:
        wanted = np.array([key in keys for _, key in self.terms], bool)
        return set(self.uses[wanted[self.uses[:, 1]], 0].tolist())

    def common(self, labels: dict[int, str], *, fewest: int) -> dict[str, tuple[str, Counter[str]]]:
        """For each key that `fewest` of these posts have: its commonest spelling, and those posts' labels."""
        numbers: dict[str, int] = {}
        key_of = np.array([numbers.setdefault(key, len(numbers)) for _, key in self.terms], np.int64)
        names = list(dict.fromkeys(labels.values()))
        label_of = np.full(len(self.texts), -1)
        label_of[list(labels)] = list(map(names.index, labels.values()))

        # A post counts once for a word, with the last of its spellings there.
        posts, terms = self.uses[label_of[self.uses[:, 0]] >= 0][::-1].T.astype(np.int64)
        once = np.unique(posts * len(numbers) + key_of[terms], return_index=True)[1]
        posts, terms = posts[once], terms[once]
        counts = np.zeros((len(numbers), len(names)), np.int64)
        np.add.at(counts, (key_of[terms], label_of[posts]), 1)

        # The last stays: the commonest spelling, and of equals the earliest.
        seen, first, times = np.unique(terms, return_index=True, return_counts=True)
        ranked = seen[np.lexsort((-first, times))]
        ranked = ranked[counts.sum(axis=1)[key_of[ranked]] >= fewest]
        usual = dict(zip(key_of[ranked].tolist(), ranked.tolist(), strict=True))
        return {
            self.terms[term][1]: (self.folded[term], Counter(dict(zip(names, row, strict=True))))
            for term, row in zip(usual.values(), counts[list(usual)].tolist(), strict=True)
        }
