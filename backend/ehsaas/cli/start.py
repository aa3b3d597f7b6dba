"""`ehsaas start`."""

import os
import signal
from threading import Thread
from typing import Annotated

import typer

from ehsaas.cli.options import (
    DEFAULT_ENCODING,
    Encoding,
    LabelColumn,
    Labels,
    NoHeader,
    TextColumn,
    read_file,
)
from ehsaas.cli.site_options import DEFAULT_PORT, PostsFile
from ehsaas.errors import EhsaasError

LOOPBACK = "127.0.0.1"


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
    from filelock import FileLock, Timeout

    from ehsaas.cli.setting_up import project_link, set_up, source_of
    from ehsaas.server.listening import claim_port, make_server
    from ehsaas.service.local_account import LocalAccount
    from ehsaas.service.private_files import private_folder
    from ehsaas.service.report.link import dashboard_link
    from ehsaas.service.settings import load_settings
    from ehsaas.service.setup.local_studio import check_installed, run_studio
    from ehsaas.service.site import Site
    from ehsaas.studio.project import invitation_link

    check_installed()
    source = None
    if file:
        read = read_file(
            file,
            text_column=text_column,
            label_column=label_column,
            encoding=encoding,
            no_header=no_header,
            labels=labels,
        )
        source = source_of(file, read)
    settings = load_settings()
    home = private_folder(settings.folder)
    listener = claim_port(settings, LOOPBACK, backend_port, "--backend-port")
    # Label Studio would quietly move to another port.
    claim_port(settings, LOOPBACK, port, "--port").close()
    try:
        running = FileLock(home / "start.lock").acquire(blocking=False)
    except Timeout:
        raise EhsaasError(f"Ehsaas already runs from {home}. Stop it, or set another EHSAAS_HOME.") from None

    account = (LocalAccount.load(home) or LocalAccount()).model_copy(update={"port": port})
    account.save(home)
    os.environ.update(account.backend_environment())
    site = Site.open()
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, signal.default_int_handler)
    typer.echo("Starting Label Studio. The first start takes about a minute…")
    try:
        with running, run_studio(home / "label-studio", account) as studio:
            studio.wait_until_up()
            Thread(target=make_server(site, listener).run, daemon=True).start()
            backend_url = f"http://{LOOPBACK}:{backend_port}"
            ready = set_up(site, source, backend_url)
            lines = [
                *(("Label at", project_link(site, project)) for project in ready),
                ("Email", account.email),
                ("Password", account.password),
                ("Invite annotators", invitation_link(site.studio)),
                ("Dashboard", dashboard_link(site, backend_url)),
                ("Your data is in", str(home)),
            ]
            typer.echo("\n".join(["", "Ready.", *(f"  {name + ':':19}{value}" for name, value in lines)]))
            typer.echo("Log in and press “Label All Tasks”. Ctrl-C stops; the same command resumes.\n")
            studio.process.wait()
            raise EhsaasError(f"Label Studio stopped. Its log is {studio.log}.")
    except KeyboardInterrupt:
        typer.echo("\nStopped. Nothing is lost.")
