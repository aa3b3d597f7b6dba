"""The words that count for one project, on top of its lexicon."""

from collections.abc import Mapping
from dataclasses import replace

from ehsaas.project.labels.records import Records
from ehsaas.project.words.marked import marked_words
from ehsaas.rules import Cue
from ehsaas.store.words import ProjectWord, WordState, load_decisions


def project_words(records: Records) -> dict[str, ProjectWord]:
    """The marked words and the manager's, by key. Where the manager has decided, marks change nothing."""
    words = {word.key: word for word in marked_words(records)}
    for key, word in load_decisions(records.site.db, records.project.name).items():
        if word.counts and word.label not in every_label(records):
            words[key] = replace(word, state=WordState.IGNORED, reason="the project no longer has this label")
        else:
            words[key] = replace(word, reason=words[key].reason if key in words else "")
    return words


def project_cues(records: Records, own: Mapping[str, ProjectWord] | None = None) -> list[Cue]:
    """In a fixed order, so that the same words never look like a change to the learner."""
    words = (project_words(records) if own is None else own).values()
    cues = (Cue(form, word.label or "", word.weight) for word in words if word.counts for form in word.forms)
    return sorted(cues, key=lambda cue: cue.form)


def every_label(records: Records) -> list[str]:
    """The main question's first. A word speaks for its label in each question that has it."""
    questions = records.question, *records.questions
    return list(dict.fromkeys(label for question in questions for label in question.labels))
