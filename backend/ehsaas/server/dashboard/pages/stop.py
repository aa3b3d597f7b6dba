"""Finishing with machine labels: the target, its check, and applying and undoing."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.acceptance import applying, checks, undoing
from ehsaas.project.acceptance.bounds import checked
from ehsaas.project.acceptance.findings import findings
from ehsaas.project.acceptance.starting import require_our_backend
from ehsaas.project.acceptance.target import drop_target, keep_for_people, set_target
from ehsaas.project.acceptance.target_status import TARGETS, USUAL_TARGET, target_status
from ehsaas.project.acceptance.writing import Progress
from ehsaas.project.labels.records import Records
from ehsaas.project.report.accuracy import audit_accuracy
from ehsaas.project.report.numbers import about, counted
from ehsaas.project.report.stopping import stopping
from ehsaas.server.dashboard.page import (
    Confirmation,
    Done,
    Facts,
    Fields,
    LongAction,
    Page,
    Workplace,
    typed_target,
    whole_number,
)
from ehsaas.server.sentences import target_wording
from ehsaas.store.batches import OPEN, WRITTEN, Batch, BatchState, Method, find_batch, open_batch
from ehsaas.store.targets import load_target

T = TypeVar("T")

_STEPS = {"Reading": (0, 0.15), "Sending": (0.15, 0.35), "Writing": (0.35, 1.0), "Removing": (0, 1.0)}


def _facts(records: Records, _: Fields) -> Facts:
    accuracy = audit_accuracy(records)
    facts = stopping(records, accuracy, TARGETS)
    latest = next((each for each in facts.batches if each.state in (*OPEN, *WRITTEN) and each.answered), None)
    state = checked(records, latest) if latest else None
    return {
        "accuracy": accuracy,
        "stopping": facts,
        "tell": target_wording,
        "about": about,
        "usual": USUAL_TARGET,
        "previews": facts.previews if facts.progress.waiting else [],
        "check": state,
        "findings": findings(state) if state else None,
    }


def _set_target(records: Records, form: Fields) -> str:
    error = typed_target(form)
    require_our_backend(records)
    set_target(records, error)
    return "set"


def _keep(records: Records, form: Fields) -> str:
    keep = form.get("action") == "keep"
    keep_for_people(
        Records(records.site, records.project, form.get("question")), form.get("label", ""), keep=keep
    )
    return "kept" if keep else "released"


def _ask_to_cancel(records: Records, _: Fields) -> Confirmation:
    present, effects = (
        open_batch(records.site.db, records.project.name),
        ["People's answers, and any machine labels that were applied, stay."],
    )
    if present and present.risk:
        effects.append(
            f"The check of batch {present.number} is lost. Another would need more answers for the same "
            "guarantee, so to tighten or loosen a target, change it instead."
        )
    if load_target(records.site.db, records.project.name).error:
        return Confirmation("Drop the target?", effects, "Drop the target")
    return Confirmation("Cancel the batch?", effects, "Cancel the batch")


def _cancel(records: Records, _: Fields) -> str:
    if load_target(records.site.db, records.project.name).error:
        drop_target(records)
        return "dropped"
    checks.cancel(records)
    return "cancelled"


def _ask_to_apply(records: Records, _: Fields) -> Confirmation:
    present, status = applying.applicable(records), target_status(records)
    count, guarantee = present.to_write, "These labels come with no guarantee."
    if present.state == BatchState.CHECKED:
        count, guarantee = status.machine, target_wording.guarantee(status.most_wrong, status.labelled)
    elif present.risk is not None:
        guarantee = "The error is checked against its limit as they are written."
    effects = [
        guarantee,
        "They are written to Label Studio under the account “Ehsaas machine”, and their posts leave the "
        "queue.",
        "A post that a person has begun is left out. You can undo this.",
    ]
    question = f"Write {counted(count, 'machine label')}?"
    return Confirmation(question, effects, "Apply", {"batch": str(present.number)})


def _apply(records: Records, form: Fields, place: Workplace) -> str:
    done = _batch(records, form)
    if done.state not in OPEN and done.state != BatchState.APPLIED:
        raise EhsaasError(f"Batch {done.number} is {done.state}, so nothing is written.", Remedy.SEE_BATCHES)
    if done.state in OPEN:  # it is not where the job runs again after a restart
        done = applying.apply(records, _shown_in(place))
    return f"Wrote {counted(done.written, 'machine label')}. {done.note}"


def _ask_to_undo(records: Records, form: Fields) -> Confirmation:
    batch = undoing.undoable(records.batches, whole_number(form, "batch"))
    effects = ["Their posts go back to the queue.", "A label that a person has updated is theirs, and stays."]
    if batch.method == Method.TARGET and batch == records.batches[-1]:
        effects.append("While the target is set, you can apply them again with no new check.")
    return Confirmation(f"Remove the machine labels of batch {batch.number}?", effects, "Undo")


def _undo(records: Records, form: Fields, place: Workplace) -> str:
    batch = _batch(records, form)
    if batch.state == BatchState.CHECKED:  # the job runs again after a restart
        return batch.note
    return undoing.undo(records, batch.number, _shown_in(place)).note


def _batch(records: Records, form: Fields) -> Batch:
    return find_batch(records.batches, whole_number(form, "batch"))


def _shown_in(place: Workplace) -> Progress:
    def progress(step: str, parts: Sequence[T], /) -> Iterator[T]:
        start, end = _STEPS[step]
        for done, part in enumerate(parts):
            place.progress(start + (end - start) * done / len(parts))
            yield part

    return progress


PAGE = Page(
    "Can we stop?",
    _facts,
    actions={"target": _set_target, "keep": _keep, "release": _keep, "cancel": _cancel},
    long_actions={
        "apply": LongAction("Applying machine labels", _apply),
        "undo": LongAction("Removing machine labels", _undo),
    },
    confirmations={"apply": _ask_to_apply, "undo": _ask_to_undo, "cancel": _ask_to_cancel},
    done={
        "set": Done("The target is set. Nothing is written until you apply."),
        "dropped": Done("The target is dropped."),
        "cancelled": Done("The batch is cancelled, and its posts are back in the queue."),
        "kept": Done("People now get every post to which the machine would give that label."),
        "released": Done("The machine may give that label again."),
    },
)
