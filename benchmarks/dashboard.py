"""How quickly the dashboard loads at 19,000 tasks with 10,000 labels, and what it costs Label Studio's calls.

Usage: python -m benchmarks.dashboard DATA_FOLDER
"""

import json
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from benchmarks.campaign import campaign
from benchmarks.live import large_set
from ehsaas.server.dashboard.pages import PAGES
from ehsaas.setup.dashboard_link import dashboard_link
from ehsaas.store.jobs import new_id
from tests.harness.backend import Backend
from tests.harness.messages import annotated, predict_body
from tests.harness.waiting import eventually

LABELS = 10_000
REPEATS = 3
WITH_QUERIES = "words?text=bahut+gussa+aaya", "shares?by=day", "shares?by=day&download=csv", "review?task=5"
MODEL = "lexicon"  # a page's work is the same with any model, and this one needs no training


def milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def other_pages(browser: httpx.Client, texts: list[str]) -> dict[str, Callable[[], object]]:
    """All but the invitation link's, which only asks Label Studio."""
    csrf = re.search('name="csrf" value="(.*?)"', browser.get("/dashboard/new").text)[1]

    def get(path: str) -> httpx.Response:
        return browser.get(path).raise_for_status()

    def post(path: str, files: Any = None, **form: str) -> httpx.Response:
        data = {"csrf": csrf, "once": new_id(), **form}
        return browser.post(
            f"/dashboard/{path}", data=data, files=files, follow_redirects=True
        ).raise_for_status()

    job = post("1/download", action="export", format="csv").url.path
    eventually(lambda: "Download project" in get(job).text, message="the export")
    file = "posts.jsonl", "\n".join(json.dumps({"text": text}) for text in texts)
    return {
        "the list of projects": lambda: get("/dashboard/?all"),
        "choosing a file": lambda: get("/dashboard/new"),
        f"uploading {len(texts):,} posts, and their preview": lambda: post("new?project=1", {"posts": file}),
        "a job": lambda: get(job),
        "confirming a hold": lambda: post("1/queue", action="hold", kind="keyword", value="sarkar"),
        "confirming an exclusion": lambda: post("1/people", action="exclude", annotator="1"),
        "downloading the model": lambda: get("/dashboard/1/download?download=model"),
    }


def measure(backend: Backend, texts: list[str], labels: list[str], browser: httpx.Client) -> None:
    config, server = backend.project(1).label_config, psutil.Process(backend.process.pid)
    cache = backend.records(1).cache
    studio = httpx.Client(base_url=backend.url, timeout=60)

    def load(page: str) -> str:
        return browser.get(f"/dashboard/1/{page}").raise_for_status().text

    def predict() -> None:
        studio.post("/predict", json=predict_body(texts[:1], config=config)).raise_for_status()

    def webhook(task: int = 1) -> None:
        event = annotated(task, texts[task - 1], labels[task - 1])
        event["project"]["label_config"] = config
        studio.post("/webhook", json=event).raise_for_status()

    predict()
    before = server.memory_info().rss / 2**20
    waited = milliseconds(lambda: eventually(lambda: cache.revision("words"), message="the worker's reports"))
    print(f"the worker's topics and proposed words: ready {waited / 1000:.1f} s after the first model")
    for task, page in enumerate([*PAGES, *WITH_QUERIES], 2):
        webhook(task)
        backend.settle(1)
        time.sleep(1)  # a manager's next click
        used = sum(server.cpu_times()[:2])
        first, *again = [milliseconds(lambda page=page: load(page)) for _ in range(1 + REPEATS)]
        processor = 1000 * (sum(server.cpu_times()[:2]) - used) / (1 + REPEATS)
        print(f"{page}: {first:.0f} ms after a round, median {median(again):.0f} ms, CPU {processor:.0f} ms")
    for name, call in other_pages(browser, texts).items():
        print(f"{name}: median {median(milliseconds(call) for _ in range(REPEATS)):.0f} ms")
    print(f"server memory: {before:.0f} MB before, {server.memory_info().rss / 2**20:.0f} MB after")

    for call in (predict, webhook):
        quiet, busy = [milliseconds(call) for _ in range(200)], []
        with ThreadPoolExecutor(1) as manager:
            browsing = manager.submit(lambda: [load(page) for page in PAGES])
            while not browsing.done():
                busy.append(milliseconds(call))
        for name, times in (("alone", quiet), ("while pages load without pause", busy)):
            slow = quantiles(times, n=20)[-1]
            print(f"/{call.__name__} {name}: median {median(times):.0f} ms, 95% {slow:.0f} ms")
    for line in "status --json", "lexicon list", "queue", "queue pin --keyword cricket":
        backend.settle(1)
        print(f"ehsaas {line}: {milliseconds(lambda line=line: backend.run(*line.split())) / 1000:.1f} s")


def main(data: Path) -> None:
    texts, labels = large_set(data)
    with TemporaryDirectory() as home:
        made = campaign(Path(home), texts, labels, answers=LABELS, audits=0.1, steps=5, model=MODEL)
        made.data = {task: {"day": f"2024-03-{task % 28 + 1:02}"} for task in made.texts}
        made.save()
        with (
            Backend(home, EHSAAS_MODEL=MODEL) as backend,
            httpx.Client(base_url=backend.url, timeout=60) as browser,
        ):
            backend.settle(1, ask=True)
            browser.get(dashboard_link(made.site, backend.url))
            measure(backend, texts, labels, browser)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
