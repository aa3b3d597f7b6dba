"""What an annotator is shown with a task, from the model that a worker last published."""

import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from sqlalchemy.exc import DBAPIError

from ehsaas.core import Post, Question
from ehsaas.learner import Predictor
from ehsaas.project.labels.records import Records
from ehsaas.store.mirror_writes import note_served
from ehsaas.store.policy import Policy
from ehsaas.store.projects import Project
from ehsaas.store.sampled_tasks import Purpose, blind_tasks
from ehsaas.store.schedule import request_round
from ehsaas.store.scores import PREDICTOR, SCORES, Scores
from ehsaas.store.site import Site
from ehsaas.strategy.suggestion import Suggestion
from ehsaas.studio.messages import AskedTask
from ehsaas.studio.results import VERSION_PREFIX, Shown

_untrained = lru_cache(maxsize=16)(Predictor.untrained)


def shown_for(records: Records, task: int) -> Shown:
    place, sample = records.pool.places[task], records.samples.get(task)
    blind = sample is not None and sample.purpose != Purpose.SHOWN
    suggestion = records.require_scores().suggestion(place)
    answered = records.labelled[place] or records.returned[place]
    return _to_show(suggestion, records.project.policy, sampled_blind=blind, half_done=answered)


def _to_show(
    suggestion: Suggestion, policy: Policy, *, sampled_blind: bool, half_done: bool, remark: str = ""
) -> Shown:
    # The model has learned a half-done task's first answer, so its suggestion would give that away.
    if not suggestion or sampled_blind or half_done:
        return Shown()
    if policy.withhold_below and suggestion.confidence < policy.withhold_below:
        return Shown(withheld_confidence=suggestion.confidence)
    return Shown(suggestion, None, remark)


class Suggester:
    """For one request."""

    def __init__(self, site: Site, project: Project, questions: tuple[Question, ...]) -> None:
        self._site, self._project, self._questions = site, project, questions
        self._cache = site.cache(project.name)
        scores: Scores | None = self._cache.latest(SCORES)
        # After the labels change, the lexicon stands in until the next round.
        self._scores = scores if scores and scores.questions == questions else None
        if site.settings.has_token:
            self._cache.unload_if_replaced(PREDICTOR)  # a round sees every task, so it is seldom needed

    @property
    def version(self) -> str:
        if self._scores:
            return self._scores.version
        recipe = ascii((self._questions, self._site.lexicon.stamp))
        return f"{VERSION_PREFIX}lexicon-{zlib.crc32(recipe.encode()):08x}"

    def suggest(self, tasks: Sequence[AskedTask]) -> list[Shown]:
        db, name, policy = self._site.db, self._project.name, self._project.policy
        ids = [each.task for each in tasks if each.task] or [0]
        blind = blind_tasks(db, name, min(ids), max(ids))
        # A screen asks for one task. Fetching many, as Retrieve Predictions does, shows them to nobody.
        # Label Studio will show those from its table for good, so they say how old they are.
        dated = time.strftime(" · as of %Y-%m-%d %H:%M UTC", time.gmtime()) if len(tasks) > 1 else ""
        shown = [
            _to_show(said, policy, sampled_blind=each.task in blind, half_done=each.half_done, remark=dated)
            for each, said in zip(tasks, self._suggestions(tasks), strict=True)
        ]
        if len(tasks) == 1 and tasks[0].task:
            with suppress(DBAPIError):  # a full disk must not cost an annotator the suggestion
                note_served(db, name, tasks[0].task, suggested=bool(shown[0].suggestion))
        return shown

    def _suggestions(self, tasks: Sequence[AskedTask]) -> list[Suggestion]:
        scores, found, unseen = self._scores, [Suggestion({})] * len(tasks), {}
        posts = {
            number: Post(each.task or -number - 1, each.text, each.context)
            for number, each in enumerate(tasks)
            if each.text is not None
        }
        places = scores.places_of(list(posts.values())) if scores else [None] * len(posts)
        for (number, post), place in zip(posts.items(), places, strict=True):
            if scores and place is not None:
                found[number] = scores.suggestion(place)
            else:
                unseen[number] = post
        if unseen:
            predictions = self._predictor().predict(list(unseen.values()))
            for row, number in enumerate(unseen):
                found[number] = Suggestion.of(predictions, row)
        return found

    def _predictor(self) -> Predictor:
        published = self._scores and self._cache.latest(PREDICTOR)
        if self._scores and not published:
            request_round(self._site.db, self._project.name)
        return published or _untrained(self._questions, self._site.lexicon)
