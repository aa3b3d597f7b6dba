"""Setting a project up in Label Studio."""

import time
from collections.abc import Sequence

from ehsaas.errors import EhsaasError
from ehsaas.service.site import Site
from ehsaas.service.store import projects
from ehsaas.service.store.schedule import Depth, request_round
from ehsaas.studio import project as remote
from ehsaas.studio.client import Studio, StudioError
from ehsaas.studio.config import read_config
from ehsaas.studio.project import StudioProject
from ehsaas.studio.screen import screen_for

_MADE_FOR = "Ehsaas: posts from "
_TITLE_CHARACTERS = 50


def existing_project(studio: Studio, number: int) -> StudioProject:
    try:
        return remote.read_project(studio, number)
    except StudioError as error:
        if error.status != 404:
            raise
    known = ", ".join(f"{each.name.id} ({each.title})" for each in remote.list_projects(studio))
    raise EhsaasError(f"Label Studio at {studio.url} has no project {number}. It has: {known or 'none'}.")


def our_projects(studio: Studio) -> list[StudioProject]:
    return [project for project in remote.list_projects(studio) if project.description.startswith(_MADE_FOR)]


def project_for(studio: Studio, source: str, labels: Sequence[str]) -> StudioProject:
    """The project made for the file named `source`. Its description says so, and outlasts a new title."""
    description = _MADE_FOR + source
    for project in remote.list_projects(studio):
        if project.description == description:
            return project
    screen = screen_for(labels)
    read_config(screen)
    title = f"Emotions: {source}"[:_TITLE_CHARACTERS]
    return remote.create_project(studio, title=title, description=description, label_config=screen)


def connect(site: Site, project: StudioProject, backend_url: str) -> None:
    """List the backend under Settings → Model. Its first round does the rest."""
    read_config(project.label_config)
    backends = remote.list_backends(site.studio, project.name.id)
    ours = next((each for each in backends if each.ours or each.url == backend_url), None)
    if backends and not ours:
        raise EhsaasError(
            f"Project {project.name.id} already has the model {backends[0].title!r}, and Label Studio "
            "asks only one. Delete it under Settings → Model first."
        )
    saved = remote.save_backend(site.studio, project.name.id, ours, backend_url, site.settings.credentials)
    if ours and ours.url != saved.url:
        remote.move_webhook(site.studio, project.name.id, ours.webhook_url, saved.webhook_url)


def wait_for_round(site: Site, name: str, timeout: float) -> projects.Project | None:
    """The project after a round that began after this call, or None if none has ended in time."""
    request_round(site.db, name, Depth.REPAIR)
    asked = projects.load(site.db, name)
    deadline = time.monotonic() + timeout
    while asked and time.monotonic() < deadline:
        project = projects.load(site.db, name) or asked
        if project.handled >= asked.requests:
            return project
        if project.failures > asked.failures + 1:
            raise EhsaasError(project.error)
        time.sleep(0.1)
    return None
