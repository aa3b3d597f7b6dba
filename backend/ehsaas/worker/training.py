"""A project's learner inside a worker, and the models that it publishes."""

import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from typing import Any

import numpy as np

from ehsaas.core import Answer
from ehsaas.learner import Learner, Options, Outcome
from ehsaas.project.labels.records import Records
from ehsaas.project.opinions.own_labels import keep_for_audits, publish_own_labels
from ehsaas.project.opinions.sources import heard
from ehsaas.project.report.contents import prepare_reports
from ehsaas.project.words.cues import project_cues
from ehsaas.project.words.marks import read_marks
from ehsaas.rules import Cue
from ehsaas.store.external_labels import load_external_labels
from ehsaas.store.memory import release_memory
from ehsaas.store.schedule import request_round
from ehsaas.store.scores import PREDICTOR, SCORES, Scores, checksum
from ehsaas.store.site import Site
from ehsaas.store.words import key_of
from ehsaas.studio.results import VERSION_PREFIX

log = logging.getLogger(__name__)

LEARNER = "learner"
SAVE_EVERY_SECONDS = 60


class Trainer:
    def __init__(self, site: Site, background: Executor | None, learner: Learner | None = None) -> None:
        """A `learner` that is given stands in for the one that the site's settings describe."""
        self._site, self._background, self._given = site, background, learner
        settings = site.settings
        self._options = Options(model=settings.model, vectors=settings.vectors, encoder=settings.encoder)
        self._learner: Learner | None = None
        self._recipe, self._has_opinions = "", False
        self._pending: Sequence[Future[Any]] = ()
        self._indexing: Future[None] | None = None
        self._unsaved, self._saved = False, 0.0
        self.last_used = time.monotonic()

    def learn(self, records: Records, *, full: bool) -> tuple[Outcome, str] | None:
        """The new model and a digest of its inputs. None where the published one is up to date."""
        pool, cues = records.pool, project_cues(records)
        answers, external = _answers(records, cues), load_external_labels(self._site.db, records.project.name)
        recipe = _digest(records.questions, self._options, self._site.lexicon.stamp)
        checksums = np.fromiter(map(checksum, pool.posts), np.uint32, len(pool.ids))
        lessons = [(each.post, each.question, each.labels, each.cues) for each in answers]
        opinions = list(heard(records).opinions)
        posts = pool.ids.tobytes().hex(), checksums.tobytes().hex()
        inputs = _digest(recipe, *posts, lessons, external, cues, opinions)
        published: Scores | None = records.cache.read(SCORES)
        if published and published.inputs == inputs and records.cache.revision(PREDICTOR) and not full:
            still_working = bool(self._pending) and not any(work.done() for work in self._pending)
            if published.settled or still_working:
                return None
        self.last_used, self._has_opinions = time.monotonic(), bool(opinions)
        learner = self._given or self._learner_for(records, recipe)
        try:
            return learner.learn(
                pool.posts,
                answers,
                external=external,
                cues=cues,
                opinions=opinions,
                full=full,
                background=self._background,
            ), inputs
        except Exception:
            self._learner, self._pending = None, ()  # it may be half updated
            raise

    def publish(self, records: Records, model: tuple[Outcome, str]) -> None:
        (outcome, inputs), project, pool = model, records.project, records.pool
        said = (each.probabilities.tobytes() for each in outcome.predictions.values())
        mark = hashlib.blake2b(b"".join([inputs.encode(), *said]), digest_size=3).hexdigest()
        scores = Scores(
            version=f"{VERSION_PREFIX}{len(records.votes)}-{mark}",
            labels_known=len(records.votes),
            inputs=inputs,
            settled=not outcome.pending,
            ids=pool.ids,
            checksums=np.fromiter(map(checksum, pool.posts), np.uint32, len(pool.ids)),
            predictions=outcome.predictions,
            held_out=outcome.held_out,
            duplicates=outcome.duplicates,
        )
        records.cache.write(PREDICTOR, outcome.predictor)
        if self._has_opinions:
            publish_own_labels(records, scores.version, outcome.own)
        records.cache.write(SCORES, scores)
        for work in set(outcome.pending) - set(self._pending):
            work.add_done_callback(lambda _: request_round(self._site.db, project.name))
        self._pending = outcome.pending
        self._unsaved |= bool(outcome.refitted)
        refitted = f", refitted {', '.join(outcome.refitted)}" if outcome.refitted else ""
        log.info("Project %d: model %s on %d posts%s.", project.id, scores.version, len(pool.ids), refitted)

    def prepare_reports(self, records: Records) -> None:
        keep_for_audits(records)
        # Behind a refit it would wait its turn holding all these records, and a round follows each refit.
        if self._background and not self._pending and (self._indexing is None or self._indexing.done()):
            self._indexing = self._background.submit(prepare_reports, records)

    def tidy(self, project: str) -> None:
        """Housekeeping that nobody waits for: save the slow parts for a restart, and drop old ones."""
        cache, due = self._site.cache(project), time.monotonic() - self._saved > SAVE_EVERY_SECONDS
        if self._learner and self._unsaved and due and not self._pending:
            cache.write(LEARNER, (self._recipe, self._learner))
            self._unsaved, self._saved = False, time.monotonic()
        cache.sweep()
        release_memory()

    def _learner_for(self, records: Records, recipe: str) -> Learner:
        if self._learner is None:
            self._recipe, self._learner = records.cache.read(LEARNER) or ("", None)
        if self._learner is None or self._recipe != recipe:
            self._recipe, self._learner = (
                recipe,
                Learner(records.questions, self._options, self._site.lexicon),
            )
        return self._learner


def _answers(records: Records, cues: Sequence[Cue]) -> list[Answer]:
    counting = {(key_of(cue.form), cue.label) for cue in cues}
    marked = defaultdict[int, tuple[str, ...]](tuple)
    for mark in read_marks(records) if counting else ():
        if not mark.fault and (mark.key, mark.label) in counting:
            marked[mark.task] += (mark.key,)
    return [
        Answer(vote.task, question, labels, (vote.shown or {}).get(question), marked[vote.task])
        for vote in records.votes
        for question, labels in vote.choices.items()
    ]


def _digest(*values: Any) -> str:
    return hashlib.blake2b(ascii(values).encode(), digest_size=16).hexdigest()
