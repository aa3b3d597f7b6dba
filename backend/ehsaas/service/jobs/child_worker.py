"""The worker that a server runs for itself when there is no Redis."""

import logging
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NoReturn

import ehsaas
from ehsaas.service.children import exit_with_parent
from ehsaas.service.jobs.polling import for_each_due_project
from ehsaas.service.logs import start_logging
from ehsaas.service.site import Site

log = logging.getLogger(__name__)

RESTART_SECONDS = 1


def keep_running() -> NoReturn:
    # Run through `_wsgi.py`, the package is on our path without being installed.
    folders = [str(Path(ehsaas.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
    while True:
        # Its own session, so that Ctrl-C reaches the server alone and the worker follows it out.
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, start_new_session=True
        ) as worker:
            log.error("The worker stopped with status %d. Starting another.", worker.wait())
        time.sleep(RESTART_SECONDS)


def _work() -> NoReturn:
    exit_with_parent()
    start_logging()
    from ehsaas.service.loop.rounds import Rounds  # the server imports this module, and needs none of that

    site = Site.open()
    for_each_due_project(site, Rounds(site).run)


if __name__ == "__main__":
    _work()
