"""The cue words that annotators mark, each read in its post."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ehsaas.project.labels.records import Records
from ehsaas.project.words.forms import is_everyday, shape_fault, with_own_words
from ehsaas.rules import Cue, Lexicon
from ehsaas.store.words import key_of
from ehsaas.text import words_in
from ehsaas.text.scripts import fold

_STAND_IN = Cue("zqcuezq", "stand-in")


@dataclass(frozen=True)
class CueMark:
    form: str
    key: str
    label: str
    task: int
    fault: str  # why it teaches nothing; empty if it does


def read_marks(records: Records) -> list[CueMark]:
    marks, lexicon = [], records.site.lexicon
    for vote in (vote for vote in records.votes if vote.cues):
        choice = vote.choices.get(records.question.name, ())
        for marked in vote.cues if choice else ():
            form, key, fault = _in_post(marked.strip(), records.pool.text(vote.task), lexicon)
            faults = {
                fault: True,
                f"on a post labelled {choice[0]}": choice[0]
                not in with_own_words(records.question.labels, lexicon),
                "on a post with several labels": len(choice) > 1,
                "the annotator was unsure": vote.unsure,
                "annotators disagree on the post": records.given[records.pool.places[vote.task]] != choice,
            }
            if form:
                fault = next((reason for reason, found in faults.items() if reason and found), "")
                marks.append(CueMark(form, key, choice[0], vote.task, fault))
    return marks


@lru_cache(maxsize=50_000)
def _in_post(marked: str, text: str, lexicon: Lexicon) -> tuple[str, str, str]:
    """The form that a mark stands for, its key, and its fault."""
    span = _span(marked, text, lexicon) if marked else None
    if span is None:
        return marked, marked, "not a word of the post"
    start, end = span
    form = " ".join(text[start:end].split())
    fault = shape_fault(form)
    if not fault and is_everyday(lexicon.read(form), lexicon):
        fault = "an everyday word"
    if not fault and _is_negated(text[:start], text[end:], lexicon):
        fault = "negated in the post"
    return fold(form) or form, key_of(form), fault


def _span(marked: str, text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    """The whole words under a mark, or the lexicon's phrase that they are part of."""
    reading = lexicon.read(text)
    words = words_in(reading.tokens)
    spans = []
    for found in re.finditer(re.escape(marked), text):
        if under := [word for word in words if word.start < found.end() and found.start() < word.end]:
            spans.append((under[0].start, under[-1].end))
    if not spans:
        return None
    # The mirror keeps a mark's text and not its place. The tightest fit is the likeliest.
    start, end = min(spans, key=lambda span: span[1] - span[0])
    for match in reading.matches:
        if match.score > 0 and match.start <= start and end <= match.end:
            return match.start, match.end
    return start, end


def _is_negated(before: str, after: str, lexicon: Lexicon) -> bool:
    """Marking khush in "khush nahi", labelled sadness, does not make khush a sad word."""
    reading = _with_stand_in(lexicon).read(f"{before} {_STAND_IN.form} {after}")
    return any(match.label and match.score < 0 for match in reading.matches)


@lru_cache(maxsize=2)
def _with_stand_in(lexicon: Lexicon) -> Lexicon:
    """Each new set of cues costs an index, so one made-up word takes the place of every mark."""
    return lexicon.with_cues([_STAND_IN])
