"""What is in the data: topics, and emotions by language."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ehsaas.project.labels.records import Records
from ehsaas.project.words.review import WordReview
from ehsaas.store.schedule import requests_made
from ehsaas.strategy.topics import Cluster, topics

EXAMPLES = 3
TOPICS = "topics"


@dataclass(frozen=True)
class Example:
    task: int
    text: str


@dataclass(frozen=True)
class Emotions:
    """People's labels where a post has one, and the model's guess elsewhere."""

    posts: int
    labelled: int
    counts: dict[str, int]  # the commonest first


@dataclass(frozen=True)
class Topic:
    words: tuple[str, ...]
    emotions: Emotions
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Contents:
    everything: Emotions
    languages: dict[str, Emotions]  # hindi, english, mixed or other
    topics: tuple[Topic, ...]


def prepare_reports(records: Records) -> None:
    """What a worker does after a round, so that no manager waits for it."""
    prepare_topics(records)
    _ = records.post_words  # with no labels too, so that the file keeps no deleted post
    # With more labels in already, the next round would do it all again.
    if requests_made(records.site.db, records.project.name) <= records.project.requests:
        WordReview(records).words()


def prepare_topics(records: Records) -> None:
    """This takes seconds whenever the posts have changed."""
    ids, _ = records.cache.latest(TOPICS) or (None, None)
    if not np.array_equal(ids, records.pool.ids):  # type: ignore[arg-type]
        found = [replace(each, posts=records.pool.ids[each.posts]) for each in topics(records.index)]
        records.cache.keep(TOPICS, (records.pool.ids, found))


def contents(records: Records) -> Contents | None:
    """None until the topics have been prepared."""
    if (stored := records.cache.latest(TOPICS)) is None:
        return None
    pool, name = records.pool, records.question.name
    guesses = records.scores.predictions[name].choices() if records.scores else [None] * len(pool.ids)
    best = dict(zip(pool.places, guesses, strict=True))
    best |= {task: final.choices[name] for task, final in records.finals.items() if name in final.choices}

    def emotions(tasks: Iterable[int]) -> Emotions:
        tasks = [task for task in tasks if task in best]
        counts = Counter(label for task in tasks for label in best[task] or ())
        labelled = sum(records.given[pool.places[task]] is not None for task in tasks)
        return Emotions(len(tasks), labelled, dict(counts.most_common()))

    def topic(cluster: Cluster) -> Topic:
        tasks = [task for task in cluster.posts.tolist() if task in best]
        unlike: dict[int, int] = {}
        for task in tasks:
            unlike.setdefault(records.scores.duplicates[pool.places[task]] if records.scores else task, task)
        examples = (Example(task, pool.text(task)) for task in list(unlike.values())[:EXAMPLES])
        return Topic(cluster.terms, emotions(tasks), tuple(examples))

    by_language = defaultdict(list)
    for task, language in zip(best, records.index.languages, strict=True):
        by_language[language].append(task)
    largest_first = sorted(by_language.items(), key=lambda item: -len(item[1]))
    languages = {language: emotions(tasks) for language, tasks in largest_first}
    return Contents(emotions(best), languages, tuple(map(topic, stored[1])))
