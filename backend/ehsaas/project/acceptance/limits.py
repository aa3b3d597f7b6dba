"""Whether the labels that are still free may be written. Each apply asks this again as it goes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.acceptance.bounds import checked, data_set_error
from ehsaas.project.labels.records import Records
from ehsaas.store.batches import Batch, Method
from ehsaas.store.targets import load_target
from ehsaas.strategy.acceptance import rounded_up, tolerated


class BoundMissed(EhsaasError):
    pass


class Limit(Protocol):
    def __call__(self, to_write: int, answered: int, /) -> float | None:
        """The most that may be wrong, as a share of `to_write`. People have `answered` others meanwhile."""


def limit_for(records: Records, batch: Batch, tasks: Collection[int]) -> Limit:
    """`tasks` are those that the batch has written, or is about to."""
    state = checked(records, batch)
    error = load_target(records.site.db, records.project.name).error or 0
    so_far = data_set_error(records)
    earlier = so_far.unchecked + sum(
        it.most_wrong(n) for it, n in so_far.batches if it.batch.number != batch.number
    )
    others = sum(final.labelled and task not in tasks for task, final in records.all_finals.items())

    def of_data_set(to_write: int, answered: int) -> float:
        most, size = state.most_wrong(to_write), others + answered + to_write
        if earlier + most > tolerated(error, size):
            raise BoundMissed(
                f"Up to {earlier + most:,} of the {size:,} labels could be wrong, and the target allows "
                f"{tolerated(error, size):,}. Let people answer a few more posts, and apply again."
            )
        return most / to_write

    def of_batch(to_write: int) -> float | None:
        """Every error that the check did not see is charged to the labels that are left to write."""
        verdict = replace(batch, errors=state.errors).verdict(to_write)
        if verdict is None or verdict.accepted:
            return verdict.error_limit if verdict else None
        limit = rounded_up(verdict.error_limit)
        excluded = f" {state.excluded:,} checks by an excluded annotator count as errors."
        raise BoundMissed(
            f"{to_write:,} of the {batch.candidates - batch.checks:,} unchecked candidates are still free, "
            f"and of those the check shows only that at most {limit:.1%} are wrong, "
            f"a bound of {limit:g}.{excluded if state.excluded else ''}",
            *[Remedy.LOOSEN_BOUND] * (limit < 1),
        )

    def limit(to_write: int, answered: int) -> float | None:
        if not to_write:
            raise BoundMissed("No candidate is left to label.")
        return of_data_set(to_write, answered) if batch.method == Method.TARGET else of_batch(to_write)

    return limit
