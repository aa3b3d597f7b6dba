"""From the lexicon's groups to a project's labels, and from evidence to probabilities."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ehsaas.rules.groups import HOSTILE, NEGATIVE, POSITIVE
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.reading import Reading
from ehsaas.rules.schemes import MIXED, NEUTRAL, NOT, read_scheme

# The evidence that an emotion needs before it beats the neutral label.
NEUTRAL_EVIDENCE = 0.47
# What a group's later choices of label get when its first is there too.
SPILL = 0.25
# Opposed emotions are mixed when each is this strong and the weaker is this near to the stronger.
MIXED_LEAST, MIXED_RATIO = 0.6, 0.6
# A writer who says "but" sets the two against each other, so less is needed.
CONTRASTED_LEAST, CONTRASTED_RATIO = 0.48, 0.25
# Beside "not sad", a group with a smaller share of sadness than this is not sad.
_AKIN = 0.8


class LabelMap:
    """`knows_scheme` is false where neither the word lists nor a project's cues speak for the labels."""

    def __init__(self, labels: Sequence[str], lexicon: Lexicon, *, multiple: bool = False) -> None:
        spill = 0 if multiple else SPILL  # or a later choice would earn a tick of its own
        self.labels = tuple(labels)
        self._groups = lexicon.groups
        scheme = read_scheme(self.labels, lexicon)
        self.knows_scheme = scheme.is_known or any(cue.label in self.labels for cue in lexicon.cues)
        self.known = np.array([scheme.is_known and bool(names) for names in scheme.meanings], dtype=bool)
        neutral, denial = scheme.column_of(NEUTRAL), scheme.column_of(NOT)
        self._neutral = denial if neutral is None else neutral
        self._mixed = scheme.column_of(MIXED)
        self._shares = np.zeros((len(self._groups), len(self.labels)))
        for row, group in zip(self._shares, lexicon.group_table.values(), strict=True):
            for meaning, share in group.labels:
                if denial is None or share >= _AKIN:
                    columns = [
                        i for i, names in enumerate(scheme.meanings) if meaning in names and not row[i]
                    ]
                    row[columns] = share * (spill if row.any() else 1)
        valences = np.array([group.valence for group in lexicon.group_table.values()])
        self._sides = np.array([valences == POSITIVE, np.isin(valences, (NEGATIVE, HOSTILE))], dtype=float).T

    def scores(self, readings: Sequence[Reading]) -> NDArray[np.float64]:
        """The evidence for each label; all zero for a text with none."""
        groups = np.array([reading.scores for reading in readings]).reshape(len(readings), len(self._groups))
        scores = groups @ self._shares
        for row, reading in zip(scores, readings, strict=True):
            for label, score in reading.cue_scores.items():
                if label in self.labels:
                    row[self.labels.index(label)] += score
        if self._mixed is not None:
            weaker, stronger = np.sort(groups @ self._sides, axis=1).T
            contrasted = np.array([reading.contrasted for reading in readings], dtype=bool)
            least = np.where(contrasted, CONTRASTED_LEAST, MIXED_LEAST)
            ratio = np.where(contrasted, CONTRASTED_RATIO, MIXED_RATIO)
            both = np.minimum(weaker / ratio, 1.25 * (stronger + weaker))
            scores[:, self._mixed] += np.where(weaker >= least, both, weaker / 2)
        return scores

    def probabilities(self, readings: Sequence[Reading]) -> NDArray[np.float64]:
        """The lexicon member: rows sum to 1 and hold no zero. With no evidence the neutral label wins."""
        scores = self.scores(readings)
        if self._neutral is not None and self.knows_scheme:
            scores[:, self._neutral] += NEUTRAL_EVIDENCE
        # The more labels share what is left over, the more the same evidence must count to keep its odds.
        odds = (1 + scores / NEUTRAL_EVIDENCE) ** (1 + np.log(len(self.labels)))
        return odds / odds.sum(axis=1, keepdims=True)

    @cached_property
    def _speaking_for(self) -> dict[str, dict[str, float]]:
        """For each label, the share that each group gives it."""
        shares = self._shares.copy()
        if self._mixed is not None:
            shares[:, self._mixed] = self._sides.sum(axis=1)
        return {
            label: dict(zip(self._groups, column, strict=True))
            for label, column in zip(self.labels, shares.T.tolist(), strict=True)
        }

    def evidence(self, reading: Reading, label: str) -> tuple[str, ...]:
        """The forms that speak for the label, strongest first."""
        by_group = self._speaking_for[label]
        gains = [
            (match.gain * (match.label == label or by_group.get(match.counts_for, 0)), match.form)
            for match in reading.matches
        ]
        return tuple(dict.fromkeys(form for gain, form in sorted(gains, key=lambda g: -g[0]) if gain > 0))
