"""The facts that take seconds. They are kept on disk, and a server has a short-lived process make them.

That process keeps the work, and its memory, out of the one that answers annotators.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from ehsaas.service.children import exit_with_parent
from ehsaas.service.finish.rounds import load_rounds
from ehsaas.service.loop.queue_rules import load_rules
from ehsaas.service.private_files import write_private
from ehsaas.service.report.contents import Contents, contents
from ehsaas.service.report.outlook import Outlook, outlook
from ehsaas.service.report.records import Records
from ehsaas.service.site import Site
from ehsaas.service.store import projects
from ehsaas.service.store.mirror import count_annotations
from ehsaas.studio.records import MAX_ID

log = logging.getLogger(__name__)

# While people label, every round outdates the facts. They are made again at most this often.
REST_SECONDS = 60
REST_WITHOUT_A_MODEL_SECONDS = 5

T = TypeVar("T")


class Prepared(BaseModel, Generic[T]):
    value: T
    made: float
    decisions: str  # the manager's, whose effect should show at once
    labelling: str  # how far the model and the labels had come


@dataclass(frozen=True)
class Part(Generic[T]):
    name: str
    stored_as: type[Prepared[T]]
    compute: Callable[[Records], T]

    def stored(self, records: Records) -> Prepared[T] | None:
        try:
            return self.stored_as.model_validate_json(self._path(records).read_bytes())
        except (OSError, ValidationError):
            return None

    def prepare(self, records: Records, *, must_store: bool = True) -> T:
        decisions, labelling = _basis(records)
        value = self.compute(records)
        prepared = self.stored_as(value=value, made=time.time(), decisions=decisions, labelling=labelling)
        try:
            write_private(self._path(records), prepared.model_dump_json().encode())
        except OSError:
            if must_store:
                raise
        return value

    def current(self, records: Records) -> T:
        """For a caller that can wait."""
        stored = self.stored(records)
        if stored and (stored.decisions, stored.labelling) == _basis(records):
            return stored.value
        return self.prepare(records, must_store=False)

    def _path(self, records: Records) -> Path:
        return records.site.cache(records.project.name).folder / f"{self.name}.json"


OUTLOOK = Part("outlook", Prepared[Outlook], outlook)
CONTENTS = Part("contents", Prepared[Contents], contents)


@dataclass(frozen=True)
class Latest(Generic[T]):
    value: T | None
    made: float | None
    preparing: bool
    failed: bool


class Preparer:
    """Never waits: it gives what is stored, and has newer facts made, one part at a time."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._one_at_a_time = threading.Lock()
        self._starting = threading.Lock()
        self._running: set[tuple[str, str]] = set()
        self._failures: dict[tuple[str, str], float] = {}

    def latest(self, part: Part[T], records: Records) -> Latest[T]:
        job = records.project.name, part.name
        with self._starting:
            running = job in self._running  # read first, or a job that has just ended would start again
            stored = part.stored(records)
            failed = time.time() - self._failures.get(job, 0) < REST_SECONDS
            due = _is_due(stored, records)
            if due and not (running or failed):
                self._running.add(job)
                threading.Thread(target=self._run, args=[job], daemon=True).start()
        value, made = (stored.value, stored.made) if stored else (None, None)
        return Latest(value, made, preparing=due and not failed, failed=due and failed)

    def _run(self, job: tuple[str, str]) -> None:
        command = [sys.executable, "-P", "-m", __name__, *job]
        threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        variables = {**os.environ, **threads, "EHSAAS_HOME": str(self._site.settings.folder)}
        status = None
        try:
            with (
                self._one_at_a_time,
                subprocess.Popen(command, stdin=subprocess.PIPE, env=variables) as child,
            ):
                status = child.wait()
        finally:
            if status != 0:
                log.error("The dashboard's %s could not be prepared (status %s).", job[1], status)
                self._failures[job] = time.time()
            self._running.discard(job)


def _is_due(stored: Prepared[Any] | None, records: Records) -> bool:
    if stored is None:
        return True
    decisions, labelling = _basis(records)
    rested = time.time() - stored.made > (REST_SECONDS if stored.labelling else REST_WITHOUT_A_MODEL_SECONDS)
    return stored.decisions != decisions or (stored.labelling != labelling and rested)


def _basis(records: Records) -> tuple[str, str]:
    db, name = records.site.db, records.project.name
    rules = [rule.id for rule in load_rules(db, name)]
    rounds = [str(each.state) for each in load_rounds(db, name)]
    # Machine labels leave the model as it is.
    annotations = count_annotations(db, name, 0, MAX_ID)
    labelling = f"{records.snapshot.version} {annotations}" if records.snapshot else ""
    return repr((rules, rounds, records.labels)), labelling


if __name__ == "__main__":
    exit_with_parent()
    os.nice(10)
    _site = Site.open()
    if _project := projects.load(_site.db, sys.argv[1]):
        {part.name: part for part in (OUTLOOK, CONTENTS)}[sys.argv[2]].prepare(Records(_site, _project))
