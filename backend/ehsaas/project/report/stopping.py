"""Whether labelling can stop."""

from collections.abc import Sequence
from dataclasses import dataclass

from ehsaas.project.acceptance.bounds import with_present_limit
from ehsaas.project.acceptance.target_status import (
    USUAL_TARGET,
    Preview,
    TargetStatus,
    previews,
    target_status,
)
from ehsaas.project.labels.records import Records
from ehsaas.project.report.accuracy import Accuracy
from ehsaas.project.report.effort import Tally, TimeSpent, progress, time_spent
from ehsaas.store.batches import Batch
from ehsaas.strategy.forecast import MINIMUM_POINTS, Forecast, forecast
from ehsaas.strategy.quality import MINIMUM_ANSWERS


@dataclass(frozen=True)
class Stopping:
    progress: Tally
    time: TimeSpent
    forecast: Forecast | None
    look_again: int | None  # answers until there may be one; None if audits are off
    target: TargetStatus
    previews: list[Preview]  # only while no target is set
    batches: list[Batch]  # the newest first

    @property
    def preview(self) -> Preview | None:
        return next((each for each in self.previews if each.error == USUAL_TARGET), None)


def stopping(records: Records, accuracy: Accuracy, targets: Sequence[float] = (USUAL_TARGET,)) -> Stopping:
    done = progress(records)
    curve = [(point.labels, point.accuracy.value) for point in accuracy.forecast_curve]
    target = target_status(records)
    return Stopping(
        progress=done,
        time=time_spent(records, done),
        # Labelling everything that is left would leave the model nothing to be better at.
        forecast=forecast(curve, more=done.waiting // 2) if done.waiting > 1 else None,
        look_again=_look_again(records, curve),
        target=target,
        previews=[] if target.error else previews(records, targets),
        batches=[with_present_limit(records, each) for each in reversed(records.batches)],
    )


def _look_again(records: Records, curve: list[tuple[int, float]]) -> int | None:
    """A forecast needs several points of audits, between which the labels have doubled."""
    if not (share := records.project.policy.audit_share):
        return None
    labels, per_point = len(records.votes), MINIMUM_ANSWERS / share
    first = curve[0][0] if curve else labels + per_point / 2
    return round(
        max((MINIMUM_POINTS - len(curve)) * per_point, 2 * first + per_point / 2 - labels, per_point / 2)
    )
