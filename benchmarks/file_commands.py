"""Each command on files, and each format, with few posts and with many. No speed was tuned on these posts.

python -m benchmarks.file_commands DATA_FOLDER [--sizes 300 --sizes 30000]
"""

import random
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from benchmarks.labelling import command, made_posts
from ehsaas.files import read_posts, write_rows

LABELLED, SIMULATED = 1000, 10_000


def rows_of(data: Path, size: int) -> list[dict[str, Any]]:
    """Sitcom lines, English tweets and Devanagari sentences, in random order. Nothing is scored."""
    files = [read_posts(data / name / "pool.jsonl") for name in ("masac", "english", "hindi")]
    real = [pair for posts in files for pair in zip(posts.texts, posts.labels, strict=True)]
    draw = random.Random(0)
    draw.shuffle(real)
    made = ((text, draw.choice(real)[1]) for text in made_posts([text for text, _ in real]))
    return [{"text": text, "label": label} for text, label in islice(chain(real, made), size)]


def lines(path: Path, each: Iterator[str]) -> Path:
    path.write_text("".join(each), encoding="utf-8")
    return path


def measure(folder: Path, rows: list[dict[str, Any]]) -> None:
    def file(name: str, some: list[dict[str, Any]]) -> Path:
        write_rows(folder / name, some)
        return folder / name

    def run(name: str, *arguments: object, out: str = ".csv") -> None:
        path = folder / f"{len(list(folder.iterdir()))}{out}"
        command(f"  {name}", *arguments, "--out", path)

    known = min(LABELLED, len(rows) // 3)
    some = rows[:known] + [row | {"label": None} for row in rows[known:]]
    posts, model = file("posts.csv", some), folder / "model"
    run("label", "label", posts)
    run("label --probabilities", "label", posts, "--probabilities")
    ticked = [row | {"label": row["label"] and [row["label"]]} for row in some]
    run("label --multi-label", "label", file("ticked.jsonl", ticked), "--multi-label", out=".jsonl")
    asked = [mine | {"llm": row["label"]} for mine, row in zip(some, rows, strict=True)]
    run("label --opinion", "label", file("asked.csv", asked), "--opinion", "llm")
    whole = file("whole.csv", rows[:SIMULATED])
    run("simulate --dataset-error, up to 10,000", "simulate", whole, "--dataset-error", 0.1)
    command("  train", "train", posts, "--out", model)

    texts = [" ".join(row["text"].split()) for row in rows]
    chat = (f"14/08/23, 9:02 pm - User {place % 9}: {text}\n" for place, text in enumerate(texts))
    tagged = (f"meta\t{at}\n" + "\tHin\n".join([*text.split(), "\n"]) for at, text in enumerate(texts))
    for name, path in (
        ("WhatsApp", lines(folder / "chat.txt", chat)),
        ("CoNLL", lines(folder / "a.conll", tagged)),
    ):
        run(f"label --from-model, {name}", "label", path, "--from-model", model)
    for kind in ".csv", ".jsonl", ".parquet", ".xlsx":
        new = file(f"new{kind}", [{"text": text} for text in texts])
        run(f"label --from-model, {kind}", "label", new, "--from-model", model, "--probabilities", out=kind)


def main(data: Path, sizes: list[int] | None = None) -> None:
    for size in sizes or (300, 30_000):
        print(f"{size:,} posts")
        with TemporaryDirectory() as folder:
            measure(Path(folder), rows_of(data, size))


if __name__ == "__main__":
    typer.run(main)
