"""Keeps CSV cells from running as spreadsheet formulas, in a way that can be undone."""

import re

# A cell that already begins with apostrophes gets one more, so that removing one always gives the original.
_NEEDS_GUARD = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def guard(cell: str, *, is_post: bool = False) -> str:
    """A negative number is harmless, and stays a number unless it is a post."""
    return (
        "'" + cell if _NEEDS_GUARD.match(cell) and (is_post or not _NEGATIVE_NUMBER.fullmatch(cell)) else cell
    )


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def is_unguarded(cell: str) -> bool:
    """Whether this cell cannot have come from `guard`."""
    return not cell.startswith("'") and guard(cell) != cell
