"""Every fact about a project at once, for a caller that can wait for the slow ones."""

from dataclasses import dataclass

from ehsaas.core import Question
from ehsaas.project.acceptance.offers import Offer, offers
from ehsaas.project.labels.records import Records
from ehsaas.project.report.accuracy import Accuracy, audit_accuracy
from ehsaas.project.report.annotators import Agreement, Annotator, agreement, annotators
from ehsaas.project.report.contents import Contents, contents, prepare_topics
from ehsaas.project.report.health import Health, health
from ehsaas.project.report.label_issues import LookWrong, ToSettle, look_wrong, to_settle
from ehsaas.project.report.problems import Problem, problems
from ehsaas.project.report.sources import SourceReport, source_accuracy
from ehsaas.project.report.stopping import Stopping, stopping
from ehsaas.project.report.suggestion_bias import SuggestionBias, suggestion_bias
from ehsaas.store.policy import Policy


@dataclass(frozen=True)
class Status:
    project: int
    title: str
    questions: tuple[Question, ...]
    question: str  # the one that the figures by label are about
    health: Health
    problems: list[Problem]
    policy: Policy
    accuracy: Accuracy
    sources: SourceReport
    stopping: Stopping
    offers: list[Offer]  # only while no target is set
    sway: SuggestionBias
    agreement: Agreement
    annotators: tuple[Annotator, ...]
    to_settle: ToSettle
    look_wrong: LookWrong
    contents: Contents | None


def status(records: Records, *, with_contents: bool) -> Status:
    if with_contents:
        prepare_topics(records)
    project, accuracy = records.project, audit_accuracy(records)
    stop, agreed = stopping(records, accuracy), agreement(records)
    return Status(
        project=project.id,
        title=project.title,
        questions=records.questions,
        question=records.question.name,
        health=health(records.site, project),
        problems=problems(records),
        policy=project.policy,
        accuracy=accuracy,
        sources=source_accuracy(records),
        stopping=stop,
        offers=[] if stop.target.error else offers(records),
        sway=suggestion_bias(records),
        agreement=agreed,
        annotators=annotators(records, agreed),
        to_settle=to_settle(records),
        look_wrong=look_wrong(records),
        contents=contents(records) if with_contents else None,
    )
