"""Options shared by the commands that work on a connected project."""

from pathlib import Path
from typing import Annotated

import typer

ProjectId = Annotated[
    int | None,
    typer.Option(
        "--project", metavar="ID", min=1, help="Label Studio's id for the project, as in its address."
    ),
]
BackendUrl = Annotated[
    str | None,
    typer.Option(
        "--backend-url", metavar="URL", help="Where the backend is reached.", show_default="where it listens"
    ),
]
PostsFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="The posts. Any labels in it are imported too.")
]
