"""The learner on a file's posts, with no server."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Answer, Choices, ExternalLabel, Predictions, Question, Scheme
from ehsaas.errors import EhsaasError
from ehsaas.files import Posts
from ehsaas.files.columns import fold_name
from ehsaas.files.labels import fold_label
from ehsaas.files.opinions import column_names
from ehsaas.files.posts import as_cell
from ehsaas.files.probabilities import add_probabilities, held_out_where_labelled, wants_probabilities
from ehsaas.files.table import is_blank
from ehsaas.files.writing import earlier_output
from ehsaas.learner import Learner, Options, Outcome
from ehsaas.model.collector import without_collection
from ehsaas.model.coverage import NO_TEXT, is_guessed, with_guesses
from ehsaas.rules import Lexicon
from ehsaas.strategy.audits import lots
from ehsaas.strategy.ranking import certainty, rank
from ehsaas.strategy.voting import as_asked, is_complete, settle

ADDED_COLUMNS = ("source", "confidence", "priority", "evidence")


@dataclass(frozen=True)
class Recipe:
    """All that a learner is given besides the posts and their answers."""

    scheme: Scheme
    options: Options = field(default_factory=Options)
    lexicon: Lexicon | None = None
    external: Sequence[ExternalLabel] = ()

    def learner(self) -> Learner:
        return Learner(self.scheme.questions, self.options, self.lexicon)


@dataclass(frozen=True)
class LabelledFile:
    rows: list[dict[str, Any]]
    notes: tuple[str, ...]  # why posts were left without a label, and how many


@without_collection()
def learn_from(posts: Posts, recipe: Recipe, learner: Learner) -> Outcome:
    answers = [
        Answer(post, *answer)
        for post, votes in enumerate(posts.votes)
        for vote in votes
        for answer in vote.items()
    ]
    return learner.learn(posts.numbered, answers, external=recipe.external, opinions=posts.opinions)


def label_posts(
    posts: Posts, recipe: Recipe, learner: Learner | None = None, *, probabilities: bool = False
) -> LabelledFile:
    """Every post with its labels: people's, or the model's and a place in the queue."""
    probabilities = wants_probabilities(posts.rows, recipe.scheme, asked=probabilities)
    scheme, outcome = recipe.scheme, learn_from(posts, recipe, learner or recipe.learner())
    human = peoples_choices(posts, scheme)
    labelled = np.array([is_complete(scheme.questions, choices) for choices in human])
    order = rank(
        certainty(outcome.predictions.values()),
        candidates=~labelled,
        duplicates=outcome.duplicates,
        labelled=labelled,
        lots=lots(np.arange(len(posts)), seed=recipe.options.seed),
    )
    main = outcome.predictions[scheme.main.name]
    silence = np.full(len(posts), "") if main.silence is None else main.silence
    empty = silence[order] == NO_TEXT
    order = np.concatenate([order[~empty], order[empty]])
    reasons = Counter(
        silence[post] for post in order if silence[post] and scheme.main.name not in human[post]
    )
    said = {name: with_guesses(each) for name, each in outcome.predictions.items()}
    rows = labelled_rows(posts, scheme, human, said, order)
    if probabilities:
        add_probabilities(rows, scheme, held_out_where_labelled(outcome.predictions, outcome.held_out, human))
    return LabelledFile(rows, silence_notes(reasons))


def silence_notes(reasons: Counter[str]) -> tuple[str, ...]:
    return tuple(
        f"{'A guess with no confidence' if is_guessed(why) else 'No label'} "
        f"for {count:,} post{'s' * (count > 1)}: {why}"
        for why, count in reasons.most_common()
    )


def peoples_choices(posts: Posts, scheme: Scheme) -> list[Choices]:
    return [settle(votes, scheme.questions)[0] if votes else {} for votes in posts.votes]


def labelled_rows(
    posts: Posts,
    scheme: Scheme,
    human: Sequence[Choices],
    predictions: Mapping[str, Predictions],
    order: NDArray[np.intp],
) -> list[dict[str, Any]]:
    """The file's rows with our columns. `order` is the queue."""
    priorities = {post: place for place, post in enumerate(order.tolist(), 1)}
    renamed, main = _moved_aside(posts, scheme), predictions[scheme.main.name]
    guesses = {name: each.choices() for name, each in predictions.items()}
    confidences = {
        name: each.confidence.astype(float).round(4).tolist() for name, each in predictions.items()
    }

    def cells(question: Question, post: int, final: Choices) -> tuple[Any, ...]:
        if (choice := final.get(question.name)) is None:
            return None, None, None
        by = ("human", 1.0) if question.name in human[post] else ("model", confidences[question.name][post])
        return as_cell(choice, multiple=question.multiple), *by

    theirs = _opinion_columns(posts, scheme)
    rows, further = [], [(each, _columns(each)) for each in scheme.further]
    for post, row in enumerate(posts.rows):
        said = {name: guess for name, each in guesses.items() if (guess := each[post]) is not None}
        final = as_asked(scheme.questions, {**said, **human[post]})
        agreed = final.get(scheme.main.name) == said.get(scheme.main.name)
        ours = *cells(scheme.main, post, final), priorities.get(post), main.evidence[post] if agreed else ""
        rows.append({renamed.get(name, name): cell for name, cell in row.items()})
        rows[-1].update(
            (name, column.get(post)) for name, column in theirs.items() if is_blank(row.get(name))
        )
        rows[-1].update(zip(("label", *ADDED_COLUMNS), ours, strict=True))
        for question, names in further:
            rows[-1].update(zip(names, cells(question, post, final), strict=True))
    return rows


def check_no_corrections_in(out: Path) -> None:
    """People correct an output by hand, and then forget that it is the file to go on from."""

    def is_corrected(row: dict[str, Any]) -> bool:
        return fold_label(row.get("source")) == "human" and fold_label(row.get("confidence")) != "1"

    if count := len(earlier_output(out, ("label", "source", "confidence", "priority"), is_corrected)):
        raise EhsaasError(
            f"{out} has labels that a person has added since it was written: {count:,}. "
            "Label that file to go on from them, or choose another name."
        )


def _columns(question: Question) -> tuple[str, ...]:
    name = f"{question.name}_answer" if question.name in ("label", *ADDED_COLUMNS) else question.name
    return name, f"{name}_source", f"{name}_confidence"


def _opinion_columns(posts: Posts, scheme: Scheme) -> dict[str, dict[int, Any]]:
    """Cells by post, for the sources that came from no column of their own. `--opinion` reads them back."""
    questions = {each.name: each for each in scheme.questions}
    taken = {name for row in posts.rows for name in row}
    columns: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    for each in posts.opinions:
        label, confidence = column_names(each.source, questions[each.question], scheme)
        # With both there, they are from an earlier run, and this one may have more to fill in.
        if (label in taken) == (confidence in taken) and label not in ("label", *ADDED_COLUMNS):
            columns[label][each.post] = as_cell(each.labels, multiple=questions[each.question].multiple)
            columns[confidence][each.post] = each.confidence
    return columns


def _moved_aside(posts: Posts, scheme: Scheme) -> dict[str, str]:
    """New names for the file's own columns that ours would overwrite. An earlier run's are replaced."""
    columns = {name for row in posts.rows for name in row}
    # Labels that were not read are kept, since people may have given them.
    ours = columns - set(posts.opinion_columns) if posts.label_column else set()
    earlier_run = {"label", "source", "confidence"} <= ours and all(
        str(row.get("source") or "").strip().lower() in ("human", "model", "machine", "")
        for row in posts.rows
    )
    clashing = [] if earlier_run else [*ADDED_COLUMNS, *(["label"] if posts.label_column != "label" else [])]
    clashing += (
        []
        if earlier_run
        else [it for each in scheme.further for it in _columns(each) if it not in posts.answer_columns]
    )
    # Left as they are, these would be taken to tell of our `label` when the output is read again.
    clashing += [name for name in columns if fold_name(name) in ("labelsource", "labelconfidence")]
    renamed = {}
    for name in columns.intersection(clashing):
        renamed[name] = f"original_{name}"
        while renamed[name] in columns:
            renamed[name] += "_"
    return renamed
