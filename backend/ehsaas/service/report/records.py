"""A project's stored state, read at most once for all the facts that need it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from ehsaas.service.site import Site
from ehsaas.service.store.draws import Draw, load_draws
from ehsaas.service.store.mirror import Pool, load_pool
from ehsaas.service.store.projects import Project, find
from ehsaas.service.store.snapshot import SCORES, Snapshot
from ehsaas.strategy.agreement import majority
from ehsaas.studio.records import Annotation


@dataclass(frozen=True)
class Records:
    site: Site
    project: Project

    @classmethod
    def open(cls, number: int | None) -> Self:
        site = Site.open()
        return cls(site, find(site.db, number))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.project.config.labels if self.project.label_config else ()

    @cached_property
    def pool(self) -> Pool:
        return load_pool(self.site.db, self.project.name)

    @cached_property
    def draws(self) -> dict[int, Draw]:
        return load_draws(self.site.db, self.project.name)

    @cached_property
    def snapshot(self) -> Snapshot | None:
        """It can be a round older or newer than the pool, so join the two by task id."""
        snapshot: Snapshot | None = self.site.cache(self.project.name).read(SCORES)
        return snapshot if snapshot and snapshot.labels == self.labels else None

    @cached_property
    def votes(self) -> dict[int, list[Annotation]]:
        """Each labelled task's answers, oldest first. Of one person's answers, only the last counts."""
        latest = {(answer.task, answer.author): answer for answer in self.pool.answers}
        votes = defaultdict(list)
        for answer in latest.values():
            votes[answer.task].append(answer)
        return dict(votes)

    @cached_property
    def verdicts(self) -> dict[int, str | None]:
        """Each labelled task's label by majority, or None for a tie."""
        return {
            task: answers[0].label if len(answers) == 1 else majority(each.label for each in answers).label
            for task, answers in self.votes.items()
        }

    def text(self, task: int) -> str:
        return self.pool.texts[self.pool.places[task]]

    def name_of(self, author: int | None) -> str:
        return "unknown" if author is None else self.project.accounts.get(str(author), f"user {author}")
