"""How far annotators agree. A label is any hashable value."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence


def cohens_kappa(
    first: Sequence[Hashable], second: Sequence[Hashable], *, weights: Sequence[float] | None = None
) -> float | None:
    """Two annotators' agreement beyond chance: 1 is full, 0 is chance.

    None where it is undefined: no post, or one and the same label throughout.
    `weights` says how many posts each pair stands for.
    """
    if len({*first, *second}) < 2:
        return None
    # scikit-learn has this, and the tests compare with it, but it takes a second to import.
    ones, others = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
    differing = 0.0
    for one, other, weight in zip(
        first, second, [1] * len(first) if weights is None else weights, strict=True
    ):
        ones[one] += weight
        others[other] += weight
        differing += weight * (one != other)
    total = sum(ones.values())
    return 1 - differing * total / sum(count * (total - others[label]) for label, count in ones.items())


def krippendorffs_alpha(posts: Iterable[Iterable[Hashable]]) -> float | None:
    """Nominal alpha from each post's votes, for any number of annotators: 1 is full agreement, 0 is chance.

    Posts with fewer than two votes say nothing. None where fewer than two labels remain.
    """
    overall: Counter[Hashable] = Counter()
    disagreement = 0.0
    for votes in posts:
        counts = Counter(votes)
        if counts.total() > 1:
            overall.update(counts)
            disagreement += _unlike_pairs(counts) / (counts.total() - 1)
    if len(overall) < 2:
        return None
    return 1 - disagreement * (overall.total() - 1) / _unlike_pairs(overall)


def _unlike_pairs(counts: Counter[Hashable]) -> int:
    return counts.total() ** 2 - sum(count**2 for count in counts.values())
