"""One round of one project: read, learn, publish, order."""

import gc
import logging

from ehsaas.project.acceptance.checks import count_checks
from ehsaas.project.acceptance.target import pursue_target
from ehsaas.project.labels.first_answers import keep_first_answers
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.scheme import fix_main_question
from ehsaas.project.labels.sync import look_up, read_changes
from ehsaas.store import projects
from ehsaas.store.memory import release_memory
from ehsaas.store.projects import Project
from ehsaas.store.schedule import Depth
from ehsaas.store.site import Site
from ehsaas.worker.people_first import put_people_first
from ehsaas.worker.studio_settings import adjust_settings
from ehsaas.worker.training import Trainer
from ehsaas.worker.update_queue import update_queue

log = logging.getLogger(__name__)


def run_round(site: Site, project: Project, trainer: Trainer, depth: Depth) -> bool:
    """Returns whether it has left work for another round, as it does when labels come fast."""
    if (records := _read(site, project, depth)) is None:
        return False
    if depth >= Depth.FULL:  # what reading every task has left would add to the refit's peak
        gc.collect()
        release_memory()
    learn_and_publish(records, trainer, full=depth >= Depth.FULL)
    unfinished = _order(records)
    trainer.prepare_reports(records)
    return unfinished


def learn_and_publish(records: Records, trainer: Trainer, *, full: bool = False) -> None:
    fix_main_question(records)
    keep_first_answers(records)
    count_checks(records)
    if model := trainer.learn(records, full=full):
        trainer.publish(records, model)


def _read(site: Site, project: Project, depth: Depth) -> Records | None:
    """None where there is nothing to work on. With no token, webhooks have filled the mirror already."""
    if site.settings.has_token:
        if (found := look_up(site, project)) is None:
            _let_go(site, project)
            return None
        project = adjust_settings(site, project, found, depth)
        if project.backend_title is None and not (project.backlog and project.label_config):
            return None
        project = read_changes(site, project, found, depth)
    return Records(site, project) if project.label_config else None


def _order(records: Records) -> bool:
    if not records.site.settings.has_token or records.project.backend_title is None:
        return False
    pursue_target(records)
    unfinished = update_queue(records, records.project.backend_title)
    put_people_first(records)
    return unfinished


def _let_go(site: Site, project: Project) -> None:
    """The mirror and the manager's settings stay, in case the project comes back."""
    if not project.gone:
        url = site.settings.studio_url
        log.warning("Project %d is not in the Label Studio at %s. Its rounds stop.", project.id, url)
    projects.change(site.db, project, gone=True, backend_title=None)
    site.cache(project.name).clear()
