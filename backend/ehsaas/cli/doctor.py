"""`ehsaas doctor`."""

import typer

from ehsaas.cli.site_options import DEFAULT_BACKEND_URL, BackendUrl, ProjectId


def doctor(project: ProjectId = None, backend_url: BackendUrl = DEFAULT_BACKEND_URL) -> None:
    """Check the connection with Label Studio, and give the remedy for each fault."""
    from ehsaas.service.setup.doctor import examine
    from ehsaas.service.site import Site

    faults = 0
    for finding in examine(Site.open(), project, backend_url):
        if finding.remedy is None:
            typer.echo(f"{typer.style('ok  ', 'green')}  {finding.subject}")
        else:
            faults += 1
            typer.echo(f"{typer.style('FAIL', 'red')}  {finding.subject}\n      {finding.remedy}")
    raise typer.Exit(1 if faults else 0)
