"""`ehsaas shares`: what the posts say."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ehsaas.cli.options import AsJson, ProjectId, QuestionName
from ehsaas.cli.terminal import excerpt, line, note, print_json, table
from ehsaas.errors import EhsaasError
from ehsaas.model.collector import without_collection

if TYPE_CHECKING:
    from ehsaas.project.report.shares import ShareReport

Every = StrEnum("Every", ["day", "week", "month"])


@without_collection()
def shares(
    project: ProjectId = None,
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="One of the posts' own columns.")] = None,
    every: Annotated[
        Every | None,
        typer.Option(help="The period, where that column has dates.", show_default="by their span"),
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option(
            "--day-first/--month-first", help="How to read 03/04/2024.", show_default="as other dates show"
        ),
    ] = None,
    question: QuestionName = None,
    out: Annotated[Path | None, typer.Option(help="Write the figures here: .csv, .jsonl or .xlsx.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Plot them here: .png, .svg or .pdf.")] = None,
    draw: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Put N more random posts first in the queue.")
    ] = None,
    json: AsJson = False,
) -> None:
    """Show each label's share of all the posts, labelled or not, with 95% intervals."""
    from ehsaas.cli.simulate import check_plot
    from ehsaas.files import check_output, earlier_output, write_rows
    from ehsaas.files.dates import AmbiguousDates
    from ehsaas.project.labels.records import Records
    from ehsaas.project.labels.sync import up_to_date
    from ehsaas.project.queue.more_audits import draw_more
    from ehsaas.project.report.groups import Grouping, Period
    from ehsaas.project.report.shares import COLUMNS, label_shares
    from ehsaas.store.site import Site

    if by is None and (every or day_first is not None):
        raise EhsaasError("Name the column that has the dates, with --by.")
    if out:
        check_output(out)
        earlier_output(out, COLUMNS)
    if plot:
        check_plot(plot)
    grouping = None if by is None else Grouping(by, Period(every) if every else None, day_first)
    with up_to_date(Site.open(), project) as (records, behind):
        note(behind, kind="Warning")
        try:
            report = label_shares(Records(records.site, records.project, question), grouping)
        except AmbiguousDates as error:
            raise EhsaasError(f"{error} Add --day-first or --month-first.") from None
    if json:
        print_json(report)
    else:
        _show(report, offer=not draw)
    if draw:
        note(
            f"{draw_more(records, draw):,} more random posts go first in the queue. "
            "Look again once they are answered."
        )
    if out:
        write_rows(out, report.rows())
    if plot:
        from ehsaas.cli.shares_plot import write_plot

        if not write_plot(plot, report):
            note("The plot's font lacks some of these letters. An .svg leaves them to the browser.")
    for path in (path for path in (out, plot) if path and not json):
        line(f"Wrote {path}.")


def _show(report: "ShareReport", *, offer: bool) -> None:
    from ehsaas.project.report.numbers import counted

    for group in report.overall, *report.groups:
        name = (
            f"The week from {group.name}"
            if report.every == "week" and group in report.periods
            else group.name
        )
        about = f"{counted(group.posts, 'post')}, {group.by_people:,} labelled by people"
        if group.shares is None:
            line(f"{excerpt(name)}: {about}. Too few random answers: {group.random}.")
            continue
        line(f"{excerpt(name)}: {about}.")
        rows = (
            (label, f"{it.value:.1%}", f"{it.low:.1%} to {it.high:.1%}") for label, it in group.shares.items()
        )
        table(("Label", "Share", "95% interval"), rows, words=1)
        typer.echo()
    for caution in report.cautions():
        line(caution)
    if report.to_draw and offer:
        line(f"To put more first in the queue: ehsaas shares --draw {report.to_draw}")
