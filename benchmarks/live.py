"""A real Label Studio with a large project, for the benchmarks that need one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ehsaas.files import read_posts
from tests.harness.backend import Backend
from tests.harness.compose import Compose
from tests.harness.made import screen
from tests.harness.studio import RealStudio, choice

POSTS = 19_000


def large_set(data: Path) -> tuple[list[str], list[str]]:
    """Texts and labels. Nothing is scored here, so the test split only serves to make up the number."""
    files = [read_posts(data / "sentimix" / name) for name in ("pool.jsonl", "test.jsonl")]
    texts = [text for posts in files for text in posts.texts]
    labels = [label or "" for posts in files for label in posts.labels]
    return texts[:POSTS], labels[:POSTS]


@contextmanager
def fresh_postgresql() -> Iterator[tuple[dict[str, str], dict[str, str]]]:
    """A server on loopback. Yields the settings that Compose gives Label Studio and Ehsaas for it."""
    with TemporaryDirectory() as folder:
        compose = Compose(Path(folder))
        try:
            compose.start_postgres()
            theirs = compose.variables("label-studio")
            yield (
                {name: theirs[name] for name in theirs if name.startswith(("DJANGO_DB", "POSTGRE_"))},
                {"DATABASE_URL": compose.variables("backend")["DATABASE_URL"]},
            )
        finally:
            compose.stop()


@contextmanager
def fresh_studio(*, as_shipped: bool = True, **settings: str) -> Iterator[tuple[RealStudio, Path]]:
    with (
        TemporaryDirectory() as folder,
        RealStudio(Path(folder, "label-studio"), as_shipped=as_shipped, **settings) as studio,
    ):
        yield studio, Path(folder)


def large_project(studio: RealStudio, texts: list[str], labels: list[str], labelled: int) -> int:
    project, _ = studio.manager.create_project(config=screen(sorted(set(labels))))
    tasks = [
        {"data": {"text": text}, "annotations": [{"result": [choice(label)]}] if place < labelled else []}
        for place, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]
    studio.manager.add_tasks(project, tasks)
    return project


def processes(backend: Backend) -> list[psutil.Process]:
    """The server and its worker."""
    server = psutil.Process(backend.process.pid)
    return [server, *server.children()]


def megabytes(backend: Backend) -> float:
    return sum(process.memory_info().rss for process in processes(backend)) / 2**20
