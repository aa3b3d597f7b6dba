"""Keeping a project's answers readable while its questions and labels are edited."""

from collections import Counter
from dataclasses import dataclass

from ehsaas.errors import EhsaasError
from ehsaas.files.table import quoted
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.typed import label_meant
from ehsaas.store import projects
from ehsaas.store.schedule import Depth, request_round
from ehsaas.studio.config import read_config


@dataclass(frozen=True)
class Stray:
    """What some annotations hold for a question, and that is no answer to it as it now stands."""

    question: str
    labels: tuple[str, ...]
    annotations: int


def strays(records: Records) -> list[Stray]:
    controls = records.project.config.controls if records.questions else ()
    found = Counter(
        (name, tuple(sorted(control.labels_in(entry))))
        for each in records.all_annotations
        if len(each.entries) > len(each.choices)
        for control in controls
        if (entry := each.entries.get(name := control.question.name)) and control.choice_of(entry) is None
    )
    return [Stray(*key, count) for key, count in found.most_common()]


def fix_main_question(records: Records) -> None:
    """From its first answer on, no edit of the config makes another question the main one."""
    if records.project.question is None and records.answers:
        answered = Counter(name for each in records.answers for name in each.choices)
        main = records.project.config.main.name
        chosen = main if main in answered else answered.most_common(1)[0][0]
        projects.change(records.site.db, records.project, question=chosen)


def choose_main_question(records: Records, name: str) -> None:
    from ehsaas.project.labels.sync import look_up  # it imports Label Studio's SDK, and reports need none

    site, project = records.site, records.project
    found = look_up(site, project) if site.settings.has_token else None
    xml = found.label_config if found else project.label_config or ""
    if name not in (names := [question.name for question in read_config(xml).questions]):
        raise EhsaasError(f"Project {project.id} has no question {quoted(name)}. It asks {quoted(*names)}.")
    projects.change(site.db, project, question=name, label_config=xml, cursor=None)
    request_round(site.db, project.name, Depth.REPAIR)


def map_label(records: Records, old: str, new: str | None) -> int:
    """From now on, read `old` as `new`, or with None as itself. Returns how many annotations have it."""
    project, question = records.project, records.question
    if old in question.labels:
        raise EhsaasError(f"{quoted(old)} is still one of the labels. Rename it in Label Studio first.")
    new = None if new is None else label_meant(new, question.labels, quoted(question.name))
    [control] = (
        it
        for it in read_config(project.label_config or "", project.question).controls
        if it.question == question
    )
    uses = sum(
        old in control.labels_in(each.entries.get(question.name, ())) for each in records.all_annotations
    )
    others = tuple(each for each in project.renames if each[:2] != (question.name, old))
    if not uses and len(others) == len(project.renames):
        raise EhsaasError(f"No annotation has the label {quoted(old)}.")
    projects.change(records.site.db, project, renames=others + ((question.name, old, new),) * bool(new))
    request_round(records.site.db, project.name)
    return uses
