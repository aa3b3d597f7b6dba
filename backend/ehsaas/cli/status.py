"""`ehsaas status` and `ehsaas dashboard`."""

from typing import Annotated

import typer

from ehsaas.cli.options import AsJson, BackendUrl, ProjectId, QuestionName
from ehsaas.cli.terminal import print_json
from ehsaas.model.collector import without_collection


@without_collection()
def status(
    project: ProjectId = None,
    full: Annotated[
        bool, typer.Option("--full", help="Add the tables, the posts to review and what is in the data.")
    ] = False,
    question: QuestionName = None,
    json: AsJson = False,
) -> None:
    """How good the model is, whether to stop, who disagrees, and whether all is working."""
    from ehsaas.cli.status_output import show_status, status_json
    from ehsaas.project.labels.records import Records
    from ehsaas.project.report.status import status as gather

    facts = gather(Records.open(project, question), with_contents=full or json)
    print_json(status_json(facts)) if json else show_status(facts, full=full)


def dashboard(
    project: ProjectId = None,
    backend_url: BackendUrl = None,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Make a new link. Old links and open sessions stop working.")
    ] = False,
) -> None:
    """Print the link to the manager's dashboard. Whoever has it sees the posts and steers the queue."""
    from ehsaas.setup.address import address_for_browsers
    from ehsaas.setup.dashboard_link import dashboard_link, forget_token
    from ehsaas.store import projects
    from ehsaas.store.site import Site

    site = Site.open()
    if project is not None:
        projects.find(site.db, project)
    if new_token:
        forget_token(site)
    typer.echo(dashboard_link(site, backend_url or address_for_browsers(site), project))
