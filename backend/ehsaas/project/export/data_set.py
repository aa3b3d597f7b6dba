"""A project as one row per post."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ehsaas.core import Question
from ehsaas.errors import EhsaasError
from ehsaas.files.columns import fold_name
from ehsaas.files.posts import as_cell
from ehsaas.files.table import columns_of, quoted
from ehsaas.project.export.masking import Row, mask_fields, mask_text, mask_values, without_addresses
from ehsaas.project.export.model_columns import model_cells
from ehsaas.project.export.origins import origin_of
from ehsaas.project.export.other_models import other_models_cells
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.votes import FinalLabel
from ehsaas.strategy.reposts import near_duplicates
from ehsaas.strategy.splits import split
from ehsaas.strategy.suggestion import name_of
from ehsaas.studio.config import Field

_OURS = ("id", "text", "label", "source", "origin", "votes", "unsure", "confidence", "model_version", "split")
# With `annotation_id`, the file would be read back as one of Label Studio's.
_TAKEN = {fold_name(name) for name in (*_OURS, "annotation_id")}


@dataclass(frozen=True)
class Splits:
    validation: float = 0.1
    test: float = 0.1
    seed: int = 0


@dataclass(frozen=True)
class ExportOptions:
    mask: bool = False
    splits: Splits | None = None
    labelled_only: bool = False
    dropped: Sequence[str] = ()  # of the posts' own columns
    probabilities: bool = False
    guess: bool = False  # the model's, for the posts with no label


@dataclass(frozen=True)
class DataSet:
    rows: list[Row]
    labelled: list[Row]  # those of them that have a label
    options: ExportOptions
    own_columns: list[str]
    masked_columns: list[str]  # those of them that masking changed


def data_set(records: Records, options: ExportOptions) -> DataSet:
    """Tasks whose text cannot be read are there too, with an empty one."""
    project, finals, config = records.project, records.all_finals, records.project.config
    data = without_addresses(records.data, set(filter(None, project.accounts.values())))
    if options.labelled_only:
        data = {task: fields for task, fields in data.items() if task in finals and finals[task].labelled}
    if not data:
        raise EhsaasError(
            f"Project {project.id} has no {'labelled ' * options.labelled_only}posts to export."
        )
    texts = [config.text_of(fields) or "" for fields in data.values()]
    own = [
        _without(fields, config.field if text else ())
        for fields, text in zip(data.values(), texts, strict=True)
    ]
    answers = _other_answers(records, list(data), mask=options.mask)
    answers = list(map(dict.__or__, answers, other_models_cells(records, list(data))))
    model = model_cells(records, list(data), probabilities=options.probabilities, guess=options.guess)
    if clashing := set(columns_of(answers)) & set(model[0]):
        raise EhsaasError(f"The model's columns would take the place of the answers to {quoted(*clashing)}.")
    answers = [theirs | its for theirs, its in zip(answers, model, strict=True)]
    names = _names(columns_of(own), options.dropped, columns_of(answers))
    masked = list(map(mask_text, texts)) if options.mask or options.splits else texts
    splits = _splits(masked, [finals.get(task) for task in data], options.splits)

    shown = mask_fields(texts, own) if options.mask else own
    changed = [
        new
        for old, new in names.items()
        if any(a.get(old) != b.get(old) for a, b in zip(own, shown, strict=True))
    ]
    rows = [
        {"id": task, "text": text}
        | _label_cells(finals.get(task), config.main)
        | others
        | ({"split": part} if options.splits else {})
        | {new: fields.get(old) for old, new in names.items()}
        for task, text, others, part, fields in zip(
            data, masked if options.mask else texts, answers, splits, shown, strict=True
        )
    ]
    labelled = [row for row in rows if row["id"] in finals and finals[row["id"]].labelled]
    return DataSet(rows, labelled, options, list(names.values()), changed)


def _label_cells(final: FinalLabel | None, question: Question) -> Row:
    if final is None:
        return dict.fromkeys(("label", "source", "origin", "votes", "unsure", "confidence", "model_version"))
    suggested = [each for each in (final.machine, *final.deciders) if each and each.shown]
    agreeing = next((each for each in suggested if each.shown == final.choices), None)
    votes = Counter(
        sorted(name_of(it.choices[question.name]) for it in final.votes if question.name in it.choices)
    )
    return {
        "label": as_cell(final.choices.get(question.name), multiple=question.multiple),
        "source": "model" if final.machine else "human",
        "origin": origin_of(final).value,
        "votes": dict(votes.most_common()) or None,
        "unsure": any(each.unsure for each in final.votes),
        "confidence": agreeing and agreeing.shown_confidence and round(agreeing.shown_confidence, 4),
        "model_version": (agreeing or suggested[0]).shown_version if suggested else None,
    }


def _other_answers(records: Records, tasks: Sequence[int], *, mask: bool) -> list[Row]:
    """A column for each further question, and for each control that we have no model for."""
    config, finals = records.project.config, records.all_finals
    further = config.scheme.further
    modelled = {question.name for question in config.questions}
    given: defaultdict[int, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for each in records.all_annotations:
        for name in each.entries.keys() - modelled:
            given[each.task][name] += each.entries[name]
    unmodelled = sorted(columns_of(given.values()))
    addresses = set(filter(None, records.project.accounts.values()))

    def row(task: int) -> Row:
        choices = finals[task].choices if task in finals else {}
        # People may have typed anything into these.
        typed = without_addresses({name: given[task].get(name) for name in unmodelled}, addresses)
        cells = {it.name: as_cell(choices.get(it.name), multiple=it.multiple) for it in further}
        cells |= mask_values(typed) if mask else typed
        return {f"{name}_answer" if fold_name(name) in _TAKEN else name: cell for name, cell in cells.items()}

    return list(map(row, tasks))


def _without(fields: Any, path: Field) -> Row:
    """A task's fields but the one with the post, which may be nested. A list that holds it stays whole."""
    rest = dict(fields) if isinstance(fields, Mapping) else {}
    if (
        path
        and not isinstance(rest.get(str(path[0])), list)
        and (inner := _without(rest.pop(path[0]), path[1:]))
    ):
        rest[str(path[0])] = inner
    return rest


def _names(columns: list[str], dropped: Sequence[str], answers: Sequence[str]) -> dict[str, str]:
    """The name of each of the posts' own columns in the export."""
    names = {}
    for column in columns:
        name = f"original_{column}" if fold_name(column) in _TAKEN or column in answers else column
        while name != column and name in columns:
            name += "_"
        names[column] = name
    if unknown := [name for name in dropped if name not in {*names, *names.values()}]:
        raise EhsaasError(
            f"Cannot drop {quoted(*unknown)}. The posts' columns: {quoted(*names.values()) or 'none'}."
        )
    return {old: new for old, new in names.items() if not {old, new} & set(dropped)}


def _splits(texts: Sequence[str], finals: Sequence[FinalLabel | None], shares: Splits | None) -> list[Any]:
    if shares is None:
        return [None] * len(texts)
    usable = {post: final for post, final in enumerate(finals) if final and final.labelled and texts[post]}
    parts = split(
        [name_of(final.choices) for final in usable.values()],
        duplicates=near_duplicates(texts)[list(usable)],
        barred=[bool(final.machine) for final in usable.values()],
        validation=shares.validation,
        test=shares.test,
        seed=shares.seed,
    )
    return list(map(dict(zip(usable, parts, strict=True)).get, range(len(texts))))
