"""Showing a project's pages, and doing what their forms ask."""

from concurrent.futures import Executor
from urllib.parse import urlencode

from flask import Blueprint, Response, g, request
from werkzeug.exceptions import NotFound

from ehsaas.errors import EhsaasError
from ehsaas.model.collector import without_collection
from ehsaas.project.labels.records import Records
from ehsaas.project.report.health import health
from ehsaas.project.report.problems import problems
from ehsaas.server.dashboard.job_starting import start_job
from ehsaas.server.dashboard.page import CARRIED, INCOMPLETE, typed_fields
from ehsaas.server.dashboard.pages import PAGES
from ehsaas.server.dashboard.rendering import attachment, render, see_other
from ehsaas.setup.dashboard_link import PATH
from ehsaas.store import jobs, projects
from ehsaas.store.site import Site

_NO_PAGE = "The dashboard has no such page."


def add_project_routes(routes: Blueprint, site: Site, reader: Executor) -> None:
    @routes.route(f"{PATH}/<int:number>/", strict_slashes=False)
    def project_front(number: int) -> Response:
        return see_other(f"{PATH}/{number}/overview")

    @routes.route(f"{PATH}/<path:rest>")
    def nowhere(rest: str) -> Response:
        raise NotFound(_NO_PAGE)

    @routes.route(f"{PATH}/<int:number>/<name>/", methods=["GET", "POST"], strict_slashes=False)
    @without_collection()  # the records form no cycles, and searching them would take a quarter of the time
    def page(number: int, name: str) -> Response:
        if name not in PAGES:
            raise NotFound(_NO_PAGE)
        if request.path.endswith("/"):  # the pages' links are relative
            return see_other(f"{PATH}/{number}/{name}")
        try:
            records = Records(site, projects.find(site.db, number), request.args.get("question"))
            records.question  # noqa: B018  (an unknown one is refused before any action is done)
        except EhsaasError as error:
            raise NotFound(str(error)) from None
        try:
            if request.method == "POST":
                return _act(records, name)
            if download := PAGES[name].downloads.get(request.args.get("download", "")):
                return attachment(reader.submit(download, records, request.args).result())
        except EhsaasError as error:
            return show(Records(site, records.project, records.about), name, refusal=error)
        return show(records, name)

    def show(records: Records, name: str, refusal: EhsaasError | None = None) -> Response:
        project, studio = records.project, site.settings.studio_link
        return render(
            name,
            400 if refusal else 200,
            **reader.submit(PAGES[name].facts, records, request.args).result(),
            pages=PAGES,
            page=name,
            project=project,
            problems=reader.submit(problems, records).result(),
            questions=records.questions,
            question=records.question,
            labels=records.question.labels,
            health=health(site, project),
            jobs=jobs.jobs_of(site, project.name),
            studio=studio and f"{studio}/projects/{project.id}/data",
            csrf=g.login.csrf,
            done=PAGES[name].done.get(request.args.get("done", "")),
            refusal=refusal,
            typed=request.form,
        )


def _act(records: Records, name: str) -> Response:
    page, project, action = PAGES[name], records.project, request.form.get("action", "")
    if project.gone and action in page.actions:
        raise EhsaasError("The project is no longer in Label Studio, so nothing was changed.")
    if (confirmation := page.confirmations.get(action)) and "confirmed" not in request.form:
        asked = confirmation(records, request.form)
        typed = [(key, it) for key, it in request.form.items(multi=True) if key not in CARRIED]
        fields = [*((key, it) for key, it in typed if key not in asked.fields), *asked.fields.items()]
        return render("confirm", asked=asked, fields=fields, project=project, page=name, csrf=g.login.csrf)
    if long_action := page.long_actions.get(action):
        form = typed_fields(request.form)
        job = jobs.add_job(
            records.site, request.form.get("once", ""), project.name, name, long_action.title, form
        )
        start_job(records.site, job)
        return see_other(f"{PATH}/jobs/{job.id}")
    if action not in page.actions:
        raise EhsaasError(INCOMPLETE)
    query = {**request.args.to_dict(), "done": page.actions[action](records, request.form)}
    return see_other(f"{PATH}/{project.id}/{name}?{urlencode(query)}")
