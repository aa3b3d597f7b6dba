"""A table in the terminal, in which users' text stays text."""

from collections.abc import Iterable, Sequence


def print_table(headers: Sequence[object], rows: Iterable[Sequence[object]], *, words: int = 1) -> None:
    """The first `words` columns are set left, and the rest, being numbers, right."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (
        Column(str(header), justify="left" if place < words else "right", overflow="fold")
        for place, header in enumerate(headers)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(_printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def _printable(cell: object) -> str:
    """An escape character in a post would otherwise be a command to the terminal."""
    return "".join("\ufffd" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in str(cell))
