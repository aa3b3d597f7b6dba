"""The learner on a file's posts, with no server."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.files import Posts
from ehsaas.learner import Answer, Learner, Options, Outcome
from ehsaas.rules import Lexicon
from ehsaas.strategy.audits import lots
from ehsaas.strategy.ranking import rank

ADDED_COLUMNS = ("source", "confidence", "priority", "evidence")


@dataclass(frozen=True)
class Recipe:
    """All that a learner is given besides the posts and their labels."""

    labels: tuple[str, ...]
    options: Options = field(default_factory=Options)
    lexicon: Lexicon | None = None
    borrowed_texts: Sequence[str] = ()
    borrowed_labels: Sequence[str] = ()

    def learner(self) -> Learner:
        return Learner(self.labels, self.options, self.lexicon)

    def teach(self, learner: Learner, texts: Sequence[str], answers: Sequence[Answer]) -> Outcome:
        """One round, which also learns from the borrowed posts. The outcome covers `texts` alone."""
        size = len(texts)
        borrowed = [
            Answer(post, label, borrowed=True) for post, label in enumerate(self.borrowed_labels, size)
        ]
        outcome = learner.learn([*texts, *self.borrowed_texts], [*answers, *borrowed])
        return replace(
            outcome,
            probabilities=outcome.probabilities[:size],
            evidence=outcome.evidence[:size],
            duplicates=outcome.duplicates[:size],
            held_out=outcome.held_out[:size],
        )


def label_posts(posts: Posts, recipe: Recipe) -> list[dict[str, Any]]:
    """Every post with a label, a person's if it has one, and its place in the queue if not."""
    answers = [Answer(post, label) for post, label in enumerate(posts.labels) if label is not None]
    outcome = recipe.teach(recipe.learner(), posts.texts, answers)
    labelled = np.array([label is not None for label in posts.labels])
    order = rank(
        outcome.probabilities,
        candidates=~labelled,
        duplicates=outcome.duplicates,
        labelled=labelled,
        lots=lots(np.arange(len(posts)), seed=recipe.options.seed),
    )
    blank = np.array([not posts.texts[post].strip() for post in order], dtype=bool)
    order = np.concatenate([order[~blank], order[blank]])
    return labelled_rows(posts, posts.labels, outcome, recipe.labels, order)


def labelled_rows(
    posts: Posts,
    human: Sequence[str | None],
    outcome: Outcome,
    labels: Sequence[str],
    order: NDArray[np.intp],
) -> list[dict[str, Any]]:
    """The file's rows with our columns. `human` has people's labels; `order` is the queue."""
    priorities = {post: place for place, post in enumerate(order.tolist(), 1)}
    guesses, confidences = outcome.probabilities.argmax(axis=1), outcome.probabilities.max(axis=1).tolist()
    renamed = _moved_aside(posts)
    rows = []
    for post, (row, given) in enumerate(zip(posts.rows, human, strict=True)):
        guess = labels[guesses[post]]
        ours = {
            "label": given or guess,
            "source": "human" if given else "model",
            "confidence": 1.0 if given else round(confidences[post], 4),
            "priority": priorities.get(post),
            "evidence": outcome.evidence[post] if given in (None, guess) else "",
        }
        rows.append({renamed.get(name, name): cell for name, cell in row.items()} | ours)
    return rows


def _moved_aside(posts: Posts) -> dict[str, str]:
    """New names for the file's own columns that ours would overwrite. An earlier run's are replaced."""
    columns = {name for row in posts.rows for name in row}
    earlier_run = {"label", "source", "confidence"} <= columns and all(
        str(row.get("source") or "").strip().lower() in ("human", "model", "machine", "")
        for row in posts.rows
    )
    clashing = [] if earlier_run else [*ADDED_COLUMNS, *(["label"] if posts.label_column != "label" else [])]
    renamed = {}
    for name in columns.intersection(clashing):
        renamed[name] = f"original_{name}"
        while renamed[name] in columns:
            renamed[name] += "_"
    return renamed
