"""Options shared by the commands that work on a connected project."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_PORT = 9090
DEFAULT_BACKEND_URL = f"http://127.0.0.1:{DEFAULT_PORT}"

ProjectId = Annotated[
    int | None,
    typer.Option(
        "--project", metavar="ID", min=1, help="Label Studio's id for the project, as in its address."
    ),
]
BackendUrl = Annotated[
    str, typer.Option("--backend-url", metavar="URL", help="Where the backend is reached.")
]
PostsFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="The posts. Any labels in it are imported too.")
]
