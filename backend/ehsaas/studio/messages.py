"""The requests that Label Studio sends to a backend."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, field_validator

from ehsaas.errors import EhsaasError
from ehsaas.limits import MAX_BATCH_TASKS
from ehsaas.studio.config import LabelConfig
from ehsaas.studio.records import MAX_ID, AnnotationJson, Task, TaskJson, read_task

PROJECT_HEADER = "X-Ehsaas-Project"


@dataclass(frozen=True)
class ProjectName:
    """Ids come round again in a new Label Studio, so the time of creation is part of the name."""

    id: int
    created: int | None = None

    @classmethod
    def parse(cls, name: str) -> Self:
        return cls(*map(int, name.split(".")))

    def __str__(self) -> str:
        return f"{self.id}.{self.created or 0}"


class AskedTask(NamedTuple):
    """A task that wants a suggestion. Either part is None where the task lacks a usable one."""

    task: int | None
    text: str | None
    context: str = ""
    half_done: bool = False  # it has an answer, and waits for another


@dataclass(frozen=True)
class Change:
    """What a webhook's payload claims."""

    tasks: tuple[Task, ...]
    deleted_tasks: tuple[int, ...]
    deleted_annotations: tuple[int, ...]


class Message(BaseModel):
    @classmethod
    def parse(cls, body: Any) -> Self:
        try:
            return cls.model_validate(body)
        except ValidationError as error:
            # Pydantic's own message quotes the input, which can hold a token.
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "the body"
            raise EhsaasError(f"Malformed request: {place}: {first['msg']}.") from None


class _AboutProject(Message):
    model_config = {"coerce_numbers_to_str": True}
    project: str = Field(pattern=r"^[0-9]{1,15}(\.[0-9]{1,15})?$")

    @property
    def name(self) -> ProjectName:
        return ProjectName.parse(self.project)


class SetupMessage(_AboutProject):
    """It also carries a host and a token, which are never read: anyone could have sent them."""

    label_config: str = Field(alias="schema")


class PredictMessage(_AboutProject):
    tasks: list[Any] = Field(max_length=MAX_BATCH_TASKS)
    label_config: str | None = None


class BareWebhookMessage(_AboutProject):
    """A webhook with its payload turned off. The project's name then comes from a header."""

    action: str


class _ProjectJson(BaseModel):
    id: int = Field(ge=0, le=MAX_ID)
    created_at: datetime | None = None
    label_config: str | None = None
    min_annotations_to_start_training: int | None = None


class _LooseAnnotation(AnnotationJson):
    task: int | None = None


class WebhookMessage(Message):
    action: str
    project: _ProjectJson
    # Bulk events put lists under the singular names.
    task: list[TaskJson] = []
    annotation: list[_LooseAnnotation] = []
    tasks: list[TaskJson] = []
    annotations: list[AnnotationJson] = []

    @field_validator("task", "annotation", mode="before")
    @classmethod
    def _as_list(cls, value: Any) -> Any:
        return value if isinstance(value, list) else [value]

    @property
    def name(self) -> ProjectName:
        created = self.project.created_at
        return ProjectName(self.project.id, int(created.timestamp()) if created else None)

    def change(self, config: LabelConfig) -> Change:
        if self.action == "TASKS_DELETED":
            return Change((), tuple(task.id for task in self.tasks), ())
        if self.action == "ANNOTATIONS_DELETED":
            return Change((), (), tuple(annotation.id for annotation in self.annotations))
        tasks = {task.id: task for task in self.tasks + self.task}
        for annotation in self.annotation:
            owner = self.task[0].id if annotation.task is None and self.task else annotation.task
            if owner in tasks:
                tasks[owner].annotations.append(annotation)
        return Change(tuple(read_task(config, task) for task in tasks.values()), (), ())


def read_webhook(body: Any, project_header: str | None) -> WebhookMessage | BareWebhookMessage:
    if project_header and isinstance(body, dict) and "project" not in body:
        return BareWebhookMessage.parse({**body, "project": project_header})
    return WebhookMessage.parse(body)


def read_asked_task(config: LabelConfig, task: Any) -> AskedTask:
    if not isinstance(task, dict):
        return AskedTask(None, None)
    number = task.get("id")
    return AskedTask(
        number if isinstance(number, int) and 0 <= number <= MAX_ID else None,
        config.text_of(task.get("data")),
        config.context_of(task.get("data")),
        half_done=bool(task.get("total_annotations")) and task.get("is_labeled") is False,
    )
