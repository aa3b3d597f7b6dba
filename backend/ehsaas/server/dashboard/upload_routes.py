"""From a file in the browser to a new project, or to more posts in one."""

import re
from collections import Counter
from concurrent.futures import Executor
from typing import Any

from flask import Blueprint, Response, g, request
from werkzeug.exceptions import NotFound

from ehsaas.errors import EhsaasError
from ehsaas.files.table import columns_of, quoted
from ehsaas.server.dashboard.job_starting import start_job
from ehsaas.server.dashboard.page import Fields, typed_fields, whole_number
from ehsaas.server.dashboard.rendering import render, see_other
from ehsaas.server.dashboard.upload_job import add_upload_job, left_unfinished, target_error
from ehsaas.server.dashboard.upload_messages import CAPTIONS, worded
from ehsaas.setup.dashboard_link import PATH
from ehsaas.setup.file_projects import Source, our_projects
from ehsaas.setup.schemes import load_scheme
from ehsaas.setup.uploads import POSTS, SCHEME, Upload, keep_upload, written_rows
from ehsaas.shipped import READY_SCHEMES
from ehsaas.store import jobs, projects
from ehsaas.store.projects import Project
from ehsaas.store.site import Site
from ehsaas.studio.screen import screen_for

SHOWN_POSTS = 6


def add_upload_routes(routes: Blueprint, site: Site, reader: Executor) -> None:
    @routes.route(f"{PATH}/new", methods=["GET", "POST"])
    def upload() -> Response:
        # Never the form's own id: the Back button brings it again, while a tab may still show the first file.
        project, name = _project(site), jobs.new_id()
        given = {part: file for part in (POSTS, SCHEME) if (file := request.files.get(part))}
        if POSTS not in given:
            missing = request.method == "POST"
            return render(
                "upload", 400 if missing else 200, project=project, missing=missing, csrf=g.login.csrf
            )
        for part, file in given.items():
            keep_upload(site, name, part, file.filename or "", file.stream)
        return see_other(f"{PATH}/new/{name}{f'?project={project.id}' if project else ''}")

    @routes.route(f"{PATH}/new/<name>", methods=["GET", "POST"])
    def preview(name: str) -> Response:
        if jobs.load_job(site, name):
            return see_other(f"{PATH}/jobs/{name}")
        project, typed = _project(site), typed_fields(request.form)
        upload, wanted = Upload(site, name, typed), typed.pop("action", "") == "create"
        if not upload.file(POSTS):
            raise NotFound("This upload is no longer kept. Choose the file again.")
        facts = reader.submit(_understood, upload, project).result()
        # What was confirmed must be what was on the screen.
        if wanted and not facts["error"] and typed.get("shown") == _reading(typed):
            start_job(site, add_upload_job(upload, name, project))
            return see_other(f"{PATH}/jobs/{name}")
        return render(
            "preview",
            400 if facts["error"] else 200,
            **facts,
            changed=wanted,
            shown=_reading(typed),
            upload=upload,
            typed=typed,
            written=written_rows(typed),
            ready={name: load_scheme(name).main for name in READY_SCHEMES},
            captions=CAPTIONS,
            project=project,
            csrf=g.login.csrf,
        )


def _project(site: Site) -> Project | None:
    return (
        projects.find(site.db, whole_number(request.args, "project")) if "project" in request.args else None
    )


def _reading(typed: Fields) -> str:
    """The choices that change what is read."""
    chosen = {
        name: it for name, it in typed.items() if name not in ("name", "target", "shown", "scheme") and it
    }
    rows = [tuple(row.values()) for row in written_rows(typed)]
    plain = sorted(each for each in chosen.items() if not re.search(r"\d$|^was\.", each[0]))
    return ascii((plain, rows, typed.get("scheme", "uploaded")))


def _understood(upload: Upload, project: Project | None) -> dict[str, Any]:
    file = upload.file(POSTS)
    try:
        if project:
            scheme = project.config.scheme
            posts = upload.posts(scheme)
        else:
            source = upload.source()
            posts, scheme = source.posts, source.scheme
            _check_new_project(upload, source)
    except EhsaasError as error:
        said = worded(str(error), file, scheme=upload.file(SCHEME))
        return {"error": said, "posts": None, "columns": ()}
    return {
        "error": None,
        "posts": posts,
        "scheme": scheme,
        "columns": columns_of(posts.rows[:100]),
        "notes": [worded(note, file) for note in posts.notes],
        "filled": [place for place, text in enumerate(posts.texts) if text.strip()],
        "uses": Counter(
            label for given in posts.given for label in {it for choice in given for it in choice}
        ),
        "labelled": sum(map(bool, posts.given)),
        "labels": scheme.main.labels,
        "most": SHOWN_POSTS,
    }


def _check_new_project(upload: Upload, source: Source) -> None:
    target_error(upload.choices)
    if not source.own_config:
        screen_for(source.scheme)
    site = upload.site
    if any(name == source.name and not left_unfinished(site, it) for name, it in our_projects(site)):
        raise EhsaasError(
            f"There is a project for {quoted(source.name)} already. Give this one another name, "
            "or add the posts on that project's Set-up page."
        )
