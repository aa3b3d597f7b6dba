"""`ehsaas export`: the data set, and its card."""

from pathlib import Path
from typing import Annotated

import typer

from ehsaas.cli.options import AsJson, ProjectId
from ehsaas.cli.terminal import line, note, print_json
from ehsaas.errors import EhsaasError
from ehsaas.model.collector import without_collection
from ehsaas.server.remedies import command_for

_SHARE = "The share of the labelled posts for this split. Implies --split."


@without_collection()
def export(
    out: Annotated[Path, typer.Option(help="Where to write the posts: .jsonl, .parquet, .csv or .xlsx.")],
    project: ProjectId = None,
    mask: Annotated[bool, typer.Option("--mask", help="Mask handles and links, in every column.")] = False,
    split: Annotated[bool, typer.Option("--split", help="Add train, validation and test splits.")] = False,
    validation: Annotated[float | None, typer.Option(help=_SHARE, show_default="0.1")] = None,
    test: Annotated[float | None, typer.Option(help=_SHARE, show_default="0.1")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the splits.")] = 0,
    labelled_only: Annotated[
        bool, typer.Option("--labelled-only", help="Leave out ties and unlabelled posts.")
    ] = False,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Leave out one of the posts' own columns.")
    ] = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add the model's probability of each label.")
    ] = False,
    guess: Annotated[
        bool, typer.Option("--guess", help="Add the model's guess for each post that has no label.")
    ] = False,
    votes: Annotated[
        bool, typer.Option("--votes", help="Write one row per vote instead, for Crowd-Kit or cleanlab.")
    ] = False,
    json: AsJson = False,
) -> None:
    """Write one row per post, with its final label and how that came about, and a data card."""

    from ehsaas.files import check_output
    from ehsaas.files.table import quoted
    from ehsaas.project.export import writing
    from ehsaas.project.export.data_set import ExportOptions, Splits
    from ehsaas.project.export.gaps import gaps
    from ehsaas.project.labels.sync import up_to_date
    from ehsaas.project.report.effort import progress
    from ehsaas.server.sentences.wording import counted
    from ehsaas.store.site import Site

    check_output(out)
    shares = {
        name: share for name, share in (("validation", validation), ("test", test)) if share is not None
    }
    splits = Splits(**shares, seed=seed) if split or shares else None
    options = ExportOptions(mask, splits, labelled_only, drop or (), probabilities, guess)
    if votes and options != ExportOptions():
        raise EhsaasError(
            "--votes writes no post, so it goes with no option but --out, --project and --json."
        )
    if guess and labelled_only:
        raise EhsaasError("--guess is for the posts with no label, which --labelled-only leaves out.")
    with up_to_date(Site.open(), project) as (records, behind):
        note(behind, kind="Warning")
        data = None if votes else writing.export(records, out, options, behind=bool(behind))
        rows = len(data.rows) if data else writing.export_votes(records, out, behind=bool(behind))
        done, card = progress(records), writing.card_path(out)
    if json:
        print_json({"file": out, "card": card, "rows": rows, "progress": done, "behind": bool(behind)})
    elif votes:
        line(f"Wrote {out}: {counted(rows, 'vote')}. The data card is {card}.")
    else:
        line(
            f"Wrote {out}: {done.by_people:,} labelled by people, {done.by_machine:,} by the machine, "
            f"{done.tied * (not labelled_only):,} tied, {(done.left - done.tied) * (not labelled_only):,} "
            f"unlabelled. The data card is {card}."
        )
    for problem in gaps(records):
        note(f"{problem.fault} {command_for(problem.remedy, project)}", kind="Warning")
    kept = [name for name in data.own_columns if name not in data.masked_columns] if data else []
    if mask and kept and not json:
        line(f"Found no handle or link in {quoted(*kept)}. Look before you publish, or use --drop.")
