"""What is computed once per post, from its text and the lexicon."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ehsaas.core import Question
from ehsaas.model.collector import without_collection
from ehsaas.model.coverage import scripts_of_posts
from ehsaas.model.lexicon_view import LexiconView, seeded
from ehsaas.model.ngrams import count_ngrams
from ehsaas.model.rows import join, take
from ehsaas.rules import Lexicon, Reading
from ehsaas.text.languages import MIXED, language_mixes
from ehsaas.text.lists import Lists
from ehsaas.text.token_table import TokenTable

_COUNTED_KINDS = ("word", "mention", "hashtag", "link", "emoji", "number")
_COUNTED_MARKS = "?!.,…"


class Features(NamedTuple):
    """Each array has a row per post."""

    sentences: NDArray[np.object_]  # the keys of the words and emoji, with spaces between
    ngrams: sparse.csr_array
    emotions: NDArray[np.float32]  # the scores of the lexicon's groups, and the code-switch flag
    style: NDArray[np.float32]  # damped counts of each kind of token, and of question marks and the like
    scripts: NDArray[np.object_]  # see `scripts_of_posts`
    views: list[LexiconView]  # one for each question

    @classmethod
    def of(cls, texts: Sequence[str], lexicon: Lexicon, questions: Sequence[Question]) -> "Features":
        if not texts:
            return take(cls.of([""], lexicon, questions), np.arange(0))
        with without_collection():
            return join([_read(table, lexicon, questions) for table in lexicon.tokeniser.tables(texts)])


def _read(table: TokenTable, lexicon: Lexicon, questions: Sequence[Question]) -> Features:
    readings = lexicon.read_table(table)
    scripts = scripts_of_posts(table, readings, lexicon)
    scores, negated = (
        np.array([each.scores for each in readings]),
        np.array([each.negated for each in readings]),
    )
    marks = [[*map(text.count, _COUNTED_MARKS)] for text in table.texts]
    views = []
    for question in questions:
        own = seeded(lexicon, question)
        as_read = readings if own is lexicon else own.read_table(table)
        views.append(LexiconView.of(table, as_read, scripts, own, question))
    return Features(
        sentences=np.array(list(map(" ".join, table.keys.apart())), dtype=object),
        ngrams=count_ngrams(table, Lists.of(list(map(_concepts, readings)))),
        emotions=np.column_stack([scores, negated, language_mixes(table) == MIXED]).astype(np.float32),
        style=np.log1p(np.hstack([table.kinds.tally(_COUNTED_KINDS), marks]).astype(np.float32)),
        scripts=scripts,
        views=views,
    )


def _concepts(reading: Reading) -> list[str]:
    if not reading.matches:
        return []
    concepts = [f"<{match.concept} {match.score > 0}>" for match in reading.matches if match.score]
    return concepts + [f"<{emotion}>" for emotion in reading.emotion_tokens]
