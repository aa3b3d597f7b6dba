"""Keeping Label Studio truthful after an apply: a person's label wins, and an edit is its editor's."""

from ehsaas.service.site import Site
from ehsaas.service.store.mirror import Pool
from ehsaas.service.store.projects import Project
from ehsaas.service.store.schedule import request_round
from ehsaas.studio.machine_labels import credit_editor, withdraw

MOST_WRITES = 20  # in one round, since the queue waits for them


def put_people_first(site: Site, project: Project, pool: Pool) -> None:
    labelled = {answer.task for answer in pool.answers}
    writes = []
    for annotation in pool.annotations:
        if annotation.miscredited:
            writes.append((credit_editor, annotation))
        elif annotation.machine:
            if annotation.task in labelled:
                writes.append((withdraw, annotation))
            labelled.add(annotation.task)  # a second machine label goes too
    for write, annotation in writes[:MOST_WRITES]:
        write(site.studio, project.config, annotation)
    if len(writes) > MOST_WRITES:
        request_round(site.db, project.name)
