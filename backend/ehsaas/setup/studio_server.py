"""Label Studio's own server, as `ehsaas start` runs it: with its SQLite set up for several people at once."""

import gc
from typing import Any


def take_turns(connection: Any, **_: Any) -> None:
    """As shipped, a request that meets another's write fails, sleeps a second or more, and starts again."""
    connection.transaction_mode = "IMMEDIATE"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout=30000")
        cursor.execute("PRAGMA journal_mode=WAL")


def tune(**_: Any) -> None:
    """After the first request, when its tables are made and its code is loaded."""
    request_finished.disconnect(tune)
    with database.cursor() as cursor:
        # To find the few tasks with a queue row, SQLite would go through all, twice for each that it serves.
        cursor.execute("CREATE INDEX IF NOT EXISTS ehsaas_prediction_version ON prediction (model_version)")
    # A full collection would otherwise walk all that code, and hold up every request for a third of a second.
    gc.freeze()


if __name__ == "__main__":
    from django.core.signals import request_finished
    from django.db import connection as database
    from django.db.backends.signals import connection_created
    from label_studio.server import main

    connection_created.connect(take_turns)
    request_finished.connect(tune)
    main()
