"""Heavy parts of the model: refitted only when it matters, and in the background where there is one."""

import logging
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Basis:
    """What a part is fitted on."""

    facts: Counter[Any] = field(default_factory=Counter)  # it is void once one of these is withdrawn
    size: int = 0
    inputs: Hashable = None  # it is void once this changes

    def holds_in(self, now: "Basis") -> bool:
        return self.inputs == now.inputs and all(now.facts[fact] >= n for fact, n in self.facts.items())


class Refitted(Generic[T]):
    """A value that is fitted again when its basis is void, or has grown by the factor `growth`."""

    def __init__(self, name: str, growth: float) -> None:
        self.name, self._growth = name, growth
        self.value: T | None = None
        self.pending: Future[T] | None = None
        self._basis: Basis | None = None
        self._pending_basis = Basis()

    def refresh(
        self,
        now: Basis,
        job: Callable[[], Callable[[], T]],
        background: Executor | None,
        *,
        force: bool = False,
    ) -> bool:
        """Whether there is a new value. `job` gathers the inputs here and now, and returns the long work."""
        arrived = self._collect(now)
        if self._basis is not None and not self._basis.holds_in(now):
            self.value = self._basis = None
        due = force or self._basis is None or now.size > self._growth * self._basis.size
        if due and background is None:
            self.value, self._basis, self.pending = job()(), now, None
            return True
        if due and background is not None and self.pending is None:
            self.pending, self._pending_basis = background.submit(job()), now
        return arrived

    def clear(self) -> None:
        self.value = self._basis = self.pending = None

    def _collect(self, now: Basis) -> bool:
        if self.pending is None or not self.pending.done():
            return False
        work, self.pending = self.pending, None
        if work.cancelled() or not self._pending_basis.holds_in(now):
            return False
        # After a failure the basis still counts, so the work is not tried again in every round.
        self._basis = self._pending_basis
        if error := work.exception():
            log.error("Fitting the %s failed, and the model goes on without: %s", self.name, error)
        self.value = None if error else work.result()
        return not error

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "pending": None}
