"""The affect profile: six numbers per emotion group. It is a heuristic, and measures no chemistry."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.rules import Lexicon
from ehsaas.shipped import shipped
from ehsaas.text.tables import read_table

AXES = ("serotonin", "dopamine", "cortisol", "oxytocin", "norepinephrine", "adrenaline")


def affect_profiles(texts: Sequence[str], folder: Path | None = None) -> NDArray[np.float32]:
    """The mean over each text's lexicon matches, never its label; zero where nothing matches."""
    lexicon, path = Lexicon.load(folder), (folder or shipped("lexicon")) / "affect.tsv"
    table = {
        row.choice("group", lexicon.groups): [row.number(axis, highest=1) for axis in AXES]
        for row in read_table(path, ("group", *AXES))
    }
    if missing := [group for group in lexicon.groups if group not in table]:
        raise EhsaasError(f"{path} needs a row for each group. Add {', '.join(missing)}.")
    profiles = np.zeros((len(texts), len(AXES)), np.float32)
    for profile, reading in zip(profiles, lexicon.read_all(texts), strict=True):
        if rows := [table[match.counts_for] for match in reading.matches if match.counts_for]:
            profile[:] = np.mean(rows, axis=0)
    return profiles
