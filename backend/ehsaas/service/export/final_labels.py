"""Each task's final label, and how it came about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ehsaas.service.store.mirror import Pool
from ehsaas.strategy.agreement import majority
from ehsaas.studio.records import Annotation


class Origin(StrEnum):
    BLIND = "blind"
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    SUGGESTED = "suggested"  # accepted or corrected: what was shown is no longer on record
    IMPORTED = "imported"
    MAJORITY = "majority"
    MACHINE = "machine"
    TIE = "tie"


@dataclass(frozen=True)
class FinalLabel:
    label: str | None  # None for a tie
    origin: Origin
    votes: tuple[tuple[str, int], ...]  # people's, most first
    confidence: float | None  # the model's in this label, when it was suggested or written
    version: str | None
    unsure: bool


def final_labels(annotations: Iterable[Annotation]) -> dict[int, FinalLabel]:
    """By task, for those that have any label. A person's always beats the machine's."""
    by_task = defaultdict(list)
    for annotation in annotations:
        if annotation.label is not None:
            by_task[annotation.task].append(annotation)
    return {task: _settle(labelled) for task, labelled in by_task.items()}


def _settle(annotations: Sequence[Annotation]) -> FinalLabel:
    # One vote each, the latest. An import credits all its labels to whoever ran it, so those all count.
    voters = {
        (each.author, each.id if each.imported or each.author is None else None): each
        for each in sorted(annotations, key=lambda each: (each.updated, each.id))
        if each.teaches
    }
    answers = list(voters.values())
    if not answers:
        last = annotations[-1]
        return FinalLabel(last.label, Origin.MACHINE, (), last.shown_confidence, last.shown_version, False)
    vote = majority(answer.label for answer in answers)
    origin = Origin.TIE if vote.tied else Origin.MAJORITY if len(answers) > 1 else _origin(answers[0])
    agreeing = next((each for each in answers if vote.label and each.shown_label == vote.label), None)
    shown = agreeing or next((each for each in answers if each.shown_label), None)
    return FinalLabel(
        vote.label,
        origin,
        vote.votes,
        agreeing.shown_confidence if agreeing else None,
        shown.shown_version if shown else None,
        unsure=any(answer.unsure for answer in answers),
    )


def _origin(answer: Annotation) -> Origin:
    if answer.shown_label is not None:
        return Origin.ACCEPTED if answer.label == answer.shown_label else Origin.CORRECTED
    if answer.imported:
        return Origin.IMPORTED
    return Origin.SUGGESTED if answer.suggested else Origin.BLIND


def peoples_labels(pool: Pool) -> list[str | None]:
    """For each of the pool's posts; None where people gave none, or are tied."""
    finals = final_labels(pool.answers)
    return [finals[task].label if task in finals else None for task in pool.ids.tolist()]
