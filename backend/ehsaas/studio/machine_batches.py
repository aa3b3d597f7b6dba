"""Writing and removing one batch's machine labels in bulk.

Label Studio has no bulk call for annotations. So labels are staged as predictions, and then converted.
Each bulk action carries a filter, which keeps it off any task that a person has touched since it was read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ehsaas.chunks import chunks
from ehsaas.core import Choices
from ehsaas.studio.client import Studio, StudioError, unless_deleted
from ehsaas.studio.config import LabelConfig
from ehsaas.studio.machine_account import MachineAccount
from ehsaas.studio.machine_labels import withdraw
from ehsaas.studio.provenance import Provenance, machine_result, provenance_of
from ehsaas.studio.records import Annotation, AnnotationJson, TaskJson, read_task
from ehsaas.studio.results import Json
from ehsaas.studio.tasks import changed_since, condition, pages, update_task

CHUNK = 200  # the ids fit in an address, and on SQLite an annotator hardly waits
STAGE_CHUNK = 1000
UNSTAGE_CHUNK = 50  # Label Studio saves each task again, and holds SQLite's lock throughout


@dataclass(frozen=True)
class Standing:
    """A candidate as Label Studio has it now."""

    task: int
    text: str | None
    updated: float
    annotated: bool
    drafted: bool
    staged: tuple[int, ...]  # this batch's predictions on it
    other_predictions: bool
    written: bool  # it has this batch's label, edited or not
    account: int | None  # whose name that label is in, while it is unedited
    context: str = ""
    overlap: int = 1
    answered: bool = False  # a person has labelled it
    shared: tuple[Annotation, ...] = ()  # our unedited label, where the task has other annotations too
    recount: Json | None = None  # the task's right counters, where Label Studio's are wrong


class _CountedTask(TaskJson):
    updated_at: datetime
    total_annotations: int


_FIELDS = ",".join({**_CountedTask.model_fields, **AnnotationJson.model_fields})


@dataclass(frozen=True)
class MachineBatch:
    studio: Studio
    project: int
    config: LabelConfig
    number: int
    model_version: str

    @property
    def version(self) -> str:
        """Unlike that of a live prediction or a queue row, so the label stream never shows it."""
        return f"machine-round-{self.number}-{self.model_version}"

    def read(self, tasks: Sequence[int]) -> list[Standing]:
        """One chunk. Deleted tasks are missing from it."""
        chosen = {"selectedItems": {"all": False, "included": tasks}}
        listed = pages(self.studio, self.project, (), query=chosen, fields="all", include=_FIELDS)
        found = [_CountedTask.model_validate(task) for page in listed for task in page]
        # A task's own list of drafts holds only the caller's.
        with_drafts = pages(self.studio, self.project, [_drafted(True)], include="id")
        drafted = {task["id"] for page in with_drafts for task in page}
        return [self._standing(task, drafted) for task in found]

    def stage(self, labels: Sequence[tuple[int, Choices, Provenance]]) -> None:
        rows = [
            {
                "task": task,
                "result": machine_result(self.config, choices, provenance),
                "score": provenance.confidence,
                "model_version": self.version,
            }
            for task, choices, provenance in labels
        ]
        with self.studio.sdk() as sdk:
            created = sdk.projects.import_predictions(self.project, request=rows).created
        # Label Studio answers 201 even when it drops invalid rows, so count them.
        if created != len(rows):
            raise StudioError(f"Label Studio took only {created} of {len(rows)} labels. Apply again.")

    def convert(self, machine: MachineAccount, tasks: Sequence[Standing]) -> int:
        """Turn staged labels into annotations, and return how many of the tasks then have one."""
        # An import that timed out can still land, after a resumed apply has sent it again.
        self._delete_predictions([row for task in tasks for row in task.staged[1:]])
        counters = ("total_annotations", "cancelled_annotations")
        untouched = [*(condition(name, "equal", "Number", 0) for name in counters), _drafted(False)]
        body = {**_selection(tasks, untouched), "model_version": self.version}
        reply = machine.post("api/dm/actions/", body, id="predictions_to_annotations", project=self.project)
        if reply["detail"] == f"Created {len(tasks)} annotations":
            return len(tasks)
        after = self.read([task.task for task in tasks])
        self.mend(after)
        return sum(task.written for task in after)

    def mend(self, tasks: Sequence[Standing]) -> None:
        """When SQLite is busy, Label Studio runs a half-done action again, and then skips its counters.

        A labelled task would go on being served, and an unlabelled one never.
        """
        for task in tasks:
            if task.recount:
                update_task(self.studio, task.task, **task.recount)

    def unstage(self, tasks: Sequence[Standing]) -> None:
        """The bulk action takes a task's other predictions too, which would fail a submit from its screen."""
        for few in chunks([task for task in tasks if not task.other_predictions], UNSTAGE_CHUNK):
            self._act("delete_tasks_predictions", few)
        self._delete_predictions([row for task in tasks if task.other_predictions for row in task.staged])

    def remove(self, tasks: Sequence[Standing]) -> None:
        """Some versions ignore whom the bulk action names, so it gets no task with a person's work."""
        for account in {task.account for task in tasks if task.account}:
            alone = [task for task in tasks if task.account == account and not task.shared]
            self._act("delete_tasks_annotations", alone, annotator=account)
        for label in (label for task in tasks for label in task.shared):
            withdraw(self.studio, label)

    def _act(self, action: str, tasks: Sequence[Standing], **fields: int) -> None:
        if tasks:
            unchanged = {**changed_since(max(task.updated for task in tasks)), "operator": "less_or_equal"}
            body = {**_selection(tasks, [unchanged, _drafted(False)]), **fields}
            self.studio.call("POST", "api/dm/actions/", body, id=action, project=self.project)

    def _delete_predictions(self, rows: Sequence[int]) -> None:
        for row in rows:
            with unless_deleted(), self.studio.sdk() as sdk:
                sdk.predictions.delete(row)

    def _standing(self, task: _CountedTask, drafted: set[int]) -> Standing:
        staged = tuple(row.id for row in task.predictions if row.id and row.model_version == self.version)
        read = read_task(self.config, task)
        ours = [
            annotation
            for annotation, raw in zip(read.annotations, task.annotations, strict=True)
            if raw.parent_prediction in staged or self._is_ours(provenance_of(raw.result))
        ]
        count = len(task.annotations)
        counters = {"total_annotations": count, "is_labeled": count >= task.overlap}
        ours_alone = all(annotation.machine for annotation in read.annotations)
        return Standing(
            task=task.id,
            text=read.text,
            updated=task.updated_at.timestamp(),
            annotated=bool(task.annotations),
            drafted=task.id in drafted,
            staged=staged,
            other_predictions=len(task.predictions) > len(staged),
            written=bool(ours),
            account=next((annotation.author for annotation in ours if annotation.machine), None),
            context=read.context,
            overlap=task.overlap,
            answered=any(each.choices and not each.machine for each in read.annotations),
            shared=tuple(each for each in ours if each.machine and len(ours) < count),
            recount=counters if ours_alone and task.total_annotations != count else None,
        )

    def _is_ours(self, found: Provenance | None) -> bool:
        return found is not None and (found.round, found.model_version) == (self.number, self.model_version)


def _drafted(value: bool) -> Json:
    return condition("draft_exists", "equal", "Boolean", value)


def _selection(tasks: Sequence[Standing], conditions: list[Json]) -> Json:
    # Label Studio takes an empty list to mean every task.
    if not tasks:
        raise ValueError("No tasks were selected.")
    selected = {"all": False, "included": [task.task for task in tasks]}
    return {"selectedItems": selected, "filters": {"conjunction": "and", "items": conditions}}
