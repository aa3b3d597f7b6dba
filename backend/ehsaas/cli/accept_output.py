"""What `ehsaas accept` prints."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import typer

from ehsaas.cli.target_output import show_previews, show_target, target_json
from ehsaas.cli.terminal import line, print_json, table
from ehsaas.project.acceptance.bounds import Checked, checked, with_present_limit
from ehsaas.project.acceptance.findings import Findings, findings
from ehsaas.project.acceptance.offers import Offer, UnboundedOffer
from ehsaas.project.acceptance.target_status import Preview, target_status
from ehsaas.project.labels.records import Records
from ehsaas.project.report.effort import progress
from ehsaas.server.sentences.target_wording import label_name
from ehsaas.server.sentences.wording import share_of
from ehsaas.store.batches import OPEN, Batch, BatchState, Method, find_batch
from ehsaas.strategy.acceptance import RISK, rounded_up
from ehsaas.strategy.planning import Plan

_ERROR = "An error is a disagreement with one blind annotator."
_NEXT = {
    BatchState.CHECKING: 'The checks come first under "Label All Tasks". `ehsaas accept cancel` ends them.',
    BatchState.READY: "`ehsaas accept apply` writes the labels; `ehsaas accept cancel` drops them.",
    BatchState.FAILED: "Nothing was written. Label more posts, then see `ehsaas accept` again.",
    BatchState.CANCELLED: "Nothing was written, and the candidates are back in the queue.",
    BatchState.APPLYING: "`ehsaas accept apply` resumes it, and `ehsaas accept undo` takes it back.",
    BatchState.APPLIED: "`ehsaas accept undo` takes the labels back.",
    BatchState.UNDOING: "Run `ehsaas accept undo` again to remove the labels that remain.",
    BatchState.UNDONE: "The posts are back in the queue.",
}


def show_offers(
    records: Records, whole: Sequence[Preview], offers: Sequence[Offer], plain: UnboundedOffer, as_json: bool
) -> None:
    done = progress(records)
    if as_json:
        listed = [
            {**vars(it), "plan": it.plan and {**vars(it.plan), "to_write": it.plan.to_write}} for it in offers
        ]
        print_json(
            {"posts": done.posts, "unlabelled": done.left, "targets": whole, "offers": listed, "plain": plain}
        )
        return
    typer.echo(f"{done.left:,} of {done.posts:,} posts are unlabelled.")
    show_previews(whole)
    typer.echo("\nOr bound the error of one batch of machine labels:")
    headers = "Error bound", "Machine labels", "Checks", "Chance to pass", "Expected error", "Whole data set"
    table(headers, [(f"{it.bound * 100:g}%", *_plan_cells(it.plan)) for it in offers], words=1)
    typer.echo(f"A bound is on the machine's labels, at {1 - RISK:.0%} confidence. {_ERROR}")
    if best := next((offer.plan for offer in offers if offer.plan), None):
        wait = "" if best.ripe else "Labelling more posts first will probably let the machine take more. "
        typer.echo(f"{wait}To begin the checks: ehsaas accept start --error {best.bound:g}")
    else:
        typer.echo("No check is likely to pass yet. Label more posts, or try a looser bound with --error.")
    if plain.candidates > plain.checks:
        typer.echo(
            f"With no guarantee, confidence alone gives {plain.candidates - plain.checks:,} labels for "
            f"{plain.checks:,} checks: ehsaas accept start --confidence {plain.threshold:g}"
        )


def show_batches(records: Records, number: int | None, as_json: bool) -> None:
    batches = records.batches if number is None else [find_batch(records.batches, number)]
    target = target_status(records)
    if as_json:
        print_json({"target": target_json(target), "rounds": [_batch_json(records, it) for it in batches]})
        return
    if batches:
        list_batches(batches[:-1])
        _show_facts(records, batches[-1])
    elif not target.error:
        typer.echo("No target is set, and no batch has been started. `ehsaas accept` shows what is on offer.")
    show_target(target)


def list_batches(batches: Sequence[Batch]) -> None:
    rows = (
        (it.number, _method(it), it.state, f"{it.errors} in {it.answered}", f"{it.written:,}")
        for it in batches
    )
    table(("Batch", "Method", "State", "Errors", "Written"), rows, words=3)


def show_batch(records: Records, shown: Batch, as_json: bool) -> None:
    if as_json:
        print_json({**_batch_json(records, shown), "target": target_json(target_status(records))})
        return
    _show_facts(records, shown)
    if shown.method == Method.TARGET:
        show_target(target_status(records))


def _show_facts(records: Records, shown: Batch) -> None:
    state = checked(records, shown)
    found = findings(state)
    typer.echo(f"Batch {shown.number} ({_method(shown)}): {shown.state}. {shown.note}".rstrip())
    typer.echo("\n".join(_facts(state, found)))
    by_label = [
        (label_name(it.question, it.label, shown.labels), it) for it in found.by_label if shown.answered
    ]
    table(
        ("Machine's label", "Candidates", "Checked", "Errors", "Rate (no guarantee)", "Missed"),
        [
            (name, f"{it.candidates:,}", it.checked, it.errors, share_of(it.errors, it.checked), it.missed)
            for name, it in by_label
        ],
        words=1,
    )
    if shown.state in OPEN and (poor := [name for name, it in by_label if it.mostly_wrong]):
        line(
            f"Wrong in half its checks or more: {', '.join(poor)}. "
            "`ehsaas accept keep LABEL` leaves a label to people."
        )
    if shown.state in _NEXT:
        typer.echo(_NEXT[shown.state])


def _facts(state: Checked, found: Findings) -> Iterable[str]:
    shown = state.batch
    yield f"Candidates: {shown.candidates:,}, from model {shown.version}."
    allowed = "" if shown.allowed_errors is None else f" ({shown.allowed_errors} allowed)"
    yield f"Checks: {shown.answered:,} of {shown.checks:,} answered. Errors: {state.errors}{allowed}."
    if state.errors:
        yield f"Outcomes: {', '.join(f'{count} {outcome}' for outcome, count in found.outcomes.items())}."
    if agreement := found.agreement:
        kappa = "undefined" if agreement.kappa is None else f"{agreement.kappa:.2f}"
        yield f"Spot check: accuracy {agreement.accuracy:.1%}, Cohen's kappa {kappa}. No guarantee."
    if shown.state in (BatchState.APPLYING, BatchState.APPLIED):
        left_out = (
            f" Left out, as answered, changed or meant for people: {shown.left_out:,}."
            if shown.left_out
            else ""
        )
        yield f"Written: {shown.written:,} of {shown.to_write:,}.{left_out}"
    if shown.method == Method.TARGET:
        if shown.state == BatchState.CHECKED and shown.checks:
            yield f"Errors that people have found since: {state.found:,}."
    elif state.unfound is not None and shown.to_write and shown.state in (*OPEN, BatchState.APPLIED):
        limit = rounded_up(state.most_wrong(shown.to_write) / shown.to_write)
        yield f"At most {limit:.1%} of the {shown.to_write:,} labels are wrong, at {1 - RISK:.0%} confidence."
        yield _ERROR


def _method(shown: Batch) -> str:
    if shown.method == Method.TARGET:
        return "for the data set's target"
    if shown.bound is None:
        return f"confidence from {shown.threshold:g}"
    return f"bound {shown.bound * 100:g}%, attempt {shown.attempt}"


def _plan_cells(plan: Plan | None) -> tuple[str, ...]:
    if plan is None:
        return ("none",)
    overall = f"{plan.overall_error:.1%}, at most {plan.overall_bound:.1%}"
    return (
        f"{plan.to_write:,}",
        f"{plan.checks:,}",
        f"{plan.pass_chance:.0%}",
        f"{plan.expected_error:.1%}",
        overall,
    )


def _batch_json(records: Records, shown: Batch) -> dict[str, Any]:
    state, shown = checked(records, shown), with_present_limit(records, shown)
    return {**batch_json(shown), "errors": state.errors, "found": state.found, **asdict(findings(state))}


def batch_json(shown: Batch) -> dict[str, Any]:
    labels = [label for labels in shown.labels.values() for label in labels]
    return {**asdict(shown), "rule": shown.method, "labels": labels, "to_write": shown.to_write}
