"""The `ehsaas` command. Each module imports its work inside the command, so that `--help` is quick."""

import sys

import typer

from ehsaas.errors import EhsaasError

app = typer.Typer(
    help="Get Hinglish posts labelled with emotions for the least human work.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks print local variables, and those hold tokens.
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except (EhsaasError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
