"""The words inside a hashtag: #WarCrimes, #stop_war, #bahutdukhhua."""

import regex

from ehsaas.text.frequencies import english_zipf, hindi_zipf
from ehsaas.text.scripts import fold
from ehsaas.text.spelling import prepare_keys
from ehsaas.text.words import LONGEST_WORD

_MARKED_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{M}\u200c\u200d]+")
_SHORTEST_RUN, _LONGEST_PART = 6, 16
# The least Zipf frequency of a part, by its length: almost any two letters are a word somewhere.
_RAREST = {1: 7.0, 2: 5.7, 3: 4.2, 4: 3.4}
_RAREST_LONG = 2.8


def hashtag_parts(hashtag: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Capitals, digits and underscores divide; then frequencies do."""
    return [
        (part.start() + start, part.start() + end)
        for part in _MARKED_PART.finditer(hashtag)
        for start, end in _run_together(part[0])
    ]


def _zipf(part: str) -> float:
    # Keys fit many strings by chance, so a Hindi reading counts for less.
    return max(english_zipf(part), hindi_zipf(part) - 0.5)


def _run_together(run: str) -> list[tuple[int, int]]:
    whole = [(0, len(run))]
    if not (run.isascii() and _SHORTEST_RUN <= len(run) <= LONGEST_WORD):
        return whole
    run = fold(run)
    if _zipf(run) >= _RAREST_LONG:
        return whole
    starts = {end: range(max(0, end - _LONGEST_PART), end) for end in range(1, len(run) + 1)}
    prepare_keys([run[start:end] for end in starts for start in starts[end]])
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {0: (0.0, [])}
    for end in starts:
        ways = [
            (best[start][0] + 9 - zipf, [*best[start][1], (start, end)])
            for start in starts[end]
            if start in best and (zipf := _zipf(run[start:end])) >= _RAREST.get(end - start, _RAREST_LONG)
        ]
        if ways:
            best[end] = min(ways)
    if len(run) not in best or (english_zipf(run) and 9 - english_zipf(run) <= best[len(run)][0]):
        return whole
    return best[len(run)][1]
