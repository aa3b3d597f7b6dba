"""The WSGI application."""

from contextlib import suppress

from flask import Flask
from sqlalchemy.exc import DBAPIError

from ehsaas.server.dashboard.job_starting import resume_jobs
from ehsaas.server.dashboard.routes import dashboard_routes
from ehsaas.server.replies import failure_reply
from ehsaas.server.routes import backend_routes
from ehsaas.store.site import Site
from ehsaas.worker.logs import start_logging
from ehsaas.worker.preparing import tune_memory
from ehsaas.worker.starting import start_rounds


def create_app(site: Site) -> Flask:
    # Not label-studio-ml's own app, which forks for each webhook, shares one model among all projects,
    # and logs requests' tokens.
    app = Flask(__name__, static_folder=None)
    app.register_error_handler(Exception, failure_reply)
    app.register_blueprint(backend_routes(site))
    app.register_blueprint(dashboard_routes(site))
    return app


def running_app(site: Site) -> Flask:
    """The application, with rounds running behind it."""
    start_logging()
    # A faulty lexicon should stop the start, and the first annotator should not wait for a good one.
    site.lexicon.read("khushi")
    tune_memory()
    start_rounds(site)
    with suppress(DBAPIError):  # on a full disk, the last model can still suggest
        resume_jobs(site)
    return create_app(site)
