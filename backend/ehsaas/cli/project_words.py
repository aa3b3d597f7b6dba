"""`ehsaas lexicon list`, `approve`, `reject`, `add` and `export`: a project's own words."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from ehsaas.cli.options import AsJson, ProjectId
from ehsaas.cli.terminal import note, print_json, table
from ehsaas.errors import EhsaasError
from ehsaas.model.collector import without_collection

if TYPE_CHECKING:
    from ehsaas.project.words.review import WordReview
    from ehsaas.store.words import ProjectWord

Forms = Annotated[list[str], typer.Argument(metavar="WORD...", help="Put a phrase in quotation marks.")]
MOST_PROPOSALS = 30


@without_collection()
def list_words(
    project: ProjectId = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also ignored marks, rejected words and every proposal.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a project's own words, and those that its labels suggest."""
    from ehsaas.store.words import WordState

    review = _review(project)
    words = review.words()
    if as_json:
        print_json([{"word": word.form, **asdict(word), "counts": word.counts} for word in words])
        return
    weaker = list(review.proposed.values())[MOST_PROPOSALS:]
    hidden = {*weaker, *(word for word in words if word.state in (WordState.IGNORED, WordState.REJECTED))}
    shown = [word for word in words if everything or word not in hidden]
    if shown:
        _show(shown)
    typer.echo(
        f"Words that count in project {review.records.project.id}: {sum(word.counts for word in words):,}."
    )
    if any(word.state in (WordState.PROPOSED, WordState.HELD) for word in shown):
        typer.echo("A proposed or held word counts after `ehsaas lexicon approve WORD`.")
    if len(shown) < len(words):
        typer.echo(f"--all shows {len(words) - len(shown):,} more: ignored, rejected or less sure.")


def approve(
    words: Forms,
    project: ProjectId = None,
    label: Annotated[str | None, typer.Option(help="In place of the label that it has.")] = None,
) -> None:
    """Let marked or proposed words count, whatever becomes of their marks."""
    review = _review(project)
    _report(review, review.approve(words, label))


def reject(words: Forms, project: ProjectId = None) -> None:
    """Stop words from counting, and from being proposed, however often they are marked."""
    review = _review(project)
    _report(review, review.reject(words))
    for word in words:
        if review.records.site.lexicon.read(word).evidence:
            typer.echo(
                f"{word!r} is also in the lexicon, where it still counts. "
                "To silence it in this project, use `ehsaas lexicon add` with --weight 0."
            )


def add(
    words: Forms,
    label: Annotated[str, typer.Option(help="The project's label that they speak for.")],
    project: ProjectId = None,
    weight: Annotated[float, typer.Option(help="0.4 leans, 1 is clear, 1.5 strong; 0 silences.")] = 1.0,
) -> None:
    """Add words of your own to a project. They override the lexicon's entries."""
    review = _review(project)
    _report(review, review.add(words, label, weight))


def export(
    out: Annotated[Path, typer.Option(help="A .tsv file, for a lexicon's words folder.")],
    project: ProjectId = None,
    group: Annotated[
        list[str] | None, typer.Option(metavar="LABEL=GROUP", help="The lexicon's group for a label.")
    ] = None,
) -> None:
    """Write the words that count in a project as a word list."""
    from ehsaas.offline.word_list import write_word_list

    pairs = [each.rpartition("=") for each in group or ()]
    if not all(label for label, _, _ in pairs):
        raise EhsaasError("--group takes LABEL=GROUP, such as sarcasm=contempt.")
    review = _review(project)
    groups = {review.label(label): name.strip().lower() for label, _, name in pairs}
    words = [word for word in review.own.values() if word.counts]
    written, notes = write_word_list(out, words, review.records.site.lexicon, groups)
    note(*notes)
    if written < len(words):
        note("Name a label's group with --group LABEL=GROUP.")
    typer.echo(f"Wrote {out}: {written:,} of the project's {len(words):,} words.")


def _review(number: int | None) -> "WordReview":
    from ehsaas.project.labels.sync import up_to_date
    from ehsaas.project.words.review import WordReview
    from ehsaas.store.site import Site

    with up_to_date(Site.open(), number) as (records, behind):
        note(behind, kind="Warning")
        return WordReview(records)


def _report(review: "WordReview", decided: Sequence["ProjectWord"]) -> None:
    _show(decided)
    for word in decided:
        if (earlier := review.own.get(word.key)) and earlier.counts and earlier.form not in word.forms:
            typer.echo(f"{word.form!r} takes the place of {earlier.form!r}: they are spellings of one word.")
    typer.echo("This holds from the next round.")


def _show(words: Sequence["ProjectWord"]) -> None:
    rows = [
        (
            shorten(", ".join(word.forms), 80),
            word.label or "",
            word.state,
            word.reason,
            word.weight * word.counts or "",
        )
        for word in words
    ]
    table(("word", "label", "state", "why", "weight"), rows, words=4)
