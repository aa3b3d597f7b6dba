"""`ehsaas simulate --accept-error`."""

from collections.abc import Sequence
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import Progress

from ehsaas.cli.plain_table import print_table
from ehsaas.files import Posts, write_rows
from ehsaas.offline.finishing import Finished, finish
from ehsaas.offline.labelling import Recipe
from ehsaas.strategy.acceptance import rounded_up


def finish_file(
    posts: Posts, recipe: Recipe, bound: float, step: int | None, out: Path | None, inputs: Sequence[Path]
) -> None:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task("Replaying", total=1)
        finished = finish(
            posts, recipe, bound, step=step, progress=lambda done: bars.update(bar, completed=done)
        )
    _show(finished, bound)
    if out:
        write_rows(out, finished.rows, inputs=inputs)
    typer.echo(f"Wrote {out}." if out else "For the finished data set, add --out finished.csv.")


def _show(finished: Finished, bound: float) -> None:
    if rows := [
        (
            number,
            *(f"{count:,}" for count in (each.after, each.candidates, each.checks)),
            f"{each.errors} ({each.allowed_errors})",
            f"{each.written:,}",
            "failed" if each.error_limit is None else f"{rounded_up(each.error_limit):.1%}",
        )
        for number, each in enumerate(finished.attempts, 1)
    ]:
        headers = (
            "attempt",
            "labels\nbefore",
            "candidates",
            "checks",
            "errors\n(allowed)",
            "accepted",
            "error\nat most",
        )
        print_table(headers, rows, words=0)
    total, machine, wrong = len(finished.rows), finished.machine, finished.wrong
    share = finished.human_share
    typer.echo(f"People labelled {total - machine:,} of {total:,} posts ({share:.1%}), checks included.")
    if machine:
        typer.echo(
            f"Of the machine's {machine:,} labels, {wrong:,} differ from the file's: {wrong / machine:.1%}, "
            f"against a bound of {bound * 100:g}%. That is {wrong / total:.1%} of the whole data set."
        )
    else:
        typer.echo(f"No check showed an error of at most {bound * 100:g}%, so the machine labelled none.")
