"""Print `ehsaas compare`'s table over several labelled sets, as Markdown.

python -m benchmarks.compare DATA [SET ...] [--models default,cnn] [--imbalance none,weights] [--final]

DATA holds a folder for each set, with pool.jsonl and test.jsonl.
"""

import argparse
import random
import sys
import time
from pathlib import Path
from statistics import fmean

from ehsaas.files import read_posts
from ehsaas.offline.compare.choosing import choose_models
from ehsaas.offline.compare.comparison import Comparison, Labelled, runs
from ehsaas.offline.compare.results import Result

MOST_POSTS = 3000


def read(path: Path) -> Labelled:
    posts = read_posts(path)
    return list(zip(posts.texts, posts.labels, strict=True))


def score_set(folder: Path, wanted: list[tuple[str, str]], *, final: bool) -> list[Result]:
    started, pool = time.process_time(), read(folder / "pool.jsonl")
    if final:
        comparison = Comparison.of(pool, read(folder / "test.jsonl"))
    else:
        comparison = Comparison.of(random.Random(0).sample(pool, min(len(pool), MOST_POSTS)))
    results = []
    for run in wanted:
        results.append(result := comparison.score(*run))
        print(f"{folder.name}: {result.title}: {cell(result)}", file=sys.stderr)
    print(f"- {folder.name}: {comparison.summary} {time.process_time() - started:.0f} s of CPU.", flush=True)
    return results


def cell(result: Result) -> str:
    return f"{result.macro_f1:.3f} ± {result.macro_f1_sd:.3f} ({result.accuracy:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--models", default="default")
    parser.add_argument("--imbalance", default="none")
    parser.add_argument("--final", action="store_true", help="learn each whole pool, and score its test file")
    given = parser.parse_args()
    sets = given.sets or sorted(path.parent.name for path in given.data.glob("*/pool.jsonl"))
    if not sets:
        parser.error(f"no folder in {given.data} has a pool.jsonl")
    wanted = runs(choose_models(given.models), given.imbalance)
    columns = [score_set(given.data / name, wanted, final=given.final) for name in sets]
    rows = [(fmean(result.macro_f1 for result in row), row) for row in zip(*columns, strict=True)]
    print("\nMacro-F1 ± one standard deviation (accuracy).\n")
    print(f"| Model | {' | '.join(sets)} | Mean macro-F1 |\n|{' --- |' * (len(sets) + 2)}")
    for mean, row in sorted(rows, key=lambda each: -each[0]):
        print(f"| {row[0].title} | {' | '.join(map(cell, row))} | {mean:.3f} |")


if __name__ == "__main__":
    main()
