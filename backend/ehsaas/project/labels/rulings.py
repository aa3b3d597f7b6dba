"""Giving a post its final label, and taking that back. Doing either twice does it once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ehsaas.core import Choice, Choices, Question
from ehsaas.errors import EhsaasError
from ehsaas.files.table import quoted
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.typed import label_meant
from ehsaas.store.mirror_writes import replace_tasks
from ehsaas.store.schedule import request_round
from ehsaas.strategy.voting import is_asked
from ehsaas.studio.records import MAX_ID, Annotation
from ehsaas.studio.rulings import remove_ruling, write_ruling
from ehsaas.studio.tasks import ids_between, read_tasks


def rule(records: Records, task: int, given: Mapping[str, Sequence[str]]) -> Choices:
    """`given` has labels by question. For a question that it leaves out, people's settled answer stays."""
    final = records.all_finals.get(task)
    choices = _complete(records.questions, given, final.choices if final and not final.machine else {})
    with _changing(records, task) as annotations:
        ours = next((each for each in reversed(annotations) if each.ruled_here), None)
        if not (ours and ours.ruling and ours.choices == choices):
            write_ruling(records.site.studio, records.project.config, task, choices, replacing=ours)
    return choices


def withdraw(records: Records, task: int) -> bool:
    """Returns whether it had a ruling."""
    with _changing(records, task) as annotations:
        for each in annotations:
            if each.ruling or each.ruled_here:
                remove_ruling(records.site.studio, each)
    return any(each.ruling for each in annotations)


@contextmanager
def _changing(records: Records, task: int) -> Iterator[Sequence[Annotation]]:
    """The task's annotations as they are now. The mirror follows at once, so that the next page is right."""
    site, name = records.site, records.project.name
    with site.round_lock(f"{name}-rulings"):
        yield _read(records, task)
        _read(records, task)
    request_round(site.db, name)


def _read(records: Records, task: int) -> Sequence[Annotation]:
    site, project = records.site, records.project
    if 0 <= task <= MAX_ID:
        for page in read_tasks(site.studio, project.id, project.config, ids_between(task, task)):
            replace_tasks(site.db, project.name, page)
            return page[0].annotations
    raise EhsaasError(f"Project {project.id} has no task {task}.")


def _complete(questions: Sequence[Question], given: Mapping[str, Sequence[str]], settled: Choices) -> Choices:
    names = [question.name for question in questions]
    if unknown := [name for name in given if name not in names]:
        raise EhsaasError(f"This project has no question {quoted(*unknown)}. It asks: {quoted(*names)}.")
    choices: dict[str, Choice] = {}
    for question in questions:
        if not is_asked(question, choices):
            continue
        if question.name in given:
            choices[question.name] = _choice(question, given[question.name])
        elif question.name in settled:
            choices[question.name] = settled[question.name]
        else:
            raise EhsaasError(
                f"The ruling needs an answer to {quoted(question.name)}: {', '.join(question.labels)}."
            )
    return choices


def _choice(question: Question, typed: Sequence[str]) -> Choice:
    chosen = {label_meant(each, question.labels, quoted(question.name)) for each in typed}
    if len(chosen) != 1 and not question.multiple:
        raise EhsaasError(f"{quoted(question.name)} takes one label, and {len(chosen)} were given.")
    return tuple(label for label in question.labels if label in chosen)
