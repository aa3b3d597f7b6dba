"""Phrases as a tree of words, and the walk that finds the longest one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ehsaas.rules.entries import Entry
from ehsaas.rules.grammar import INTENSIFIER, NEGATOR, Marker
from ehsaas.rules.lookup import Hit


@dataclass(slots=True)
class Node:
    following: dict[str, "Node"] = field(default_factory=dict)
    item: Entry | Marker | None = None

    def add(self, names: Sequence[str], item: Entry | Marker) -> None:
        node = self
        for name in names:
            node = node.following.get(name) or node.following.setdefault(name, Node())
        node.item = node.item or item


class Unit(NamedTuple):
    """A word or symbol as the matcher sees it."""

    names: tuple[str, ...]  # all that it answers to inside a phrase, most exact first
    opens: tuple[Node, ...] = ()
    hit: Hit | None = None
    marker: Marker | None = None
    stops: bool = False  # ends a clause


class Phrase(NamedTuple):
    item: Entry | Marker
    last: int
    inside: int | None  # the place of a word that interrupts it, as in "maza nahi aaya"


def longest_phrase(units: Sequence[Unit], first: int) -> Phrase | None:
    found = None
    walks: list[tuple[Node, int | None]] = [(node, None) for node in units[first].opens]
    for place in range(first + 1, len(units)):
        unit = units[place]
        steps = [
            (node.following[name], inside)
            for node, inside in walks
            for name in unit.names
            if name in node.following
        ]
        for node, inside in steps:
            if node.item and (inside is None or isinstance(node.item, Entry)):
                found = Phrase(node.item, place, inside)
                break
        if unit.marker and unit.marker.role in (NEGATOR, INTENSIFIER):
            steps += [(node, place) for node, inside in walks if inside is None]
        if not steps:
            break
        walks = steps
    return found
