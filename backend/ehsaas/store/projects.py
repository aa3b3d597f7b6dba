"""The projects that this site serves."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Engine, Row, bindparam, delete, select, update

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.store.database import delete_rows, insert_new
from ehsaas.store.policy import Policy
from ehsaas.store.tables import metadata
from ehsaas.store.tables.projects import projects
from ehsaas.studio.config import LabelConfig, Renames, read_config
from ehsaas.studio.messages import ProjectName

# Built once, since every request from Label Studio runs it.
_BY_NAME = select(projects).where(projects.c.name == bindparam("name"))


@dataclass(frozen=True)
class Project:
    name: str  # our key: "<id>.<time of creation>"
    id: int  # Label Studio's
    joined: float
    title: str
    label_config: str | None
    question: str | None  # the main one, fixed from its first answer on
    renames: Renames
    overlap_basis: str | None  # what Label Studio deals out overlaps by; it does so without a word
    gone: bool  # deleted, or not in the configured Label Studio
    backend_title: str | None  # None until we are listed under Settings → Model
    own_sampling: str | None  # what to put back when we stop ordering the queue
    cursor: float | None  # changes up to this time are in the mirror
    accounts: Mapping[str, str]  # user id → email
    head: list[tuple[int, str]]  # each task in the queue, with why it is there
    requests: int
    handled: int
    repair_request: int
    full_request: int
    not_before: float
    failures: int  # rounds that have failed in a row
    last_repair: float
    last_round: float | None
    duration: float | None
    error: str | None
    error_time: float | None
    policy: Policy

    @property
    def config(self) -> LabelConfig:
        if self.label_config is None:
            raise EhsaasError(f"Project {self.id} has not sent its labelling config yet.")
        return self.config_of(self.label_config)

    def config_of(self, xml: str) -> LabelConfig:
        return read_config(xml, self.question, self.renames)

    @property
    def backlog(self) -> int:
        return self.requests - self.handled


def load(db: Engine, name: str) -> Project | None:
    with db.connect() as connection:
        row = connection.execute(_BY_NAME, {"name": name}).first()
    return _project(row) if row else None


def load_all(db: Engine) -> list[Project]:
    """Live projects first, then the latest to have had each id."""
    query = select(projects).order_by(projects.c.gone, projects.c.id, projects.c.joined.desc())
    with db.connect() as connection:
        return [_project(row) for row in connection.execute(query)]


def find(db: Engine, number: int | None) -> Project:
    """The project that a manager means. The number can be left out where there is only one."""
    known = load_all(db)
    if number is None:
        live = [project for project in known if not project.gone] or known
        if len(live) == 1:
            return live[0]
    for project in known:
        if project.id == number:
            return project
    if not known:
        raise EhsaasError("No project is connected yet, or EHSAAS_HOME names another home.", Remedy.START)
    choices = ", ".join(f"{project.id} ({project.title})" for project in known)
    problem = "There are several projects" if number is None else f"Project {number} is not connected"
    raise EhsaasError(f"{problem}. Known projects: {choices}.", Remedy.NAME_PROJECT)


def recognise(db: Engine, name: ProjectName) -> Project | None:
    if name.created is None:
        return next((project for project in load_all(db) if project.id == name.id), None)
    return load(db, str(name))


def register(db: Engine, name: ProjectName) -> Project:
    if project := recognise(db, name):
        return project
    with db.begin() as connection:
        connection.execute(
            insert_new(db, projects), {"name": str(name), "id": name.id, "joined": time.time()}
        )
        return _project(connection.execute(_BY_NAME, {"name": str(name)}).one())


def change(db: Engine, project: Project, **values: Any) -> Project:
    """Store the values that differ, and return the project with them."""
    if values := {key: value for key, value in values.items() if getattr(project, key) != value}:
        with db.begin() as connection:
            connection.execute(update(projects).where(projects.c.name == project.name).values(values))
    return replace(project, **values)


def erase(db: Engine, project: Project) -> None:
    """Every row of the project, in every table."""
    with db.begin() as connection:
        for table in metadata.sorted_tables:
            if "project" in table.c:
                delete_rows(connection, table, project.name)
        connection.execute(delete(projects).where(projects.c.name == project.name))
    if db.name == "sqlite":
        # A deleted row's bytes stay in the file and in its log.
        with db.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _project(row: Row[Any]) -> Project:
    values = row._asdict()
    policy = Policy(**{key: values.pop(key) for key in Policy.model_fields})
    values["head"] = [tuple(place) for place in values["head"]]
    values["renames"] = tuple(map(tuple, values["renames"]))
    return Project(**values, policy=policy)
