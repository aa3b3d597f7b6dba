"""A simulation's learning curves as a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ehsaas.files.writing import write_whole
from ehsaas.offline.simulation import GOALS, Curves

_COLOURS = {"queue": "#e69f00", "random": "#56b4e9"}


def write_plot(path: Path, results: Sequence[Curves]) -> None:
    """Each line is the mean over the seeds, and its band runs from the worst seed to the best."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    model, data_set = figure.subplots(1, 2)
    for curves in results:
        colour, shares = _COLOURS[curves.order], curves.labels / curves.labels[-1]
        for axes, x, y in ((model, curves.labels, curves.macro_f1), (data_set, shares, curves.correct)):
            axes.plot(x, y.mean(axis=0), color=colour, label=f"{curves.order} order")
            axes.fill_between(x, y.min(axis=0), y.max(axis=0), color=colour, alpha=0.2, linewidth=0)
    for goal in GOALS:
        data_set.axhline(goal, color="grey", linestyle=":", linewidth=1)
    model.set(title="The model, on posts set aside", xlabel="labels", ylabel="macro-F1")
    data_set.set(title="The data set", xlabel="labelled by people", ylabel="correct")
    data_set.xaxis.set_major_formatter(PercentFormatter(1))
    data_set.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    data_set.legend(loc="lower right")
    write_whole(path, partial(figure.savefig, format=path.suffix[1:].lower(), dpi=120))
