"""Whether suggestions sway people: like tasks, with the suggestion hidden or shown by lot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from ehsaas.service.loop.order import SECOND_OPINION
from ehsaas.service.loop.sampling import blind_answers
from ehsaas.service.report.effort import seconds_of
from ehsaas.service.report.records import Records
from ehsaas.service.store.draws import Draw, Purpose
from ehsaas.strategy.quality import MINIMUM_ANSWERS, Estimate, difference, wilson
from ehsaas.studio.records import Annotation

WITHHELD = "withheld"


@dataclass(frozen=True)
class Arm:
    answers: int
    agreed: int  # with what the model said at the draw
    agreement: Estimate | None
    median_seconds: float | None


@dataclass(frozen=True)
class Sway:
    shown: Arm
    hidden: Arm
    effect: Estimate | None  # agreement when shown, less agreement when hidden
    needed: int  # hidden answers still to come before there is a figure
    # Dropping these from one arm alone would unbalance the two, so they stay, and dilute the effect.
    withheld_in_shown: int
    blind: dict[str, int]  # answers given with no suggestion, by the reason


def sway(records: Records) -> Sway:
    first = {answer.task: answer for answer in reversed(records.answers)}
    draws = records.draws(*Purpose)
    seen = [first[task] for task, each in draws.items() if each.purpose == Purpose.SHOWN and task in first]
    unseen = {
        purpose: list(blind_answers(records, draws, purpose).values())
        for purpose in (Purpose.AUDIT, Purpose.CHECK, Purpose.HIDDEN)
    }
    shown, hidden = _arm(draws, seen), _arm(draws, unseen[Purpose.HIDDEN])
    blind = Counter({str(purpose): len(answers) for purpose, answers in unseen.items()})
    blind[WITHHELD] = sum(answer.withheld for answer in records.answers)
    later = (answer for answer in records.answers if answer is not first[answer.task])
    blind[SECOND_OPINION] = sum(bool(a.shown_version) and not (a.shown_label or a.withheld) for a in later)
    return Sway(
        shown=shown,
        hidden=hidden,
        effect=difference(shown.agreed, shown.answers, hidden.agreed, hidden.answers),
        needed=max(0, MINIMUM_ANSWERS - hidden.answers),
        withheld_in_shown=sum(answer.withheld for answer in seen),
        blind=dict(+blind),
    )


def _arm(draws: Mapping[int, Draw], answers: Sequence[Annotation]) -> Arm:
    agreed = sum(answer.label == draws[answer.task].label for answer in answers)
    seconds = seconds_of(answers)
    agreement = wilson(agreed, len(answers), minimum=MINIMUM_ANSWERS)
    return Arm(len(answers), agreed, agreement, median(seconds) if seconds else None)
