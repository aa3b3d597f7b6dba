"""Five scripted annotators on 19,000 tasks, with the backend and without it.

python -m benchmarks.soak DATA_FOLDER [--postgresql]
"""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread

import numpy as np
import typer

from benchmarks.live import fresh_postgresql, fresh_studio, large_project, large_set, megabytes, processes
from tests.harness.backend import Backend
from tests.harness.checks import exported_labels, mirrored_labels
from tests.harness.studio import Person

ANNOTATORS = 5
TURN = 100  # submits; the two projects take turns, so that a noisy machine slows both alike
TURNS_PER_LINE = 4


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # from pressing Submit to seeing the next task
    failed: int = 0
    no_task: int = 0
    no_prediction: int = 0

    def work(
        self, people: list[Person], project: int, truth: dict[str, str], submits: int, pause: float
    ) -> None:
        first_seed = len(self.waits)

        def annotate(number: int) -> None:
            person, thinking = people[number], random.Random(first_seed + number)
            task = person.next_task(project)
            for _ in range(submits // len(people)):
                time.sleep(thinking.uniform(0.5, 1.5) * pause)
                started = time.perf_counter()
                try:
                    if task:
                        self.no_prediction += not task["predictions"]
                        person.submit(task, truth[task["data"]["text"]])
                except AssertionError:
                    self.failed += 1
                task = person.next_task(project)
                self.no_task += task is None
                self.waits.append(time.perf_counter() - started)

        with ThreadPoolExecutor(len(people)) as threads:
            list(threads.map(annotate, range(len(people))))


@contextmanager
def suspended(backend: Backend) -> Iterator[None]:
    """Its timer would otherwise call Label Studio during the other project's turn."""
    running = processes(backend)
    for process in running:
        process.suspend()
    try:
        yield
    finally:
        for process in running:
            process.resume()


@contextmanager
def noting_lags(backend: Backend, project: int, lags: list[float]) -> Iterator[None]:
    """For each request for a round, the seconds until a round that covers it has ended."""
    over = Event()

    def watch() -> None:
        seen, waiting = backend.project(project).requests, dict[int, float]()
        while not over.wait(0.1):
            now = backend.project(project)
            waiting |= dict.fromkeys(range(seen + 1, now.requests + 1), time.time())
            seen = now.requests
            lags.extend(time.time() - waiting.pop(each) for each in list(waiting) if each <= now.handled)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()


def main(
    data: Path, submits: int = 2000, pause: float = 2.0, as_shipped: bool = False, postgresql: bool = False
) -> None:
    """PAUSE is an annotator's mean time on a post, in seconds.

    Label Studio runs as under `ehsaas start`, or with AS_SHIPPED as under its own command.
    With POSTGRESQL it runs as under Compose: by its own command, and sharing a PostgreSQL with Ehsaas.
    """
    texts, labels = large_set(data)
    truth = dict(zip(texts, labels, strict=True))
    with (
        fresh_postgresql() if postgresql else nullcontext(({}, {})) as (for_studio, for_us),
        fresh_studio(as_shipped=as_shipped or postgresql, **for_studio) as (studio, folder),
        Backend(folder / "home", studio, **for_us) as backend,
    ):
        people = [studio.invite() for _ in range(ANNOTATORS)]
        plain, project = (large_project(studio, texts, labels, labelled=0) for _ in range(2))
        backend.connect(project)
        alone, helped, lags = Tally(), Tally(), list[float]()
        print("submits  wait  wait alone  failed  no task  no prediction  memory MB  models MB  queue rows")
        for turn in range(1, submits // TURN + 1):
            with suspended(backend):
                alone.work(people, plain, truth, TURN // 2, pause)
            with noting_lags(backend, project, lags):
                helped.work(people, project, truth, TURN, pause)
                backend.settle(project)
            if backend.process.poll() is not None:
                raise SystemExit(f"The backend ended with status {backend.process.returncode}.")
            if turn % TURNS_PER_LINE == 0:
                latest = TURN * TURNS_PER_LINE
                ours, theirs = np.mean(helped.waits[-latest:]), np.mean(alone.waits[-latest // 2 :])
                disk = sum(path.stat().st_size for path in backend.site.settings.models.glob("*/*")) / 2**20
                print(
                    f"{turn * TURN:7} {ours:5.3f}  {theirs:10.3f}  {helped.failed:6}  {helped.no_task:7}  "
                    f"{helped.no_prediction:13}  {megabytes(backend):9.0f}  {disk:9.0f}  "
                    f"{len(studio.manager.queue_rows(project)):10}",
                    flush=True,
                )
        for name, statistic in ("mean", np.mean), ("median", np.median), ("longest", np.max):
            ours, theirs = statistic(helped.waits), statistic(alone.waits)
            print(f"{name} wait: {ours:.3f} s; with no backend {theirs:.3f} s; ratio {ours / theirs:.2f}")
        print(f"submit to new order: median {np.median(lags):.1f} s, 95% {np.quantile(lags, 0.95):.1f} s")
        same = mirrored_labels(backend, project) == exported_labels(studio.manager, project)
        print(f"the mirror equals Label Studio's export: {same}")


if __name__ == "__main__":
    typer.run(main)
