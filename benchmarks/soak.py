"""Five scripted annotators on 19,000 tasks, with the backend and without it.

python -m benchmarks.soak DATA_FOLDER
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import typer

from benchmarks.live import fresh_studio, large_project, large_set, megabytes
from tests.harness.backend import Backend
from tests.harness.checks import exported_labels, mirrored_labels
from tests.harness.studio import Person

ANNOTATORS = 5
STAGES = 5


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # from pressing Submit to seeing the next task
    failed: int = 0
    no_task: int = 0
    no_prediction: int = 0


def work(people: list[Person], project: int, truth: dict[str, str], submits: int, pause: float) -> Tally:
    tally = Tally()

    def annotate(seed: int) -> None:
        person, thinking = people[seed], random.Random(seed)
        task = person.next_task(project)
        for _ in range(submits // len(people)):
            time.sleep(thinking.uniform(0.5, 1.5) * pause)
            started = time.perf_counter()
            try:
                if task:
                    tally.no_prediction += not task["predictions"]
                    person.submit(task, truth[task["data"]["text"]])
            except AssertionError:
                tally.failed += 1
            task = person.next_task(project)
            tally.no_task += task is None
            tally.waits.append(time.perf_counter() - started)

    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(annotate, range(len(people))))
    return tally


def main(data: Path, submits: int = 2000, pause: float = 2.0) -> None:
    """PAUSE is an annotator's mean time on a post, in seconds."""
    texts, labels = large_set(data)
    truth = dict(zip(texts, labels, strict=True))
    with fresh_studio() as (studio, folder), Backend(folder / "home", studio) as backend:
        people = [studio.invite() for _ in range(ANNOTATORS)]
        alone, helped = (large_project(studio, texts, labels, labelled=0) for _ in range(2))
        backend.connect(helped)
        waits: dict[int, list[float]] = {alone: [], helped: []}
        print("submits  wait  wait alone  failed  no task  no prediction  memory MB  models MB  queue rows")
        # The two take turns, so that a noisy machine slows both alike.
        for stage in range(1, STAGES + 1):
            without = work(people, alone, truth, submits // STAGES // 10, pause)
            tally = work(people, helped, truth, submits // STAGES, pause)
            backend.settle(helped)
            waits[alone] += without.waits
            waits[helped] += tally.waits
            disk = sum(path.stat().st_size for path in backend.site.settings.models.glob("*/*")) / 2**20
            print(
                f"{submits * stage // STAGES:7}  {np.mean(tally.waits):4.2f}  "
                f"{np.mean(without.waits):10.2f}  "
                f"{tally.failed:6}  {tally.no_task:7}  {tally.no_prediction:13}  {megabytes(backend):9.0f}  "
                f"{disk:9.0f}  {len(studio.manager.queue_rows(helped)):10}",
                flush=True,
            )
        for name, statistic in ("mean", np.mean), ("median", np.median), ("longest", np.max):
            ours, theirs = statistic(waits[helped]), statistic(waits[alone])
            print(f"{name} wait: {ours:.2f} s; with no backend {theirs:.2f} s; ratio {ours / theirs:.2f}")
        same = mirrored_labels(backend, helped) == exported_labels(studio.manager, helped)
        print(f"the mirror equals Label Studio's export: {same}")


if __name__ == "__main__":
    typer.run(main)
