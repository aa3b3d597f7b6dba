"""Keeping a round's requests out of the annotators' way."""

from time import sleep

from sqlalchemy import Engine

from ehsaas.store.schedule import all_requests_made

NEXT_TASK_SECONDS = 0.15
MOST_PAUSES = 8  # in a round, so that a steady stream of labels cannot starve the queue


class Throttle:
    """A webhook means that someone is about to ask for their next task. Call this before each request."""

    def __init__(self, db: Engine) -> None:
        self._db = db
        self._seen: int | None = None
        self._pauses = 0

    def __call__(self) -> None:
        while self._pauses < MOST_PAUSES and (made := all_requests_made(self._db)) != self._seen:
            self._seen, self._pauses = made, self._pauses + 1
            sleep(NEXT_TASK_SECONDS)
