"""What the lexicon says to one question."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Question
from ehsaas.model.choice import USUAL_THRESHOLD, choose
from ehsaas.model.coverage import READABLE
from ehsaas.model.links import Matrix, log_odds, logistic
from ehsaas.rules import Cue, LabelMap, Lexicon, Reading
from ehsaas.rules.labels import NEUTRAL_EVIDENCE
from ehsaas.rules.schemes import NEUTRAL, NOT, read_scheme
from ehsaas.text.token_table import TokenTable

FORMS_SHOWN = 3
# Evidence per word: a label is mentioned in passing up to the first, and said plainly from the second.
PASSING, PLAIN = 0.05, 0.085
# Where labels may go together: a label's log-odds with no evidence, and how fast they rise with it.
UNSUPPORTED, RISE = -1.9, 2.4


class LexiconView(NamedTuple):
    """Each field has a row per post, and all but the first two a column per label."""

    known: NDArray[np.bool_]  # the lexicon's guess is worth showing
    knows_labels: NDArray[np.bool_]  # it would be, if the post's script were known
    guess: NDArray[np.bool_]
    scores: Matrix
    probabilities: Matrix
    plainness: Matrix  # from 0 to 1
    evidence: NDArray[np.object_]  # the forms that speak for the label

    @classmethod
    def of(
        cls,
        table: TokenTable,
        readings: Sequence[Reading],
        scripts: NDArray[np.object_],
        lexicon: Lexicon,
        question: Question,
    ) -> "LexiconView":
        label_map = LabelMap(question.labels, lexicon, multiple=question.multiple)
        scores = label_map.scores(readings).astype(np.float32)
        evidence = np.full(scores.shape, "", dtype=object)
        for post, column in np.argwhere(scores > 0).tolist():
            forms = label_map.evidence(readings[post], question.labels[column])
            evidence[post, column] = ", ".join(forms[:FORMS_SHOWN])
        found, scheme = scores.any(axis=1) & label_map.knows_scheme, read_scheme(question.labels, lexicon)
        defaults = [column for column in map(scheme.column_of, (NEUTRAL, NOT)) if column is not None]
        # Cue words speak only for the posts that hold them. Seeds were meant to cover the labels, so where
        # one label or "none of these" is left for other posts, they speak for those too.
        covered = any(question.seeds) and bool(question.multiple or defaults)
        knows_labels = np.logical_or(found, scheme.is_known or covered)
        known = (scripts == READABLE) & knows_labels
        if question.multiple:
            probabilities = _each_by_itself(scores, defaults)
        else:
            probabilities = label_map.probabilities(readings).astype(np.float32)
        guess = choose(probabilities, None, question.multiple)
        probabilities[~known & ~found] = 1 / max(len(question.labels), 2)
        words = np.maximum(np.diff(table.loose_words.bounds), 1)
        plainness = np.interp(scores / words[:, None], (PASSING, PLAIN), (0, 1)).astype(np.float32)
        return cls(known, knows_labels, guess, scores, probabilities, plainness, evidence)


def _each_by_itself(scores: Matrix, defaults: list[int]) -> Matrix:
    """A label such as "neutral" loses its tick just where another gains one."""
    logits = UNSUPPORTED + RISE * np.log1p(scores / NEUTRAL_EVIDENCE)
    strongest = np.delete(logits, defaults, axis=1).max(axis=1, keepdims=True, initial=UNSUPPORTED)
    logits[:, defaults[:1]] = 2 * log_odds(np.array(USUAL_THRESHOLD)) - strongest
    return np.asarray(logistic(logits), np.float32)


def seeded(lexicon: Lexicon, question: Question) -> Lexicon:
    """The lexicon by which this question reads a post."""
    if not any(question.seeds):
        return lexicon
    pairs = zip(question.labels, question.seeds, strict=True)
    seeds = [Cue(word, label) for label, words in pairs for word in words]
    # A later cue overrides an earlier one, and what people have marked outranks a seed.
    return lexicon.with_cues([*seeds, *(cue for cue in lexicon.cues if cue.label in question.labels)])
