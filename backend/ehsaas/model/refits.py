"""Heavy parts of the model: refitted only when it matters, and in the background where there is one."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Basis:
    """What a part is fitted on."""

    items: frozenset[Hashable]  # posts or answers
    inputs: Hashable = None  # the part is void once this changes
    revocable: bool = False  # and, if this is set, once an item is withdrawn

    def holds_in(self, now: "Basis") -> bool:
        return self.inputs == now.inputs and (not self.revocable or self.items <= now.items)

    def outgrown_by(self, now: "Basis", share: float) -> bool:
        return now.items is not self.items and len(now.items - self.items) > share * len(self.items)


class Refitted(Generic[T]):
    """A value that is fitted again when its basis is void, or has gained the share `growth` of new items."""

    def __init__(self, name: str, growth: float) -> None:
        self.name, self._growth = name, growth
        self.value: T | None = None
        self.pending: Future[T] | None = None
        self.renewed = False  # by the last refresh
        self._basis: Basis | None = None
        self._pending_basis = Basis(frozenset())

    def refresh(
        self, now: Basis, work: Callable[[], T], background: Executor | None, *, force: bool = False
    ) -> T | None:
        """The value, or None while there is none that holds. `work` must use nothing that will change."""
        self.renewed = self._collect(now)
        if self._basis is not None and not self._basis.holds_in(now):
            self.value = self._basis = None
        if force or self._basis is None or self._basis.outgrown_by(now, self._growth):
            if background is None:
                self.value, self._basis, self.pending, self.renewed = work(), now, None, True
            elif self.pending is None:
                self.pending, self._pending_basis = background.submit(work), now
        return self.value

    def _collect(self, now: Basis) -> bool:
        if self.pending is None:
            return False
        holds = self._pending_basis.holds_in(now)
        if not holds:
            self.pending.cancel()
        if not self.pending.done():
            return False
        work, self.pending = self.pending, None
        if work.cancelled() or not holds:
            return False
        # After a failure the basis still counts, so the work is not tried again in every round.
        self._basis = self._pending_basis
        if error := work.exception():
            log.error("Fitting the %s failed, and the model goes on without: %s", self.name, error)
        self.value = None if error else work.result()
        return not error

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "pending": None}
