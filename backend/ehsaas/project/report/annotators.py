"""How far annotators agree, and each one's figures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, count
from statistics import median

from ehsaas.core import Choice
from ehsaas.project.labels.independent import independent_answers
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.votes import is_answer
from ehsaas.project.report.effort import seconds_of
from ehsaas.strategy.agreement import cohens_kappa, krippendorffs_alpha
from ehsaas.strategy.quality import MINIMUM_ANSWERS, Estimate, wilson
from ehsaas.studio.records import Annotation

Voter = int | None  # a user's id; -1 for a post's first imported label, -2 for its second, and so on


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    posts: int
    agreed: int
    kappa: float | None  # None with too few posts
    voters: tuple[Voter, Voter]


@dataclass(frozen=True)
class Agreement:
    """The figures are None with too few posts, and where only one label was ever given."""

    posts: int  # with first, independent answers from two people or more
    needed: int  # how many more before there are figures
    unanimous: Estimate | None
    kappa: float | None  # Cohen's, with every pair's answers pooled
    alpha: float | None  # Krippendorff's
    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class Annotator:
    name: str
    answers: int
    skips: int
    unsure: int
    median_seconds: float | None
    suggestions_shown: int
    suggestions_kept: int
    compared: int  # other people's answers to the same posts
    agreed: int


def agreement(records: Records) -> Agreement:
    posts = _shared_posts(records)
    shared, by_pair = [[choice for _, choice in answers] for answers in posts], _labels_by_pair(posts)
    pairs = [
        Pair(
            _name(records, first),
            _name(records, second),
            len(labels),
            sum(one == other for one, other in labels),
            cohens_kappa(*zip(*labels, strict=True)) if len(labels) >= MINIMUM_ANSWERS else None,
            (first, second),
        )
        for (first, second), labels in by_pair.items()
    ]
    pooled = [labels for theirs in by_pair.values() for labels in theirs]
    enough = len(shared) >= MINIMUM_ANSWERS
    unanimous = sum(len(set(labels)) == 1 for labels in shared)
    return Agreement(
        posts=len(shared),
        needed=max(0, MINIMUM_ANSWERS - len(shared)),
        unanimous=wilson(unanimous, len(shared), minimum=MINIMUM_ANSWERS),
        kappa=cohens_kappa(*zip(*pooled, strict=True)) if enough else None,
        alpha=krippendorffs_alpha(shared) if enough else None,
        pairs=tuple(sorted(pairs, key=lambda pair: -pair.posts)),
    )


def annotators(records: Records, agreed: Agreement) -> tuple[Annotator, ...]:
    """The busiest first. Imported labels are nobody's work here."""
    work = defaultdict(list)
    for annotation in records.annotations:
        if not (annotation.machine or annotation.imported or annotation.ruled_here):
            work[annotation.author].append(annotation)
    found = (_annotator(records, author, theirs, agreed.pairs) for author, theirs in work.items())
    return tuple(sorted(found, key=lambda annotator: -annotator.answers))


def _annotator(
    records: Records, author: Voter, annotations: Sequence[Annotation], pairs: Sequence[Pair]
) -> Annotator:
    own = [pair for pair in pairs for each in pair.voters if each == author]
    answers = list(filter(is_answer, annotations))
    kept = [each.choices == each.shown for each in answers if each.shown]
    seconds = seconds_of(answers)
    return Annotator(
        name=records.name_of(author),
        answers=len(answers),
        skips=sum(each.skipped for each in annotations),
        unsure=sum(each.unsure for each in answers),
        median_seconds=median(seconds) if seconds else None,
        suggestions_shown=len(kept),
        suggestions_kept=sum(kept),
        compared=sum(pair.posts for pair in own),
        agreed=sum(pair.agreed for pair in own),
    )


def _shared_posts(records: Records) -> list[list[tuple[Voter, Choice]]]:
    """For each post that several people answered on their own, who chose what."""
    name, posts = records.question.name, []
    for answers in independent_answers(records).values():
        imports = count(-1, -1)
        said = [(next(imports) if it.imported else it.author, it.choices.get(name)) for it in answers]
        if len(votes := [(voter, choice) for voter, choice in said if choice is not None]) > 1:
            posts.append(sorted(votes, key=lambda vote: vote[0] or 0))
    return posts


def _labels_by_pair(
    posts: Sequence[Sequence[tuple[Voter, Choice]]],
) -> dict[tuple[Voter, Voter], list[tuple[Choice, Choice]]]:
    pairs = defaultdict(list)
    for answers in posts:
        for (one, ones), (other, others) in combinations(answers, 2):
            pairs[one, other].append((ones, others))
    return pairs


def _name(records: Records, voter: Voter) -> str:
    return f"imported {-voter}" if voter and voter < 0 else records.name_of(voter)
