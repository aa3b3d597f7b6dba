"""How far annotators agree. A label is any hashable value, and None is no answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class Majority(Generic[Label]):
    label: Label | None  # None for a tie, or with no votes
    tied: bool
    votes: tuple[tuple[Label, int], ...]  # most votes first


def majority(votes: Iterable[Label | None]) -> Majority[Label]:
    """The label with more votes than any other. A tie is marked, never guessed."""
    counts = Counter(vote for vote in votes if vote is not None)
    ranked = tuple(sorted(counts.items(), key=lambda item: (-item[1], str(item[0]))))
    tied = len(ranked) > 1 and ranked[0][1] == ranked[1][1]
    return Majority(ranked[0][0] if ranked and not tied else None, tied, ranked)


def cohens_kappa(
    first: Sequence[Hashable], second: Sequence[Hashable], *, weights: Sequence[float] | None = None
) -> float | None:
    """Two annotators' agreement beyond chance, on the posts that both answered: 1 is full, 0 is chance.

    None where it is undefined: no shared post, or one and the same label throughout.
    `weights` says how many posts each pair stands for.
    """
    by_first: dict[Hashable, float] = defaultdict(float)
    by_second: dict[Hashable, float] = defaultdict(float)
    agreed = 0.0
    for one, other, weight in zip(
        first, second, [1.0] * len(first) if weights is None else weights, strict=True
    ):
        if one is not None and other is not None:
            by_first[one] += weight
            by_second[other] += weight
            agreed += weight * (one == other)
    if len(by_first.keys() | by_second.keys()) < 2:
        return None
    total = sum(by_first.values())
    chance = sum(weight * by_second[label] for label, weight in by_first.items()) / total**2
    return float((agreed / total - chance) / (1 - chance))


def krippendorffs_alpha(posts: Iterable[Iterable[Hashable]]) -> float | None:
    """Nominal alpha from each post's votes, for any number of annotators: 1 is full agreement, 0 is chance.

    Posts with fewer than two votes say nothing. None where fewer than two labels remain.
    """
    overall: Counter[Hashable] = Counter()
    disagreement = 0.0
    for votes in posts:
        counts = Counter(vote for vote in votes if vote is not None)
        if counts.total() > 1:
            overall.update(counts)
            disagreement += _unlike_pairs(counts) / (counts.total() - 1)
    if len(overall) < 2:
        return None
    return 1 - disagreement * (overall.total() - 1) / _unlike_pairs(overall)


def _unlike_pairs(counts: Counter[Hashable]) -> int:
    return counts.total() ** 2 - sum(count**2 for count in counts.values())
