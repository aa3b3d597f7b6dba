"""Writing a batch's labels. Label Studio says which are written, so this can stop anywhere and resume."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Engine

from ehsaas.chunks import chunks
from ehsaas.core import Post
from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.acceptance.checks import LABELS_CHANGED, close, has_labels_of
from ehsaas.project.acceptance.limits import BoundMissed, limit_for
from ehsaas.project.acceptance.target_status import Stage, target_status
from ehsaas.project.acceptance.undoing import take_back
from ehsaas.project.acceptance.writing import Progress, catch_up, in_studio, machine_account, sole_writer
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import match_filters
from ehsaas.project.queue.finishing import for_people
from ehsaas.store.batches import Batch, BatchState, Method, open_batch, save_batch
from ehsaas.store.candidates import load_candidates
from ehsaas.store.overlaps import save_originals
from ehsaas.store.scores import checksum
from ehsaas.store.targets import load_target
from ehsaas.studio.machine_batches import CHUNK, STAGE_CHUNK, MachineBatch, Standing
from ehsaas.studio.provenance import Provenance
from ehsaas.studio.tasks import update_task


def apply(records: Records, progress: Progress, *, bound: float | None = None) -> Batch:
    """`bound` replaces the batch's own. The check limits the number of errors, whatever the bound was."""
    db = records.site.db
    with sole_writer(records):
        records, behind = catch_up(records)
        if behind:
            raise EhsaasError(f"Nothing is written. {behind}", Remedy.DIAGNOSE)
        present = applicable(records)
        if bound is not None and present.bound is None:
            chosen = (
                "follows the data set's target"
                if present.method == Method.TARGET
                else "was chosen by confidence alone"
            )
            raise EhsaasError(f"Batch {present.number} {chosen}, and has no error bound of its own.")
        remote = in_studio(records, present)
        if not has_labels_of(present, remote.config.questions):
            if present.state != BatchState.APPLYING:
                close(db, present, LABELS_CHANGED)
                raise EhsaasError(f"{LABELS_CHANGED} The check was of other labels, so start a new batch.")
            raise EhsaasError(f"{LABELS_CHANGED} Change them back to go on.", Remedy.UNDO_BATCH)
        try:
            return _write(records, replace(present, bound=bound or present.bound), remote, progress)
        except BoundMissed as missed:
            if stuck := _withdraw(db, present, remote, progress):
                problem = f"Machine labels that remain, since someone is working on them: {stuck:,}. {missed}"
                raise EhsaasError(problem, *missed.remedies, Remedy.UNDO_BATCH) from None
            cancel = [Remedy.CANCEL_BATCH] * (present.method != Method.TARGET)
            raise EhsaasError(f"Nothing is written. {missed}", *missed.remedies, *cancel) from None


def _withdraw(db: Engine, before: Batch, remote: MachineBatch, progress: Progress) -> int:
    """All the rest or none. Returns how many labels could not be taken back; they keep the batch undoable."""
    begun = open_batch(db, before.project)
    if begun is None or begun.state != BatchState.APPLYING:
        return 0
    stuck = take_back(db, begun, remote, progress).in_use
    state = BatchState.APPLYING if stuck else before.after_check
    save_batch(db, begun, state=state, written=stuck, bound=before.bound)
    return stuck


def applicable(records: Records) -> Batch:
    present = open_batch(records.site.db, records.project.name)
    status = target_status(records)
    if status.stage in (Stage.LABELLING, Stage.EXCEEDED):
        more = f" That takes about {status.answers_left:,} more answers." * (status.stage == Stage.LABELLING)
        raise EhsaasError(f"The target is not met yet, so nothing is written.{more}", Remedy.SEE_BATCHES)
    if present is None:
        raise EhsaasError("No batch is waiting to be applied.", Remedy.SEE_BATCHES)
    if present.state == BatchState.CHECKING:
        raise EhsaasError(
            f"Batch {present.number} has {present.answered} of its {present.checks} checks answered. "
            'They come first under "Label All Tasks".'
        )
    return present


def _write(records: Records, present: Batch, remote: MachineBatch, progress: Progress) -> Batch:
    db = records.site.db
    rest = {each.task: each for each in load_candidates(db, present, sampled=False)}
    target = load_target(db, present.project)
    claimed = set(records.pool.ids[for_people(records, match_filters(records))].tolist())
    claimed |= {task for task, each in rest.items() if target.keeps(each.choices)}

    def writable(task: Standing) -> bool:
        same = (
            task.text is not None
            and checksum(Post(task.task, task.text, task.context)) == rest[task.task].checksum
        )
        return same and not (task.annotated or task.drafted or task.task in claimed)

    found = [task for ids in progress("Reading", chunks(list(rest), CHUNK)) for task in remote.read(ids)]
    remote.mend(found)
    written, waiting = sum(task.written for task in found), list(filter(writable, found))
    limit = limit_for(records, present, {task.task for task in found if task.written or writable(task)})
    answered = 0

    def judged(remaining: int) -> Batch:
        return save_batch(
            db,
            present,
            error_limit=limit(written + remaining, answered),
            state=BatchState.APPLYING,
            bound=present.bound,
            written=written,
            left_out=present.candidates - present.checks - written - remaining,
        )

    present = judged(len(waiting))

    machine = machine_account(records.site)
    signed = partial(Provenance, model_version=present.version, round=present.number, account=machine.id)
    new = [rest[task.task] for task in waiting if not task.staged]
    for chunk in progress("Sending", chunks(new, STAGE_CHUNK)):
        remote.stage([(it.task, it.choices, signed(confidence=round(it.confidence, 4))) for it in chunk])
    remaining = len(waiting)
    for ids in progress("Writing", chunks([task.task for task in waiting], CHUNK)):
        again = remote.read(ids)
        # A conversion that was cut off from its caller may have landed since.
        written += sum(task.written for task in again)
        ready = list(filter(writable, again))
        remaining -= len(ids)
        answered += sum(task.answered and not task.written for task in again)
        limit(written + len(ready) + remaining, answered)
        _ask_for_one_answer(records, ready)
        written += remote.convert(machine, ready) if ready else 0
        present = judged(remaining)
    catch_up(records)
    note = f"In Label Studio and its exports, the labels are by {machine.email}, annotator {machine.id}."
    return save_batch(db, present, state=BatchState.APPLIED, note=note)


def _ask_for_one_answer(records: Records, tasks: list[Standing]) -> None:
    """Where each task needs two answers, Label Studio would serve the machine's posts before all others."""
    several = {task.task: task.overlap for task in tasks if task.overlap > 1}
    save_originals(records.site.db, records.project.name, several)
    for task in several:
        update_task(records.site.studio, task, overlap=1)
