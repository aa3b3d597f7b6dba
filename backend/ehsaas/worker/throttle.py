"""Keeping a round's requests out of the way of annotators, and of shorter rounds."""

from time import sleep, time

from sqlalchemy import Engine

from ehsaas.store.schedule import all_requests_made, has_round_since

NEXT_TASK_SECONDS = 0.15
MOST_PAUSES = 8  # in a round, so that a steady stream of labels cannot starve the queue
USUAL_ROUND_SECONDS = 2.5


class Throttle:
    """Call it before each request of one round."""

    def __init__(self, db: Engine) -> None:
        self._db, self._started = db, time()
        self._seen: int | None = None
        self._pauses, self._waited = 0, 0.0

    def __call__(self) -> None:
        # A webhook means that someone is about to ask for their next task.
        while self._pauses < MOST_PAUSES and (made := all_requests_made(self._db)) != self._seen:
            self._seen, self._pauses = made, self._pauses + 1
            sleep(NEXT_TASK_SECONDS)
        while self._should_give_way():
            self._waited += NEXT_TASK_SECONDS
            sleep(NEXT_TASK_SECONDS)

    def _should_give_way(self) -> bool:
        """While Label Studio sends a long round its pages, all other requests take four times as long.

        So a long round lets later ones pass, but for no more than half of its time.
        """
        now = time()
        is_long = now - self._started > max(USUAL_ROUND_SECONDS, 2 * self._waited)
        return is_long and has_round_since(self._db, now - USUAL_ROUND_SECONDS)
