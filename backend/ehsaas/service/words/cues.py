"""The words that count for one project, on top of the shipped lexicon."""

from sqlalchemy import Engine

from ehsaas.rules import Cue
from ehsaas.service.store.mirror import Pool
from ehsaas.service.store.projects import Project


def project_cues(db: Engine, project: Project, pool: Pool) -> list[Cue]:
    marked = {form.strip(): answer.label for answer in pool.answers for form in answer.cues}
    return [Cue(form, label) for form, label in sorted(marked.items()) if form and label]
