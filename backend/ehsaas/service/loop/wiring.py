"""Keeping a project's settings in Label Studio as the loop needs them."""

import logging
from typing import Any

from ehsaas.service.site import WEBHOOK_HEADER, Site
from ehsaas.service.store import projects
from ehsaas.service.store.projects import Project
from ehsaas.service.store.schedule import Depth
from ehsaas.studio import project as remote
from ehsaas.studio.client import StudioError
from ehsaas.studio.config import read_config
from ehsaas.studio.messages import PROJECT_HEADER
from ehsaas.studio.project import UNCERTAINTY_SAMPLING, Backend, StudioProject

log = logging.getLogger(__name__)


def look_up(site: Site, project: Project) -> StudioProject | None:
    """None if the project is deleted, or its id now belongs to another."""
    try:
        found = remote.read_project(site.studio, project.id)
    except StudioError as error:
        if error.status != 404:
            raise
        remote.list_accounts(site.studio)  # a server that is not Label Studio says 404 to this too
        return None
    return found if str(found.name) == project.name else None


def wire(site: Site, project: Project, found: StudioProject, depth: Depth) -> Project:
    read_config(found.label_config)  # change nothing in a project that we cannot serve
    if found.label_config != project.label_config:
        # Every annotation may now read differently.
        project = projects.change(site.db, project, label_config=found.label_config, cursor=None)
    project = projects.change(site.db, project, title=found.title, gone=False)
    if depth < Depth.REPAIR and found.model_version == project.backend_title:
        return project

    backend = next((each for each in remote.list_backends(site.studio, project.id) if each.ours), None)
    if backend:
        _set_webhook(site, project, backend)  # first, since changing the project fires it
    project = _set_project(site, project, found, backend)
    if backend is None:
        return projects.change(site.db, project, backend_title=None)
    if backend.title != project.backend_title:
        remote.save_queue_tab(site.studio, project.id, backend.title)
        log.info("Project %d: added the tab %r.", project.id, remote.QUEUE_TAB)
    accounts = {str(user): email for user, email in remote.list_accounts(site.studio).items()}
    return projects.change(site.db, project, backend_title=backend.title, accounts=accounts)


def _set_project(site: Site, project: Project, found: StudioProject, backend: Backend | None) -> Project:
    ordering = backend is not None and project.policy.ordering
    changes: dict[str, tuple[Any, Any]] = {}
    if ordering and found.sampling != UNCERTAINTY_SAMPLING:
        # Noted before it is changed, so that a crash cannot lose it.
        project = projects.change(site.db, project, own_sampling=found.sampling)
        changes["sampling"] = found.sampling, UNCERTAINTY_SAMPLING
    if not ordering and project.own_sampling and found.sampling == UNCERTAINTY_SAMPLING:
        changes["sampling"] = found.sampling, project.own_sampling
    if backend and found.model_version != backend.title:
        changes["model_version"] = found.model_version, backend.title
    if backend and project.backend_title is None and not found.shows_predictions:
        changes["show_collab_predictions"] = False, True
    if changes:
        remote.change_project(site.studio, project.id, {name: new for name, (_, new) in changes.items()})
    for name, (old, new) in changes.items():
        log.info("Project %d: changed the setting %s from %r to %r.", project.id, name, old, new)
    return project if ordering else projects.change(site.db, project, own_sampling=None)


def _set_webhook(site: Site, project: Project, backend: Backend) -> None:
    hook = remote.find_webhook(site.studio, project.id, backend.webhook_url)
    # Label Studio sends the backend's password with every call but a webhook.
    ours = {WEBHOOK_HEADER: site.webhook_secret, PROJECT_HEADER: project.name}
    headers = {**(hook.headers if hook else {}), **ours}
    if hook and hook.sends_all_events and hook.headers == headers:
        return
    try:
        remote.save_webhook(site.studio, project.id, hook, backend.webhook_url, headers)
    except StudioError as error:
        if error.status not in (400, 403):
            raise
        # The timer still brings every label in, only later.
        log.warning("Project %d has no webhook. %s %s", project.id, error, remote.WEBHOOK_NEEDS)
        return
    log.info("Project %d: set the webhook to send every event, with our headers and no payload.", project.id)
