"""Reading a project's tasks, and adding to them."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from ehsaas.chunks import chunks
from ehsaas.core import Choices
from ehsaas.studio.client import Studio, StudioError, unless_deleted
from ehsaas.studio.config import LabelConfig
from ehsaas.studio.records import AnnotationJson, Task, TaskJson, read_task
from ehsaas.studio.results import Json, choice_items

PAGE = 1000
IMPORT_SECONDS = 600
IMPORT_CHUNK = 500  # larger imports keep an annotator waiting, on SQLite

# `include` trims the nested annotations too, so their fields are named as well.
_FIELDS = ",".join({**TaskJson.model_fields, **AnnotationJson.model_fields})


@dataclass(frozen=True)
class Counts:
    tasks: int
    annotations: int  # skips aside


@dataclass(frozen=True)
class NewTask:
    data: Mapping[str, Any]
    labels: Sequence[Choices]  # one for each person who has labelled it


def condition(column: str, operator: str, kind: str, value: Any) -> Json:
    return {"filter": f"filter:tasks:{column}", "operator": operator, "type": kind, "value": value}


def changed_since(moment: float) -> Json:
    # Any other spelling of the time gets a 500.
    spelled = datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    return condition("updated_at", "greater", "Datetime", spelled)


def ids_between(low: int, high: int) -> Json:
    return condition("id", "in", "Number", {"min": low, "max": high})


def list_tasks(
    studio: Studio, project: int, conditions: Sequence[Json], query: Json | None = None, **params: Any
) -> Json:
    query = {
        "filters": {"conjunction": "and", "items": conditions},
        "ordering": ["tasks:id"],
        **(query or {}),
    }
    # Without `review`, a project can ask the backend for a suggestion on every task listed.
    fixed = {
        "project": project,
        "query": json.dumps(query, separators=(",", ":")),
        "review": "true",
        "resolve_uri": "false",
    }
    return studio.call("GET", "api/tasks/", **fixed, **params)


def pages(studio: Studio, project: int, conditions: Sequence[Json], **params: Any) -> Iterator[list[Json]]:
    """Pages by id and not by number, since numbered pages shift when a task changes meanwhile."""
    last = 0
    while True:
        rest = [*conditions, condition("id", "greater", "Number", last)]
        reply = list_tasks(studio, project, rest, page_size=PAGE, **params)
        if page := reply["tasks"]:
            yield page
            last = page[-1]["id"]
        if not page or len(page) >= reply["total"]:
            return


def read_tasks(studio: Studio, project: int, config: LabelConfig, *conditions: Json) -> Iterator[list[Task]]:
    for page in pages(studio, project, conditions, fields="all", include=_FIELDS):
        yield [read_task(config, TaskJson.model_validate(task)) for task in page]


def read_data(studio: Studio, project: int) -> Iterator[tuple[int, Json]]:
    for page in pages(studio, project, (), include="id,data"):
        yield from ((task["id"], task["data"]) for task in page)


def time_in_studio(studio: Studio, project: int) -> float:
    """Behind some web servers no answer has a date, and the latest change is the only clock."""
    if not studio.sends_date:
        latest = {"ordering": ["-tasks:updated_at"]}
        for task in list_tasks(studio, project, (), latest, page_size=1, include="id,updated_at")["tasks"]:
            studio.note_time(datetime.fromisoformat(task["updated_at"]).timestamp())
    return studio.clock


def count(studio: Studio, project: int, *conditions: Json) -> Counts:
    reply = list_tasks(studio, project, conditions, page_size=1, include="id")
    return Counts(reply["total"], reply["total_annotations"])


def import_tasks(
    studio: Studio, project: int, config: LabelConfig, tasks: Sequence[NewTask]
) -> Iterator[int]:
    """Import in chunks, yielding the size of each as it lands."""
    for chunk in chunks(tasks, IMPORT_CHUNK):
        # An annotation's own id comes back as `import_id`, which tells it from one made on screen.
        rows = [
            {
                "data": task.data,
                "annotations": [
                    {"id": number, "ground_truth": False, "result": choice_items(config, choices)}
                    for number, choices in enumerate(task.labels, 1)
                ],
            }
            for task in chunk
        ]
        sent = studio.call("POST", f"api/projects/{project}/import", rows, return_task_ids="true")
        reply = _landed(studio, project, sent)
        if reply.get("task_count") != len(chunk):
            raise StudioError(
                f"Label Studio took {reply.get('task_count') or 0} of {len(chunk)} posts. Import again."
            )
        _restore_labels(studio, config, chunk, reply)
        yield len(chunk)


def _restore_labels(studio: Studio, config: LabelConfig, tasks: Sequence[NewTask], reply: Json) -> None:
    """When SQLite is locked, Label Studio repeats the import without its annotations, and answers 201."""
    wanted = sum(len(task.labels) for task in tasks)
    if not wanted or (taken := reply.get("annotation_count", wanted)) == wanted:
        return
    if taken or len(ids := reply.get("task_ids") or ()) != len(tasks):
        raise StudioError(f"Label Studio took {taken or 0} of {wanted} labels. Import again.")
    for number, task in zip(ids, tasks, strict=True):
        for voter, choices in enumerate(task.labels, 1):
            import_label(studio, number, config, choices, voter)


def import_label(studio: Studio, task: int, config: LabelConfig, choices: Choices, number: int) -> None:
    """On a task that is there already."""
    with unless_deleted(), studio.sdk() as sdk:
        sdk.annotations.create(task, result=choice_items(config, choices), import_id=number)


def add_answers(studio: Studio, annotation: int, config: LabelConfig, choices: Choices) -> None:
    """To questions that the annotation leaves open. The rest of it stays."""
    with unless_deleted(), studio.sdk() as sdk:
        kept = [
            it for it in sdk.annotations.get(annotation).result or () if it.get("from_name") not in choices
        ]
        sdk.annotations.update(annotation, result=[*kept, *choice_items(config, choices)])


def update_task(studio: Studio, task: int, **fields: Any) -> None:
    with unless_deleted(), studio.sdk() as sdk:
        sdk.tasks.update(str(task), **fields)


def _landed(studio: Studio, project: int, reply: Json) -> Json:
    """Some editions answer at once, and import in the background."""
    job, deadline = reply.get("import"), time.monotonic() + IMPORT_SECONDS
    while job is not None and reply.get("status") != "completed":
        if reply.get("status") == "failed" or time.monotonic() > deadline:
            raise StudioError(
                f"Label Studio's import {job} did not complete: {reply.get('error') or 'it stalled'}."
            )
        time.sleep(0.5 * ("status" in reply))
        reply = studio.call("GET", f"api/projects/{project}/imports/{job}/")
    return reply
