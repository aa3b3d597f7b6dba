"""The comparison as pictures."""

import re
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from ehsaas.files.writing import write_whole
from ehsaas.offline.compare.models import OURS
from ehsaas.offline.compare.results import Result
from ehsaas.text.scripts import ROMAN, fold, romanise, script_of


def write_plots(folder: Path, results: Sequence[Result]) -> None:
    # A label is text, even with dollar signs in it.
    with rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _save(_scores(results), folder / "macro-f1.png")
        for result in results:
            _save(_confusion(result), folder / f"confusion-{re.sub('[:, ]+', '-', result.title)}.png")


def _scores(results: Sequence[Result]) -> Figure:
    ranked = sorted(results, key=lambda result: result.macro_f1)
    figure = Figure(figsize=(8, 1.2 + 0.3 * len(ranked)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [result.title for result in ranked],
        [result.macro_f1 for result in ranked],
        xerr=[result.macro_f1_sd for result in ranked],
        color=["#e69f00" if result.model in OURS else "#56b4e9" for result in ranked],
    )
    axes.bar_label(bars, fmt="%.3f", padding=4)
    axes.set(xlim=(0, 1.1), xlabel="macro-F1 ± one standard deviation (orange: Ehsaas)")
    axes.margins(y=0.01)
    return figure


def _confusion(result: Result) -> Figure:
    size = len(result.labels)
    figure = Figure(figsize=(3 + 0.55 * size, 2.5 + 0.55 * size), layout="constrained")
    axes = figure.subplots()
    shares = result.confusion / np.maximum(result.confusion.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(result.confusion):
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, str(result.confusion[row, column]), ha="center", va="center", color=colour)
    # Matplotlib's own font has no Indic letters.
    names = [name if script_of(name) in (ROMAN, "") else romanise(fold(name)) for name in result.labels]
    axes.set_xticks(range(size), names, rotation=45, ha="right")
    axes.set_yticks(range(size), names)
    axes.set(title=result.title, xlabel="the model's label", ylabel="people's label")
    return figure


def _save(figure: Figure, path: Path) -> None:
    write_whole(path, partial(figure.savefig, format="png", dpi=120))
