"""How far a project has come, and the human time that it took."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from ehsaas.project.labels.records import Records
from ehsaas.project.queue.filters import held_posts
from ehsaas.studio.records import Annotation

# Label Studio's clock runs on while a tab is left open.
LONGEST_SECONDS = 120


@dataclass(frozen=True)
class Tally:
    posts: int
    by_people: int
    by_machine: int
    left: int
    tied: int = 0  # among those left: people have answered, but no label has a majority
    unreadable: int = 0  # among those left: the task has no text, or one that is too long
    held: int = 0  # among those left
    blank: int = 0  # among those that wait: skipped, or submitted with no usable label

    @property
    def waiting(self) -> int:
        """The posts that annotators have yet to be asked."""
        return self.left - self.tied - self.unreadable - self.held


@dataclass(frozen=True)
class TimeSpent:
    """In seconds. The last three are None until an answer has been timed."""

    timed: int  # submits and skips; imported labels have no time
    spent: float
    per_answer: float | None
    saved: float | None  # the machine's labels, at that pace
    left: float | None  # the unlabelled posts, at that pace


def progress(records: Records) -> Tally:
    finals = records.all_finals
    labelled = {task: final for task, final in finals.items() if final.labelled}
    machine = sum(bool(each.machine) for each in labelled.values())
    posts = len(records.pool.ids) + len(records.unreadable)
    held = held_posts(records) & ~records.pool.among(finals)
    return Tally(
        posts,
        by_people=len(labelled) - machine,
        by_machine=machine,
        left=posts - len(labelled),
        tied=sum(each.tied and not each.labelled for each in finals.values()),
        unreadable=len(records.unreadable.keys() - labelled.keys()),
        held=int(held.sum()),
        blank=int((records.pool.among(records.blank) & ~held).sum()),
    )


def time_spent(records: Records, done: Tally) -> TimeSpent:
    everything = seconds_of(records.annotations)
    answers = seconds_of(records.answers)
    if not answers:
        return TimeSpent(len(everything), sum(everything), None, None, None)
    pace = fmean(answers)
    return TimeSpent(len(everything), sum(everything), pace, pace * done.by_machine, pace * done.waiting)


def seconds_of(annotations: Iterable[Annotation]) -> list[float]:
    return [
        min(each.seconds, LONGEST_SECONDS)
        for each in annotations
        if each.seconds and each.seconds > 0 and not each.machine
    ]
