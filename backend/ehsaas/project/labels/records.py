"""A project's stored state at one moment. Each part is read at most once, when it is first needed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Choice, Question
from ehsaas.errors import EhsaasError, Remedy
from ehsaas.project.labels.credit import credited, first_answered_by
from ehsaas.project.labels.votes import FinalLabel, final_labels, is_answer
from ehsaas.store.batches import Batch, load_batches
from ehsaas.store.cache import ModelCache
from ehsaas.store.filters import Filter, load_filters
from ehsaas.store.mirror import Pool, load_annotations, load_data, load_pool, load_served, load_unreadable
from ehsaas.store.projects import Project, find
from ehsaas.store.sampled_tasks import Purpose, Samples, load_samples
from ehsaas.store.scores import SCORES, Scores
from ehsaas.store.site import Site
from ehsaas.store.team import TeamSettings, load_excluded, load_team_settings
from ehsaas.strategy.post_words import PostWords
from ehsaas.strategy.voting import is_complete
from ehsaas.strategy.word_index import WordIndex
from ehsaas.studio.records import Annotation

Read = TypeVar("Read", WordIndex, PostWords)


@dataclass(frozen=True)
class Records:
    """Every array has a row for each post of `pool`."""

    site: Site
    project: Project
    about: str | None = None  # a question's name, for figures by label. With none, the main one

    @classmethod
    def open(cls, number: int | None, about: str | None = None) -> Self:
        site = Site.open()
        return cls(site, find(site.db, number), about)

    @property
    def cache(self) -> ModelCache:
        return self.site.cache(self.project.name)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        try:
            return self.project.config.questions
        except EhsaasError:  # the project's health tells of it
            return ()

    @cached_property
    def question(self) -> Question:
        if self.about is None:
            return self.project.config.main if self.questions else Question("", ())
        if found := next((each for each in self.questions if each.name == self.about), None):
            return found
        names = ", ".join(each.name for each in self.questions)
        raise EhsaasError(f"Project {self.project.id} has no question {self.about!r}. It asks: {names}.")

    @cached_property
    def pool(self) -> Pool:
        return load_pool(self.site.db, self.project.name)

    @cached_property
    def stored_annotations(self) -> list[Annotation]:
        """Oldest first, as Label Studio has them: in their first authors' names, and with nobody excluded."""
        return (
            load_annotations(self.site.db, self.project.name, self.project.config) if self.questions else []
        )

    @cached_property
    def excluded(self) -> frozenset[int]:
        return load_excluded(self.site.db, self.project.name)

    @cached_property
    def all_annotations(self) -> list[Annotation]:
        """Those that count, oldest first. Those of tasks with no readable text are included."""
        return credited(self.stored_annotations, self.excluded)

    @cached_property
    def set_aside(self) -> list[Annotation]:
        """The stored annotations that do not count."""
        if len(self.all_annotations) == len(self.stored_annotations):
            return []
        counted = {each.id for each in self.all_annotations}
        return [each for each in self.stored_annotations if each.id not in counted]

    @cached_property
    def returned(self) -> NDArray[np.bool_]:
        """The posts that have annotations in Label Studio, of which none counts."""
        among = self.pool.among
        return among(it.task for it in self.set_aside) & ~among(it.task for it in self.annotations)

    @cached_property
    def first_by_excluded(self) -> set[int]:
        return first_answered_by(self.stored_annotations, self.excluded)

    @cached_property
    def annotations(self) -> list[Annotation]:
        places = self.pool.places
        return [each for each in self.all_annotations if each.task in places]

    @cached_property
    def answers(self) -> list[Annotation]:
        """All that people have answered. Where someone answered a post twice, only the later is a vote."""
        return list(filter(is_answer, self.annotations))

    @cached_property
    def all_finals(self) -> dict[int, FinalLabel]:
        return final_labels(self.all_annotations, self.project.config) if self.questions else {}

    @cached_property
    def finals(self) -> dict[int, FinalLabel]:
        places = self.pool.places
        return {task: final for task, final in self.all_finals.items() if task in places}

    @cached_property
    def partly_labelled(self) -> set[int]:
        """The tasks that have a label, but no final answer to some further question that is asked."""
        finals = self.finals.items() if len(self.questions) > 1 else ()
        return {task for task, it in finals if it.labelled and not is_complete(self.questions, it.choices)}

    @cached_property
    def blank(self) -> list[int]:
        """The tasks that were skipped, or submitted with no usable label. The latest come first."""
        settled = {task for task, final in self.finals.items() if final.labelled or final.tied}
        return list(dict.fromkeys(it.task for it in reversed(self.annotations) if it.task not in settled))

    @cached_property
    def votes(self) -> list[Annotation]:
        """Those that decide a label: a post's ruling, or else its votes."""
        return [vote for final in self.finals.values() for vote in final.deciders]

    @cached_property
    def rulings(self) -> dict[int, Annotation]:
        return {task: final.ruling for task, final in self.finals.items() if final.ruling}

    @cached_property
    def given(self) -> list[Choice | None]:
        """People's final choice for `question`; None where they gave none, or are tied."""
        finals = map(self.finals.get, self.pool.ids.tolist())
        return [it.choices.get(self.question.name) if it and not it.machine else None for it in finals]

    @cached_property
    def labelled(self) -> NDArray[np.bool_]:
        return self.pool.among(vote.task for vote in self.votes)

    @cached_property
    def untouched(self) -> NDArray[np.bool_]:
        return ~self.pool.done & ~self.pool.among(each.task for each in self.annotations)

    @cached_property
    def data(self) -> dict[int, Any]:
        return load_data(self.site.db, self.project.name)

    @cached_property
    def unreadable(self) -> dict[int, Any]:
        return load_unreadable(self.site.db, self.project.name)

    @cached_property
    def served(self) -> dict[int, bool]:
        return load_served(self.site.db, self.project.name)

    @cached_property
    def samples(self) -> Samples:
        return load_samples(self.site.db, self.project.name)

    def sampled_for(self, *purposes: Purpose) -> NDArray[np.bool_]:
        return self.pool.among(self.samples.drawn_for(*purposes))

    @cached_property
    def filters(self) -> list[Filter]:
        return load_filters(self.site.db, self.project.name)

    @cached_property
    def team(self) -> TeamSettings:
        return load_team_settings(self.site.db, self.project.name)

    @cached_property
    def batches(self) -> list[Batch]:
        return load_batches(self.site.db, self.project.name)

    @cached_property
    def scores(self) -> Scores | None:
        """The published model's, which can be a round older or newer than the rest."""
        scores: Scores | None = self.cache.latest(SCORES)
        if not scores or scores.questions != self.questions or (len(self.pool.ids) and not len(scores.ids)):
            return None
        return scores.of(self.pool.ids)

    def require_scores(self) -> Scores:
        if self.scores is None:
            problem = f"Project {self.project.id} has no model for its labels yet. The next round makes one."
            raise EhsaasError(problem, Remedy.DIAGNOSE)
        return self.scores

    # Not cached properties: one lock guards each for all projects, and a large one would hold it for seconds.
    @property
    def index(self) -> WordIndex:
        return self._read_once("word-index", WordIndex())

    @property
    def post_words(self) -> PostWords:
        return self._read_once("post-words", PostWords())

    def _read_once(self, name: str, empty: Read) -> Read:
        """Reading every post takes seconds, so the result is kept on disk, and extended as posts come."""
        read: Read = self.cache.latest(name) or empty
        if read.texts != tuple(self.pool.texts[: len(read.texts)]):
            read = empty
        if new := self.pool.texts[len(read.texts) :]:
            self.cache.keep(name, read := read.extended(new))
        return read

    def supposing_excluded(self, people: frozenset[int]) -> "Records":
        """The same moment, as it would be with just these people excluded."""
        other = Records(self.site, self.project, self.about)
        vars(other).update(pool=self.pool, stored_annotations=self.stored_annotations, excluded=people)
        return other

    def forget(self, part: str) -> None:
        """It has been changed, and is read again when next needed."""
        vars(self).pop(part, None)

    def name_of(self, author: int | None) -> str:
        return "unknown" if author is None else self.project.accounts.get(str(author), f"user {author}")
