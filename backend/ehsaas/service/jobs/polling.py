"""Watching the schedule."""

import logging
import time
from collections.abc import Callable
from typing import NoReturn

from sqlalchemy.exc import DBAPIError

from ehsaas.service.site import Site
from ehsaas.service.store.database import describe
from ehsaas.service.store.schedule import due_projects

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
TROUBLE_SECONDS = 3


def for_each_due_project(site: Site, act: Callable[[str], None]) -> NoReturn:
    while True:
        try:
            for project in due_projects(site.db, site.settings.repair_seconds):
                act(project)
        except (DBAPIError, OSError) as error:
            log.error("%s", describe(error) if isinstance(error, DBAPIError) else error)
            time.sleep(TROUBLE_SECONDS)
        time.sleep(POLL_SECONDS)
