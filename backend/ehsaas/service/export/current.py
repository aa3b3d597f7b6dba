"""Reading a project as Label Studio has it now, whether or not a backend is running."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import Timeout

from ehsaas.service.loop.sync import sync
from ehsaas.service.loop.wiring import look_up
from ehsaas.service.site import Site
from ehsaas.service.store import projects
from ehsaas.service.store.projects import Project
from ehsaas.service.store.schedule import Depth
from ehsaas.studio.client import StudioError
from ehsaas.studio.project import list_accounts

LONGEST_WAIT_SECONDS = 300


@contextmanager
def up_to_date(site: Site, project: Project) -> Iterator[tuple[Project, str]]:
    """The project, and a warning if its mirror may be behind. No round changes the mirror meanwhile."""
    lock = site.round_lock(project.name)
    try:
        lock.acquire(timeout=LONGEST_WAIT_SECONDS)
    except Timeout:
        yield project, _behind(project, f"A round has held the project for {LONGEST_WAIT_SECONDS} seconds.")
        return
    try:
        yield _catch_up(site, projects.load(site.db, project.name) or project)
    finally:
        lock.release()


def _catch_up(site: Site, project: Project) -> tuple[Project, str]:
    if not site.settings.has_token:
        return project, _behind(project, "LABEL_STUDIO_API_KEY is not set, so Label Studio cannot be read.")
    try:
        found = look_up(site, project)
        if found is None:
            return project, _behind(project, f"Project {project.id} is no longer in Label Studio.")
        if found.label_config != project.label_config:
            project = projects.change(site.db, project, label_config=found.label_config, cursor=None)
        accounts = {str(user): email for user, email in list_accounts(site.studio).items()}
        project = projects.change(site.db, project, title=found.title, accounts=accounts)
        return sync(site, project, Depth.REPAIR), ""
    except StudioError as error:
        return project, _behind(project, str(error))


def _behind(project: Project, cause: str) -> str:
    seen = project.cursor or project.last_round
    when = time.strftime(", from %Y-%m-%d %H:%M UTC", time.gmtime(seen)) if seen else ""
    return f"{cause} This is Ehsaas's own copy{when}, and later changes are missing."
