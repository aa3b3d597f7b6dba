"""The data card: what a reader of the data set needs in order to trust it. It names no annotator."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence

from ehsaas.project.acceptance.bounds import data_set_error
from ehsaas.project.acceptance.findings import NONE, findings
from ehsaas.project.export.data_set import DataSet
from ehsaas.project.export.machine_error import batch_error
from ehsaas.project.export.masking import HANDLE, LINK, mask_text, without_addresses
from ehsaas.project.export.origins import Origin
from ehsaas.project.export.other_models import other_models_section
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.scheme import strays
from ehsaas.project.report import statements
from ehsaas.project.report.accuracy import audit_accuracy
from ehsaas.project.report.annotators import agreement, annotators
from ehsaas.project.report.effort import LONGEST_SECONDS, progress, time_spent
from ehsaas.project.report.numbers import counted, decimal, duration, share_of
from ehsaas.project.report.statements import guarantee, label_name, share
from ehsaas.store.targets import load_target
from ehsaas.strategy.acceptance import tolerated

_ORIGINS = {
    Origin.BLIND: "one person, who was shown no suggestion",
    Origin.ACCEPTED: "one person, who kept the model's suggestion",
    Origin.CORRECTED: "one person, who changed the model's suggestion",
    Origin.SUGGESTED: "one person, who was shown a suggestion that is not on record",
    Origin.IMPORTED: "came with the post, from people outside this project",
    Origin.EDITED: "one person, who changed a blind or imported label afterwards",
    Origin.MAJORITY: "the most votes of two or more people",
    Origin.RULING: "a manager, whose ruling beats any votes",
    Origin.MACHINE: "the model alone",
    Origin.TIE: "people's votes are tied, so there is no label",
}
_SPLITS = ("train", "validation", "test")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#!~$]|:(?=//)")


def data_card(records: Records, data: DataSet, *, file: str, behind: bool, guarded: int) -> str:
    """As Markdown."""
    stale = " **Label Studio could not be read, so later changes may be missing.**" if behind else ""
    blocks = [
        heading(records, mask=data.options.mask),
        f"Describes {_plain(file)}, exported by Ehsaas on {time.strftime('%Y-%m-%d', time.gmtime())}.{stale}",
        *_counts(records, data),
        *_people(records),
        *other_models_section(records, data.rows, _table),
        *_errors(records),
        *_preparation(data, guarded),
    ]
    return "\n\n".join(blocks) + "\n"


def heading(records: Records, *, mask: bool = False) -> str:
    title = without_addresses(records.project.title, set(filter(None, records.project.accounts.values())))
    return f"# Data card: {_plain(mask_text(title) if mask else title)}"


def _counts(records: Records, data: DataSet) -> Iterable[str]:
    labelled = data.labelled
    sources, origins = Counter(row["source"] for row in labelled), Counter(row["origin"] for row in data.rows)
    yield "## Counts"
    yield (
        f"{counted(len(data.rows), 'post')}, {len(labelled):,} with a label: "
        f"{sources['human']:,} from people (a human share of {share_of(sources['human'], len(labelled))}) "
        f"and {sources['model']:,} from the model. "
        f"An annotator was unsure of {sum(bool(row['unsure']) for row in data.rows):,}."
    )
    parts = ("human", "model", *(_SPLITS if data.options.splits else ()))
    for question in records.questions:
        chosen = [
            (label, row)
            for row in labelled
            if (choice := records.all_finals[row["id"]].choices.get(question.name)) is not None
            for label in choice or [NONE]
        ]
        cells = Counter(
            (label, part) for label, row in chosen for part in (row["source"], row.get("split"), "all")
        )
        posts = len({row["id"] for _, row in chosen})
        yield _table(
            ("Label" if len(records.questions) == 1 else question.name, "Posts", "Share", *parts),
            [
                (
                    label,
                    cells[label, "all"],
                    share_of(cells[label, "all"], posts),
                    *(cells[label, p] for p in parts),
                )
                for label in (*question.labels, *[NONE] * question.multiple)
            ],
        )
    if data.options.splits:
        sizes = Counter((row["split"], row["source"]) for row in labelled)
        yield _table(
            ("Split", "human", "model"), [(it, sizes[it, "human"], sizes[it, "model"]) for it in _SPLITS]
        )
    if partly := len(records.partly_labelled):
        yield (
            "Posts with a label, but with a further question that is tied or unanswered, and so blank: "
            f"{partly:,}."
        )
    if found := strays(records):
        count = counted(sum(each.annotations for each in found), "annotation")
        yield f"**Left out: {count} with a label that the project's config no longer allows.**"
    rows = [(origin.value, origins[origin], meaning) for origin, meaning in _ORIGINS.items()]
    yield _table(("Origin", "Posts", "Who decided"), rows)


def _people(records: Records) -> Iterable[str]:
    agreed, spent = agreement(records), time_spent(records, progress(records))
    yield "## Agreement and time"
    figures = f" Cohen's kappa is {decimal(agreed.kappa)}, and Krippendorff's alpha {decimal(agreed.alpha)}."
    too_few = f"Agreement is not measured: only {counted(agreed.posts, 'post')} had two answers or more."
    figures += " The figures are from first, independent answers."
    yield statements.agreement(agreed) + figures if agreed.unanimous else too_few
    if records.excluded:
        yield f"The answers of {counted(len(records.excluded), 'annotator')} are excluded."
    if spent.per_answer is None:
        yield "No answer was timed."
        return
    yield (
        f"{counted(len(annotators(records, agreed)), 'annotator')} spent {duration(spent.spent)} on "
        f"{counted(spent.timed, 'timed answer')}, skips included: {duration(spent.per_answer)} for a label. "
        f"No answer counts for more than {LONGEST_SECONDS} seconds."
    )


def _errors(records: Records) -> Iterable[str]:
    error, target = data_set_error(records), load_target(records.site.db, records.project.name)
    yield "## Estimated error"
    yield guarantee(error.most_wrong, error.labelled) if error.machine else "No label is the machine's."
    if target.error and error.machine:
        met = "met" if error.most_wrong <= tolerated(target.error, error.labelled) else "**not met**"
        yield f"The project's target of {share(target.error)} is {met}."
    yield (
        "A label is wrong if one blind annotator would answer any of the post's questions otherwise. "
        "People's own mistakes are not counted: the agreement above is the only guide to those."
    )
    if error.unguaranteed:
        yield (
            f"No valid check covers {counted(error.unguaranteed, 'machine label')}, "
            "so all of those count as wrong."
        )
    for state, labels in error.batches:
        found, of = findings(state), state.batch
        opening = f"Batch {of.number}, model {_plain(of.version)}: {counted(labels, 'machine label')}."
        yield f"{opening} {batch_error(state, labels, found)}"
        if of.checks:
            yield _table(
                ("Machine's label", "Checked", "Errors (no guarantee per label)", "Missed"),
                [
                    (label_name(it.question, it.label, of.labels), it.checked, it.errors, it.missed)
                    for it in found.by_label
                ],
            )
    if kept := [label for labels in target.kept.values() for label in labels]:
        yield f"The manager keeps these labels for people: {', '.join(map(_plain, kept))}."
    yield f"The suggestions, by random blind audits: {statements.accuracy(audit_accuracy(records))}"


def _preparation(data: DataSet, guarded: int) -> Iterable[str]:
    yield "## Preparation"
    if data.options.mask:
        yield (
            f"Handles are replaced by `{HANDLE}`, and links and e-mail addresses by `{LINK}`. "
            "Names and numbers in the posts are not, and a post's wording or id can still lead to its writer."
        )
    else:
        yield "Handles and links are not masked."
    if data.own_columns:
        names = (_plain(name) + " (masked)" * (name in data.masked_columns) for name in data.own_columns)
        yield f"Columns that came with the posts: {', '.join(names)}."
    if shares := data.options.splits:
        sizes = Counter(row["split"] for row in data.rows)
        swayed = sum(row["split"] == "test" and row["confidence"] is not None for row in data.rows)
        yield (
            f"The splits ({', '.join(f'{name} {sizes[name]:,}' for name in _SPLITS)}; seed {shares.seed}) "
            "are stratified, and near-duplicates share one. Validation and test hold only people's labels, "
            "so they lack any easy posts that the machine took. "
            f"{swayed:,} of the test labels had been suggested by the model."
        )
    if guarded:
        yield (
            f"In {counted(guarded, 'cell')} of this CSV, an apostrophe stands before `=`, `+`, `-` or `@`, "
            "so that a spreadsheet does not run it as a formula. "
            "A JSONL or Parquet export has the text as it was."
        )


def _table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    cells = [[f"{cell:,}" if isinstance(cell, int) else _plain(cell) for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *cells))


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
