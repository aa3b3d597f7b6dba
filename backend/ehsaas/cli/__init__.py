"""The `ehsaas` command. Each module imports its work inside the command, so that `--help` is quick."""

import gc
import os
import sys
from collections.abc import Callable

import typer

from ehsaas.cli import (
    accept,
    ask,
    compare,
    explain,
    export,
    label,
    labels,
    lexicon,
    queue,
    review,
    serve,
    set_up,
    shares,
    simulate,
    status,
    team,
    train,
)
from ehsaas.cli.options import with_groups
from ehsaas.errors import EhsaasError
from ehsaas.model.collector import collect_less_often
from ehsaas.server.remedies import command_for

app = typer.Typer(
    help="Get Hinglish posts labelled with emotions for the least human work.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks print local variables, and those hold tokens.
    pretty_exceptions_enable=False,
)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Set up": [
        set_up.start,
        serve.serve,
        serve.worker,
        set_up.connect,
        set_up.import_,
        set_up.learn_from,
        set_up.doctor,
        set_up.forget,
    ],
    "Manage": [status.dashboard, status.status, shares.shares, ask.ask, export.export],
    "On a file": [label.label, train.train, compare.compare, explain.explain, simulate.simulate],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(_command.__name__.strip("_").replace("_", "-"), rich_help_panel=_panel)(
            with_groups(_command)
        )
for _name, _group in {
    "queue": queue.app,
    "review": review.app,
    "team": team.app,
    "accept": accept.app,
    "labels": labels.app,
    "lexicon": lexicon.app,
}.items():
    app.add_typer(_group, name=_name, rich_help_panel="Manage")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the others would only spin, from the import on
    collect_less_often()
    try:
        app()
    except EhsaasError as error:
        sys.exit(" ".join(["Error:", str(error), *map(command_for, error.remedies)]))
    except OSError as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        from sqlalchemy.exc import DBAPIError  # here, since importing it would slow every command

        from ehsaas.store.database import describe

        if not isinstance(error, DBAPIError):
            raise
        sys.exit(f"Error: {describe(error)}")
    finally:
        gc.freeze()  # or Python would search every object for cycles on its way out, for a fifth of a second
