"""Finding the entries and markers in texts, longest phrase first."""

from itertools import compress
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.rules.entries import Entry
from ehsaas.rules.grammar import Marker
from ehsaas.rules.initials import is_part_of_a_name
from ehsaas.rules.joining import joined_words, may_join
from ehsaas.rules.lookup import Hit
from ehsaas.rules.phrases import Unit, longest_phrase
from ehsaas.rules.units import GAP, Units
from ehsaas.text.lists import Lists, Places
from ehsaas.text.token_table import TokenTable


class Found(NamedTuple):
    """A hit or a marker, from unit `first` to unit `last`. Units and clauses are numbered across posts."""

    item: Hit | Marker
    first: int
    last: int
    clause: int
    start: int
    end: int


def find(table: TokenTable, meanings: Units) -> list[list[Found]]:
    """For each post. Only the few places where something may begin are visited."""
    spoken, starts, ends = _spoken(table, meanings)
    units = spoken.joined()
    speaks = spoken.marked([bool(unit.hit or unit.marker) for unit in spoken.items])
    stops = spoken.marked([unit.stops for unit in spoken.items])
    goes_on = _may_start_a_phrase(spoken, units)
    places = np.flatnonzero(speaks | goes_on)
    start_of, end_of, stops_before = starts.data, ends.data, np.append(0, stops.cumsum()).data

    def at(item: Hit | Marker, first: int, last: int, clause: int) -> Found:
        start, end = start_of[first] + units[first].before, end_of[last] - units[last].after
        return tuple.__new__(Found, (item, first, last, clause, start, end))

    found: list[list[Found]] = [[] for _ in table.texts]
    free = swallowed = 0  # the first place past the last phrase, and the stops that phrases have held
    languages: dict[int, set[str]] = {}
    posts, opening = spoken.posts[places].tolist(), goes_on[places].tolist()
    for place, post, opens in zip(places.tolist(), posts, opening, strict=True):
        if place < free:
            continue
        text, unit, clause = table.texts[post], units[place], 2 * (stops_before[place] - swallowed)
        if opens and (phrase := longest_phrase(units, place)):
            item, last, inside = phrase
            whole = at(Hit(item) if isinstance(item, Entry) else item, place, last, clause)
            if not _is_name(text, whole):
                found[post].append(whole)
                if inside is not None and (inner := units[inside].marker):
                    found[post].append(at(inner, inside, inside, clause))
                free = last + 1
                swallowed += stops_before[free] - stops_before[place]
                continue
        if unit.marker:
            found[post].append(at(unit.marker, place, place, clause))
        if (hit := unit.hit) and not _is_name(text, one := at(hit, place, place, clause + unit.stops)):
            if hit.needs and post not in languages:
                languages[post] = {token.language for token in table.of_post(post)}
            if not hit.needs or hit.needs in languages[post]:
                found[post].append(one)
    return found


def _spoken(table: TokenTable, meanings: Units) -> tuple[Lists[Unit], Places, Places]:
    """The units, with a gap after each line, and where the token that each came from starts and ends."""
    tokens, starts = table.tokens, table.starts
    groups = [*meanings.of_all(tokens.items), (GAP,), ()]
    gap, nothing = len(groups) - 2, len(groups) - 1
    ids, ends = tokens.ids.copy(), table.ends
    for post in compress(range(tokens.size), map(may_join, table.texts)):
        low, high = tokens.bounds[post : post + 2]
        for word in joined_words(table.texts[post], table.of_post(post), meanings):
            first, past = low + starts[low:high].searchsorted((word.start, word.end))
            ids[first:past], ids[first], ends[first] = nothing, len(groups), word.end
            groups.append(meanings.of(word))

    is_last = table.ends_line | (np.diff(tokens.posts, append=tokens.size) > 0)
    places = np.arange(len(ids)).repeat(1 + is_last)
    ids = ids[places]
    ids[(1 + is_last).cumsum()[is_last] - 1] = gap
    units, sources = Lists(groups, ids, tokens.posts[places], tokens.size).spread(groups)
    return units, starts[places[sources]], ends[places[sources]]


def _may_start_a_phrase(spoken: Lists[Unit], units: list[Unit]) -> NDArray[np.bool_]:
    """Half of all words open some phrase, but few are followed by its second word."""
    goes_on = spoken.marked([bool(unit.opens) for unit in spoken.items])
    places = np.flatnonzero(goes_on)
    wanted = map(attrgetter("followed_by"), map(units.__getitem__, places.tolist()))
    given = map(attrgetter("names"), map(units.__getitem__, (places + 1).tolist()))
    goes_on[places] = ~np.fromiter(map(frozenset.isdisjoint, wanted, given), bool, len(places))
    return goes_on


def _is_name(text: str, found: Found) -> bool:
    return isinstance(found.item, Hit) and is_part_of_a_name(text, found.start, found.end, found.item.entry)
