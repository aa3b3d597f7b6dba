"""Printing users' text, which may hold Rich markup, escape codes or line breaks."""

import json
import re
from collections.abc import Iterable, Sequence

import typer
from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.text import Text

from ehsaas.cli.plain_table import print_table

# Control characters, the marks that reverse the direction of text, and halves of a character.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_CHARACTERS = 140


def plain(text: object) -> str:
    return _UNSAFE.sub(" ", str(text))


def excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT_CHARACTERS else text[: _EXCERPT_CHARACTERS - 1] + "…"


def heading(text: str) -> None:
    Console().print()
    line(text, "bold")


def line(text: str, style: str = "") -> None:
    Console().print(Text(plain(text), style), soft_wrap=True)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints nothing with no rows. Put a post last: terminals disagree on the width of Devanagari."""
    if cells := [[plain(cell) for cell in row] for row in rows]:
        typer.echo()
        print_table([plain(header) for header in headers], cells, words=len(headers))


def print_json(value: object) -> None:
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2)
    typer.echo(_UNSAFE.sub(lambda found: "\n" if found[0] == "\n" else json.dumps(found[0])[1:-1], text))
