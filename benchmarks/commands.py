"""How long each command takes on a small project and on a large one, with a real Label Studio and backend.

python -m benchmarks.commands DATA_FOLDER
"""

import shlex
import sys
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from benchmarks.live import fresh_studio, large_set
from ehsaas.files import read_posts
from ehsaas.project.acceptance.offers import free_confidences
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.studio.config import CUE
from tests.harness.backend import Backend
from tests.harness.language_model import StandIn
from tests.harness.made import screen
from tests.harness.studio import RealStudio, choice

SMALL, LARGE = (300, 150), (19_000, 10_000)  # posts, and how many of them are labelled
BATCH, CHECKS = 60, 10

READING = """
status
status --json
queue
lexicon list
explain "bahut gussa aa raha hai"
accept
shares --by day --plot OUT/shares.png
review
team
labels
ask --posts 1000 --dry-run
export --out OUT/posts.csv
export --out OUT/posts.xlsx
export --out OUT/posts.parquet --probabilities --guess
export --out OUT/posts.jsonl --mask --split
export --out OUT/votes.jsonl --votes
train --out OUT/model.ehsaas
doctor
"""
CHANGING = """
queue pin --keyword sarkar
queue hold --field source=rare
queue set --audit-share 0.2
lexicon add tadap --label LABEL
review rule FIRST LABEL
review withdraw FIRST
team tests 0.05
team pilot --posts 10
team end-pilot
team exclude 1 --json
accept keep LABEL --release
accept start --dataset-error 0.1
accept status
accept cancel
"""


def make_project(studio: RealStudio, texts: list[str], labels: list[str], labelled: int) -> int:
    """With dates and sources, a second vote on every fifth post, and a marked word on every fiftieth."""
    names = sorted(set(labels))
    project, _ = studio.manager.create_project(config=screen(names))
    tasks = []
    for at, (text, label) in enumerate(zip(texts, labels, strict=True)):
        cue = {"from_name": CUE, "to_name": "text", "type": "labels"}
        marks = [cue | {"value": {"text": max(text.split(), key=len), "labels": [CUE]}}] * (at % 50 == 0)
        votes = [[choice(label), *marks], [choice(label if at % 4 else names[0])]][: 1 + (at % 5 == 1)]
        day = date(2024, 1, 1) + timedelta(days=at % 90)
        data = {"text": text, "day": str(day), "source": "rare" if at >= len(texts) - 10 else "usual"}
        tasks.append({"data": data, "annotations": [{"result": it} for it in votes if at < labelled]})
    studio.manager.add_tasks(project, tasks)
    return project


def timings(backend: Backend, project: int) -> Iterator[tuple[str, float]]:
    manager, records = backend.studio.manager, backend.records(project)
    label = records.question.labels[0]
    (out := backend.home / f"out-{project}").mkdir(exist_ok=True)
    filled = {"OUT": out, "LABEL": label, "FIRST": records.pool.ids[0]}

    def timed(line: str, **more: object) -> tuple[str, float]:
        typed = line
        for name, value in (filled | more).items():
            typed = typed.replace(name, str(value))
        backend.caught_up(project)
        started = time.perf_counter()
        backend.run(*shlex.split(typed), "--project", project)
        return line.replace("OUT/", ""), time.perf_counter() - started

    # The worker prepares the topics and the proposed words in its own time, and these wait for it.
    backend.run("status", "--json", "--project", project)
    backend.run("lexicon", "list", "--project", project)
    manager.submit(manager.next_task(project), label)
    backend.settle(project)
    yield from map(timed, filter(None, (READING + CHANGING).splitlines()))

    backend.settle(project)
    least = np.sort(np.nan_to_num(free_confidences(backend.records(project))))[-BATCH]
    yield timed(f"accept start --confidence LEAST --checks {CHECKS}", LEAST=least)
    samples = backend.records(project).samples
    for task in samples.drawn_for(Purpose.CHECK):
        [(said,)] = samples[task].said.choices.values()
        manager.submit({"id": task}, said)
    backend.settle(project)
    yield timed("accept apply")
    yield timed("accept undo")


def main(data: Path) -> None:
    emosen = read_posts(data / "emosen" / "pool.jsonl")
    sets = {SMALL: (emosen.texts, emosen.labels), LARGE: large_set(data)}
    with fresh_studio(as_shipped=False) as (studio, folder), StandIn() as language_model:
        backend = Backend(folder / "home", studio, **language_model.environment).start()
        try:
            for (posts, labelled), (texts, labels) in sets.items():
                project = make_project(studio, texts[:posts], labels[:posts], labelled)
                backend.connect(project)
                print(f"{posts:,} posts, {labelled:,} of them labelled")
                for line, seconds in timings(backend, project):
                    print(f"  {line:60}{seconds:6.1f} s", flush=True)
        finally:
            backend.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
