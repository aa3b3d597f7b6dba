"""What the lexicon makes of one text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.text.token_table import Token, TokenTable


class Match(NamedTuple):
    form: str  # as written
    start: int
    end: int
    concept: str
    group: str  # empty for a cue
    label: str  # of a cue; empty otherwise
    score: float  # negative where negation cancelled it
    rules: tuple[str, ...]
    listed: str  # the form in the lexicon
    subwords: tuple[str, ...]
    counts_for: str  # the group that gains, after negation and mockery; may be empty
    gain: float


@dataclass(slots=True, eq=False)
class Reading:
    table: TokenTable = field(repr=False)
    post: int  # the text's place in the table
    matches: tuple[Match, ...]
    scores: NDArray[np.float64]  # over the lexicon's groups, after the rules
    negated: NDArray[np.float64]  # over the groups: what negation cancelled
    cue_scores: Mapping[str, float]
    contrasted: bool = False  # holds a word such as lekin or although

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(self.table.of_post(self.post))

    @property
    def emotion_tokens(self) -> tuple[str, ...]:
        """Each match's group, or its label if it is a cue; "not_fear" where it was negated."""
        return tuple(
            ("not_" if match.score < 0 else "") + (match.label or match.group)
            for match in self.matches
            if match.score
        )

    @property
    def evidence(self) -> tuple[str, ...]:
        """The matched forms as written, strongest first."""
        strongest = sorted(self.matches, key=lambda match: -abs(match.score))
        return tuple(dict.fromkeys(match.form for match in strongest if match.score))
