"""Other models' opinions on one question as arrays, and whether they have anything to do with the posts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Opinion, Question
from ehsaas.model.examples import Examples, Key, ticks_of
from ehsaas.model.links import Array, Matrix, logistic

USUAL_CONFIDENCE = 0.7  # of an opinion that states none
# The log-odds that a source reads the posts at all, since somebody chose it.
BENEFIT_OF_THE_DOUBT = 3.0
# If it does, how far its opinions may follow the reference: from barely to closely.
_FOLLOWING = np.array([0.2, 0.5, 0.8])


class Said(NamedTuple):
    """One source's opinions. Each field has a row per post."""

    speaks: NDArray[np.bool_]
    ticks: Matrix  # a column per label
    confidence: Matrix


def by_source(
    question: Question, opinions: Sequence[Opinion], places: Mapping[Key, int], posts: int
) -> dict[str, Said]:
    """Choices that the question does not allow are left out. Of two for one post, the later counts."""
    ticks = ticks_of(question, {each.labels for each in opinions})
    found: dict[str, dict[int, Opinion]] = defaultdict(dict)
    for each in opinions:
        if each.question == question.name and each.labels in ticks and each.post in places:
            found[each.source][places[each.post]] = each
    sources = {}
    for source, its in sorted(found.items()):
        said = Said(
            np.zeros(posts, bool), np.zeros((posts, len(question.labels)), "f4"), np.zeros(posts, "f4")
        )
        rows, stated = list(its), np.array([each.confidence for each in its.values()], float)
        said.speaks[rows], said.ticks[rows] = True, [ticks[each.labels] for each in its.values()]
        said.confidence[rows] = np.where(np.isnan(stated), USUAL_CONFIDENCE, stated.clip(0, 1))
        sources[source] = said
    return sources


def credibilities(sources: Mapping[str, Said], lexicon: Array, examples: Examples) -> dict[str, float]:
    """Judged by people's blind answers, and by the lexicon's guesses for other posts."""
    if not sources:
        return {}
    reference, judged = lexicon.copy(), examples.shown == 0
    reference[examples.rows[judged]] = examples.targets[judged]
    return {name: _credibility(said, reference, examples.question.multiple) for name, said in sources.items()}


def _credibility(said: Said, reference: Array, multiple: bool) -> float:
    """The chance that the source reads the posts, against its giving labels with no regard to them.

    Nonsense is thus found out before anyone answers. A reference that never varies proves nothing.
    """
    ticks, reference = said.ticks[said.speaks], reference[said.speaks]
    if multiple:
        ticks, reference = (np.stack([each, 1 - each], axis=-1) for each in (ticks, reference))
    # How much likelier than usual the reference finds each label, and the label of a random guess.
    lift = (reference + 1e-3) / (reference.mean(axis=0) + 1e-3)
    given, guessed = (lift * ticks).sum(axis=-1).ravel(), (lift * ticks.mean(axis=0)).sum(axis=-1).ravel()
    following = _FOLLOWING[:, None]
    evidence = np.log((1 + following * (given - 1)) / (1 + following * (guessed - 1))).sum(axis=1)
    return float(logistic(BENEFIT_OF_THE_DOUBT + np.logaddexp.reduce(evidence) - np.log(len(evidence))))
