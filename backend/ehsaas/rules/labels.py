"""From the lexicon's groups to a project's labels, and from evidence to probabilities."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ehsaas.rules.groups import HOSTILE, NEGATIVE, POSITIVE, plain_name
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.reading import Reading

NEUTRAL, MIXED = "neutral", "mixed"
# The evidence that an emotion needs before it beats the neutral label.
NEUTRAL_EVIDENCE = 0.47
# What a group's later choices of label get when its first is there too.
SPILL = 0.25
# Opposed emotions are mixed when each is this strong and the weaker is this near to the stronger.
MIXED_LEAST, MIXED_RATIO = 0.6, 0.5
# A writer who says "but" sets the two against each other, so less is needed.
CONTRASTED_LEAST, CONTRASTED_RATIO = 0.48, 0.25
_ALTERNATIVES = re.compile(r"[/|()\[\],&+:]| - | or | and ")


class LabelMap:
    def __init__(self, labels: Sequence[str], lexicon: Lexicon) -> None:
        self.labels = tuple(labels)
        self._groups = lexicon.groups
        meanings = [_meanings(label, lexicon) for label in self.labels]
        self.known = np.array([bool(names) for names in meanings], dtype=bool)
        self._neutral = _first(meanings, NEUTRAL)
        self._mixed = _first(meanings, MIXED)
        self._shares = np.zeros((len(self._groups), len(self.labels)))
        for row, group in zip(self._shares, lexicon.group_table.values(), strict=True):
            for meaning, share in group.labels:
                columns = [i for i, names in enumerate(meanings) if meaning in names and not row[i]]
                row[columns] = share * (SPILL if row.any() else 1)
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
        if self._neutral is not None:
            scores[:, self._neutral] += NEUTRAL_EVIDENCE
        # The more labels share what is left over, the more the same evidence must count to keep its odds.
        odds = (1 + scores / NEUTRAL_EVIDENCE) ** (1 + np.log(len(self.labels)))
        return odds / odds.sum(axis=1, keepdims=True)

    def evidence(self, reading: Reading, label: str) -> tuple[str, ...]:
        """The forms that speak for the label, strongest first."""
        column = self.labels.index(label)
        shares = self._sides.sum(axis=1) if column == self._mixed else self._shares[:, column]
        by_group = dict(zip(self._groups, shares.tolist(), strict=True))
        gains = [
            (match.gain * (match.label == label or by_group.get(match.counts_for, 0)), match.form)
            for match in reading.matches
        ]
        return tuple(dict.fromkeys(form for gain, form in sorted(gains, key=lambda g: -g[0]) if gain > 0))


def _meanings(label: str, lexicon: Lexicon) -> set[str]:
    """The table's names for a label, which may give several: "Anger / Disgust", "Joy (खुशी)"."""
    if whole := lexicon.aliases.get(plain_name(label)):
        return {whole}
    names = map(plain_name, _ALTERNATIVES.split(label.lower()))
    return {lexicon.aliases[name] for name in names if name in lexicon.aliases}


def _first(meanings: Sequence[set[str]], wanted: str) -> int | None:
    return next((i for i, names in enumerate(meanings) if wanted in names), None)
