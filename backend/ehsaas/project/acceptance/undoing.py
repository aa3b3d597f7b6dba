"""Taking a batch's labels back. Those that a person has edited are that person's, and stay."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Engine

from ehsaas.chunks import chunks
from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.acceptance.writing import Progress, catch_up, in_studio, sole_writer
from ehsaas.project.labels.records import Records
from ehsaas.store.batches import WRITTEN, Batch, BatchState, Method, find_batch, load_batches, save_batch
from ehsaas.store.candidates import load_candidates
from ehsaas.store.targets import load_target
from ehsaas.studio.machine_batches import CHUNK, MachineBatch


@dataclass(frozen=True)
class TakenBack:
    removed: int
    edited: int
    in_use: int  # someone has a draft on the task, or changed it that very moment


def undo(records: Records, number: int | None, progress: Progress) -> Batch:
    """Batch `number`, or else the last one to have written labels."""
    db = records.site.db
    with sole_writer(records):
        present = undoable(records.batches, number)
        remote = in_studio(records, present)
        present = save_batch(db, present, state=BatchState.UNDOING)
        back = take_back(db, present, remote, progress)
        catch_up(records)
        note = f"Labels removed: {back.removed:,}. Kept, since a person edited them: {back.edited:,}."
        if back.in_use:
            note += f" Left, since someone is working on them: {back.in_use:,}."
            # While any label remains, the batch is not over.
            return save_batch(db, present, note=note)
        # Its check still holds, so the target goes on with these labels, and people need answer no other.
        latest = present.number == len(load_batches(db, present.project))
        if present.method == Method.TARGET and latest and load_target(db, present.project).error:
            unwritten = {"written": 0, "left_out": 0, "error_limit": None}
            return save_batch(db, present, state=BatchState.CHECKED, note=note, **unwritten)
        return save_batch(db, present, state=BatchState.UNDONE, note=note)


def take_back(db: Engine, present: Batch, remote: MachineBatch, progress: Progress) -> TakenBack:
    tasks = [each.task for each in load_candidates(db, present, sampled=False)]
    removed = edited = in_use = 0
    for ids in progress("Removing", chunks(tasks, CHUNK)):
        # Predictions first: left on an open task, one would give its label away in quick view.
        before = [task for task in remote.read(ids) if not task.drafted]
        remote.unstage([task for task in before if task.staged and (task.account or not task.written)])
        ours = [task for task in remote.read(ids) if task.account]
        remote.remove([task for task in ours if not task.drafted])
        after = remote.read(ids)
        remote.mend(after)
        left = sum(task.account is not None for task in after)
        removed += len(ours) - left
        edited += sum(task.written for task in after) - left
        in_use += left
    return TakenBack(removed, edited, in_use)


def undoable(batches: Sequence[Batch], number: int | None) -> Batch:
    if number is None:
        # One that was interrupted comes first, so that asking again finishes it.
        written = [each for each in batches if each.state in WRITTEN]
        if not written:
            raise EhsaasError("No batch has labels to take back.", Remedy.SEE_BATCHES)
        return max(written, key=lambda each: (each.state == BatchState.UNDOING, each.number))
    chosen = find_batch(batches, number)
    if chosen.state not in (*WRITTEN, BatchState.UNDONE):
        raise EhsaasError(f"Batch {number} has written no labels: it is {chosen.state}.")
    return chosen
