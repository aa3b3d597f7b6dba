"""`ehsaas simulate`: what a project would have cost, replayed on a file that is labelled already."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ehsaas.cli.model_options import (
    Encoder,
    LabelMapping,
    LearnFrom,
    LexiconFolder,
    Model,
    VectorsFile,
    make_recipe,
)
from ehsaas.cli.options import (
    DEFAULT_ENCODING,
    Encoding,
    LabelColumn,
    Labels,
    NoHeader,
    TextColumn,
    read_file,
)
from ehsaas.errors import EhsaasError

if TYPE_CHECKING:
    from ehsaas.files import Posts
    from ehsaas.offline.labelling import Recipe
    from ehsaas.offline.simulation import Curves


def simulate(
    file: Annotated[Path, typer.Argument(help="Posts that all have a label.")],
    seeds: Annotated[int, typer.Option(min=1, max=100, help="How often to replay each order.")] = 3,
    step: Annotated[
        int | None, typer.Option(min=1, help="Labels per round.", show_default="a twentieth of the posts")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Plot the curves here: .png, .svg or .pdf.")] = None,
    curve: Annotated[Path | None, typer.Option(help="Write every point here: .csv, .jsonl or .xlsx.")] = None,
    accept_error: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE", help="In place of curves, play `ehsaas accept` at this bound, such as 0.2."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="With --accept-error: write the finished data set.")
    ] = None,
    labels: Labels = None,
    model: Model = "blend",
    lexicon: LexiconFolder = None,
    vectors: VectorsFile = None,
    encoder: Encoder = None,
    learn_from: LearnFrom = None,
    mapping: LabelMapping = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    encoding: Encoding = DEFAULT_ENCODING,
    no_header: NoHeader = False,
) -> None:
    """Replay a labelled file through the learner and the queue, beside random order."""
    from ehsaas.files import check_output, write_rows

    inputs = [path for path in (file, learn_from) if path]
    _check_acceptance(accept_error, out, curves=bool(plot or curve))
    if out:
        check_output(out, inputs)
    if curve:
        check_output(curve, inputs)
    if plot:
        _check_plot(plot)
    posts, names = read_file(
        file,
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        no_header=no_header,
        labels=labels,
    )
    recipe = make_recipe(
        names,
        model=model,
        lexicon=lexicon,
        vectors=vectors,
        encoder=encoder,
        learn_from=learn_from,
        mapping=mapping,
    )
    if accept_error is not None:
        from ehsaas.cli.finishing import finish_file

        finish_file(posts, recipe, accept_error, step, out, inputs)
        return
    results = _replay(posts, recipe, seeds, step)
    _show(results, len(posts))
    if curve:
        from ehsaas.offline.simulation import curve_rows

        write_rows(curve, curve_rows(results), inputs=inputs)
        typer.echo(f"Wrote {curve}.")
    if plot:
        from ehsaas.offline.simulation_plot import write_plot

        write_plot(plot, results)
    typer.echo(f"Wrote {plot}." if plot else "For a picture of the curves, add --plot curves.png.")


def _check_acceptance(bound: float | None, out: Path | None, *, curves: bool) -> None:
    if bound is None and out:
        raise EhsaasError("--out goes with --accept-error. For the learning curves, use --curve or --plot.")
    if bound is not None and curves:
        raise EhsaasError("--accept-error draws no curves. Run --plot and --curve without it.")


def _check_plot(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise EhsaasError(f"Cannot tell which format to plot {path} in. End its name in .png, .svg or .pdf.")
    if path.is_dir() or not os.access(path.resolve().parent, os.W_OK):
        raise EhsaasError(
            f"Cannot write {path}. Name a file in a folder that exists and that you may write to."
        )


def _replay(posts: "Posts", recipe: "Recipe", seeds: int, step: int | None) -> list["Curves"]:
    from rich.console import Console
    from rich.progress import Progress

    from ehsaas.offline import simulation
    from ehsaas.offline.replay import true_labels

    truth, console = true_labels(posts), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task("Replaying", total=1)
        return simulation.simulate(
            posts.texts,
            truth,
            recipe,
            seeds=seeds,
            step=step,
            progress=lambda done: bars.update(bar, completed=done),
        )


def _show(results: Sequence["Curves"], posts: int) -> None:
    from ehsaas.cli.plain_table import print_table
    from ehsaas.offline.simulation import GOALS

    labels, orders = results[0].labels, [curves.order for curves in results]
    typer.echo(
        f"The data set is {labels[-1]:,} posts; {posts - labels[-1]:,} more are set aside for the model's "
        f"macro-F1. Means of {len(results[0].correct)} replay(s).\n"
    )
    columns = [
        [f"{count:,}" for count in labels],
        *([f"{score:.3f}" for score in curves.macro_f1.mean(axis=0)] for curves in results),
        *([f"{share:.1%}" for share in curves.correct.mean(axis=0)] for curves in results),
    ]
    headers = [f"{figure}\n{order}" for figure in ("macro-F1", "data set correct") for order in orders]
    print_table(["labels", *headers], zip(*columns, strict=True), words=0)
    typer.echo("\nThe share that people must label (lowest and highest replay in brackets):")
    rows = []
    for goal in GOALS:
        shares = [curves.human_shares(goal) for curves in results]
        rows.append(
            [f"{goal:.0%} correct", *(f"{s.mean():.0%} ({s.min():.0%} to {s.max():.0%})" for s in shares)]
        )
    print_table(["for a data set", *orders], rows)
