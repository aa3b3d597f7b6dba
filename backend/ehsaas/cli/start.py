"""`ehsaas start`."""

from typing import Annotated

import typer

from ehsaas.addresses import DEFAULT_PORT
from ehsaas.cli.options import (
    DEFAULT_ENCODING,
    Encoding,
    LabelColumn,
    Labels,
    NoHeader,
    TextColumn,
)
from ehsaas.cli.site_options import PostsFile


def start(
    file: PostsFile = None,
    labels: Labels = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="Label Studio's port.")] = 8080,
    backend_port: Annotated[int, typer.Option(min=1, max=65535, help="The backend's port.")] = DEFAULT_PORT,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    encoding: Encoding = DEFAULT_ENCODING,
    no_header: NoHeader = False,
) -> None:
    """Run a local Label Studio and the backend, with a project ready from FILE or the examples."""
    from ehsaas.cli.local_site import run_local_site
    from ehsaas.cli.setting_up import read_source

    source = read_source(
        file,
        labels=labels,
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        no_header=no_header,
    )
    try:
        run_local_site(source, studio_port=port, backend_port=backend_port)
    except KeyboardInterrupt:
        typer.echo("\nStopped. Nothing is lost.")
