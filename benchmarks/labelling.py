"""The speed of `Classifier`, `label` and `label --from-model`, and the size of a saved model.

python -m benchmarks.labelling DATA_FOLDER [--most 1000000]
"""

import json
import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import typer

from benchmarks.baseline import fit_baseline
from benchmarks.live import large_set
from ehsaas import Classifier
from tests.harness.backend import COMMAND

NEW_WORD = 0.02  # of a made post's words, so that no cache ever holds them all


def made_posts(texts: list[str]) -> Iterator[str]:
    """Each joins the halves of two real posts, with a letter changed here and there."""
    draw = random.Random(0)

    def mistyped(word: str) -> str:
        place = draw.randrange(len(word))
        return word[:place] + draw.choice("abcdefghijklmnoprstuvy") + word[place + 1 :]

    while True:
        head, tail = draw.choice(texts).split(), draw.choice(texts).split()
        words = head[: len(head) // 2] + tail[len(tail) // 2 :]
        yield " ".join(mistyped(word) if draw.random() < NEW_WORD else word for word in words)


def written(path: Path, texts: Iterator[str] | list[str], labels: list[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for place, text in enumerate(texts):
            file.write(
                json.dumps({"text": text, "label": labels[place] if place < len(labels) else None}) + "\n"
            )
    return path


def command(name: str, *arguments: object) -> None:
    started, before, most = time.perf_counter(), os.times(), 0
    with subprocess.Popen(
        [COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(run.pid)
                most = max(
                    most, sum(it.memory_info().rss for it in (parent, *parent.children(recursive=True)))
                )
            time.sleep(0.05)
        assert not run.returncode, run.stdout.read()
    wall, after = time.perf_counter() - started, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{name:46}{cpu:8.1f} CPU s{wall:8.1f} s{most / 2**20:7.0f} MB", flush=True)


def milliseconds(predict: Callable[[list[str]], object], texts: list[str]) -> float:
    started = time.perf_counter()
    predict(texts)
    return 1000 * (time.perf_counter() - started)


def new_posts(model: Path, texts: list[str], labels: list[str]) -> None:
    """The model was trained in another process, so this one has cached only the words of earlier batches."""
    ours, theirs = Classifier.load(model), fit_baseline(texts[:5000], labels[:5000])
    batches = [texts[start : start + 1000] for start in range(5000, len(texts), 1000)]
    for name, some in ("first 3", batches[:3]), ("next 11", batches[3:]), ("3 seen before", batches[:3]):
        pairs = [
            (milliseconds(ours.predict_proba, each), milliseconds(theirs.predict_proba, each))
            for each in some
        ]
        own, other = map(median, zip(*pairs, strict=True))
        print(f"Classifier, 1,000 posts, {name:21}{own:8.0f} ms, baseline {other:.0f}")


def main(data: Path, most: int = 1_000_000) -> None:
    texts, labels = large_set(data)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for size, known in (30, 0), (30, 10), (50_000, 500):
            posts = [*texts, *islice(made_posts(texts), max(size - len(texts), 0))][:size]
            file = written(folder / "posts.jsonl", posts, labels[:known])
            out = folder / f"{size}-{known}.csv"
            command(f"label, {size:,} posts, {known} labelled", "label", file, "--out", out)
        for size, known in (len(texts), 10_000), (5000, 5000):
            file, model = written(folder / "posts.jsonl", texts[:size], labels[:known]), folder / "model"
            command(f"train, {size:,} posts, {known:,} labelled", "train", file, "--out", model)
            print(f"  the file has {model.stat().st_size / 1e6:.1f} MB")
        new_posts(model, texts, labels)
        for size in 30, most // 10, most:
            file = written(folder / "new.jsonl", islice(made_posts(texts), size), [])
            arguments = "label", file, "--from-model", model, "--out", folder / f"{size}.csv"
            command(f"label --from-model, {size:,} posts", *arguments)


if __name__ == "__main__":
    typer.run(main)
