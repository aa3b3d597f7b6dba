"""Adding a file's posts to a project, once."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ehsaas.errors import EhsaasError
from ehsaas.files import Posts
from ehsaas.studio.client import Studio
from ehsaas.studio.config import LabelConfig, read_config
from ehsaas.studio.project import StudioProject
from ehsaas.studio.tasks import NewTask, import_tasks, read_data

# Label Studio's exports overwrite a data field called `id` with the task's own.
POST_ID = "post_id"

# Browsers round larger whole numbers.
_LARGEST_EXACT = 2**53


@dataclass(frozen=True)
class Imported:
    added: int
    labelled: int
    already_there: int
    empty: int


def import_posts(
    studio: Studio, project: StudioProject, posts: Posts, progress: Callable[[int, int], None]
) -> Imported:
    """Add the posts that the project lacks. A post that the file holds twice is there twice, and no more."""
    config = read_config(project.label_config)
    if unknown := sorted(set(filter(None, posts.labels)) - set(config.labels)):
        raise EhsaasError(
            f"The file has labels that project {project.name.id} lacks: {', '.join(unknown)}. "
            f"Its labels are {', '.join(config.labels)}."
        )
    tasks = [
        NewTask(_data(config, posts, place), posts.labels[place])
        for place, text in enumerate(posts.texts)
        if text.strip()
    ]
    present = Counter(_identity(config, data) for data in read_data(studio, project.name.id))
    new = []
    for task in tasks:
        post_id, text = _identity(config, task.data)
        # A task that came in some other way has no id of ours, and is known by its text.
        twin = next((key for key in ((post_id, text), (None, text)) if present[key]), None)
        if twin:
            present[twin] -= 1
        else:
            new.append(task)
    added = 0
    for count in import_tasks(studio, project.name.id, config, new):
        added += count
        progress(added, len(new))
    labelled = sum(task.label is not None for task in new)
    return Imported(added, labelled, already_there=len(tasks) - added, empty=len(posts) - len(tasks))


def _data(config: LabelConfig, posts: Posts, place: int) -> dict[str, Any]:
    taken = (posts.text_column, posts.label_column, posts.id_column)
    data = {name: _exact(value) for name, value in posts.rows[place].items() if name not in taken}
    if posts.ids and posts.ids[place]:
        data.setdefault(POST_ID, posts.ids[place])
    top, *inner = config.field.split(".")
    if top in data:
        data[f"{top}_in_file"] = data.pop(top)
    text: Any = posts.texts[place]
    for step in reversed(inner):
        text = {step: text}
    return {top: text, **data}


def _exact(value: Any) -> Any:
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_EXACT else value


def _identity(config: LabelConfig, data: Mapping[str, Any]) -> tuple[str | None, str | None]:
    return str(data[POST_ID]) if POST_ID in data else None, config.text_of(data)
