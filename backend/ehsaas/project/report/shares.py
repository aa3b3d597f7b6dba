"""What the posts say: each label's share, overall and in groups."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ehsaas.project.labels.records import Records
from ehsaas.project.queue.more_audits import drawable, waiting_audits
from ehsaas.project.report.groups import NO_DATE, Grouping, Groups, Period, group_posts
from ehsaas.project.report.numbers import about, counted
from ehsaas.project.report.share_inputs import share_inputs
from ehsaas.strategy.quality import Estimate
from ehsaas.strategy.random_draws import Places, cohorts
from ehsaas.strategy.shares import FEWEST_RANDOM, shares

ALL = "(all posts)"
COLUMNS = ("group", "label", "share", "low", "high", "posts", "labelled_by_people", "random_answers")
_FEWEST_TO_DRAW = 10


@dataclass(frozen=True)
class GroupShares:
    name: str
    posts: int
    by_people: int
    random: int  # answers
    shares: dict[str, Estimate] | None  # by label; None with too few random answers


@dataclass(frozen=True)
class ShareReport:
    question: str
    labels: tuple[str, ...]
    overall: GroupShares
    column: str | None
    every: Period | None
    groups: list[GroupShares]
    left_out: int  # posts that are held, skipped, tied or unreadable
    waiting: int  # random posts that are in the queue
    to_draw: int  # about as many more as would give half of the thin groups a share; 0 if none can be

    @property
    def thin(self) -> list[GroupShares]:
        return [each for each in self.groups or [self.overall] if each.shares is None]

    @property
    def periods(self) -> list[GroupShares]:
        return [each for each in self.groups if self.every and each.name != NO_DATE]

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for group in self.overall, *self.groups:
            for label in self.labels:
                found = group.shares[label] if group.shares else None
                figures = (
                    [round(it, 4) for it in (found.value, found.low, found.high)] if found else [None] * 3
                )
                cells = group.name, label, *figures, group.posts, group.by_people, group.random
                rows.append(dict(zip(COLUMNS, cells, strict=True)))
        return rows

    def cautions(self) -> list[str]:
        said = []
        if self.thin and self.overall.posts:
            where = (
                f"{len(self.thin):,} of the {counted(len(self.groups), 'group')}"
                if self.groups
                else "the posts"
            )
            said.append(
                f"There are too few random answers to give shares for {where}. "
                f"That takes {FEWEST_RANDOM} or so {'in a group' if self.groups else 'of them'}, "
                "since the queue's other posts are no fair sample."
            )
            if self.waiting:
                said.append(f"Random posts that are first in the queue now: {self.waiting:,}.")
            elif not self.to_draw:
                said.append(
                    "None of their posts is left to draw. Undoing the machine's labels would free some."
                )
        if self.left_out:
            said.append(
                f"Not counted, as held, skipped, tied or unreadable: {counted(self.left_out, 'post')}."
            )
        return said


def label_shares(records: Records, by: Grouping | None = None) -> ShareReport:
    """For `records.question`."""
    groups, inputs = group_posts(records, by) if by else Groups({}), share_inputs(records)
    labels, known, cohort = (
        records.question.labels,
        np.isfinite(inputs.sampling.answered),
        cohorts(inputs.sampling),
    )
    free, waiting, needs = drawable(records), waiting_audits(records), []

    def of(name: str, places: Places) -> GroupShares:
        found = (
            shares(inputs.values, inputs.predicted, inputs.sampling, cohort, places) if len(places) else None
        )
        estimates = None
        if found and found.intervals is not None:
            estimates = {
                label: Estimate(*each) for label, each in zip(labels, found.intervals.tolist(), strict=True)
            }
        elif found and free[places].any() and (name != ALL or not by):
            # Audits are drawn from all posts alike, so only a part of them falls in this group.
            short = max(FEWEST_RANDOM - found.random, FEWEST_RANDOM / 4)
            needs.append(short * free.sum() / free[places].sum())
        return GroupShares(
            name, len(places), int(known[places].sum()), round(found.random) if found else 0, estimates
        )

    overall = of(ALL, np.flatnonzero(inputs.counted))
    members = ((name, np.array(places)[inputs.counted[places]]) for name, places in groups.places.items())
    parts = [of(name, places) for name, places in members if len(places)]
    more = math.ceil(np.median(needs)) - waiting if needs else 0
    return ShareReport(
        records.question.name,
        labels,
        overall,
        by.column if by else None,
        groups.every,
        parts,
        left_out=len(known) + len(records.unreadable) - overall.posts,
        waiting=waiting,
        to_draw=min(about(max(more, _FEWEST_TO_DRAW)), int(free.sum())) if more > 0 else 0,
    )
