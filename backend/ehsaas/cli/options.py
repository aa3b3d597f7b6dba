"""Options shared by the commands that read a file of posts."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ehsaas.files import Posts, ReadOptions

_PANEL = "Reading the file"
DEFAULT_ENCODING = "utf-8-sig"

TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column", help="The column with the posts: a name, or a number from 1.", rich_help_panel=_PANEL
    ),
]
LabelColumn = Annotated[
    str | None,
    typer.Option(
        "--label-column",
        help="The column with the labels: a name, or a number from 1.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str,
    typer.Option(
        "--encoding",
        help="The file's encoding, such as utf-16 or cp1252.",
        show_default="UTF-8",
        rich_help_panel=_PANEL,
    ),
]
NoHeader = Annotated[
    bool, typer.Option("--no-header", help="The first row is a post.", rich_help_panel=_PANEL)
]
Labels = Annotated[
    str | None,
    typer.Option(
        "--labels",
        metavar="A,B,C",
        help="The labels, with commas between.",
        show_default="the default eight, unless the file has others",
    ),
]


def read_file(
    path: Path,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    no_header: bool = False,
    labels: str | None = None,
) -> tuple["Posts", tuple[str, ...]]:
    """The file's posts and its label set, from the options as typed."""
    from ehsaas.files import ReadOptions, choose_labels, split_labels

    given = split_labels(labels)
    posts = read_with_notes(path, ReadOptions(text_column, label_column, encoding, not no_header), given)
    return posts, choose_labels(posts, given)


def read_with_notes(path: Path, options: "ReadOptions", labels: Sequence[str] | None) -> "Posts":
    from ehsaas.files import read_posts

    posts = read_posts(path, options, labels=labels)
    for note in posts.notes:
        typer.echo(f"Note: {note}", err=True)
    return posts
