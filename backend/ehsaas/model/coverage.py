"""Which posts the model can speak of. A guess about the others is no prediction, and has no confidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ehsaas.core import Predictions
from ehsaas.rules import Lexicon, Reading
from ehsaas.text.scripts import fold, script_of
from ehsaas.text.token_table import TokenTable, field_of, words_in

# What stands for a post's script where the lexicon can read it, and where there is nothing to read.
READABLE, EMPTY = "", "empty"
NO_TEXT = "there is no text."
_ENTRIES_IN_A_SCRIPT = 20
_WORDS_TO_READ = 3  # fewer, amid another script, are names and loanwords
# With this many answers in a script, it is believed that they all have one label.
_ENOUGH_ALIKE = 10
_ADVICE = "Label a few, with at least two different labels."
_UNKNOWN_LABELS = f"the lexicon cannot choose among these labels. {_ADVICE}"
_UNKNOWN_SCRIPT = "the lexicon does not know the "


def scripts_of_posts(table: TokenTable, readings: Sequence[Reading], lexicon: Lexicon) -> NDArray[np.object_]:
    """Each post's main script, if the lexicon does not know it and has next to nothing else to read."""
    known, scripts = _scripts_of(lexicon), field_of(table.words, "script")
    words = scripts.tally([script for script in scripts.items if script]).sum(axis=1)
    readable = scripts.tally([script for script in known if script]).sum(axis=1)
    main = np.full(len(readings), READABLE, object)
    for post in np.flatnonzero(words == 0).tolist():
        main[post] = READABLE if fold(table.texts[post]).strip() else EMPTY
    for post in np.flatnonzero(readable < np.minimum(words, _WORDS_TO_READ)).tolist():
        main[post] = _main_script(readings[post], known)
    return main


def _main_script(reading: Reading, known: frozenset[str]) -> str:
    words = [word for word in words_in(reading.tokens) if word.kind == "word"]
    readable = [word for word in words if word.script in known]
    if any(match.start <= word.start < match.end for match in reading.matches for word in readable):
        return READABLE
    letters = Counter[str]()
    for word in words:
        letters[READABLE if word.script in known else word.script] += len(word.text)
    return letters.most_common(1)[0][0]


def taught_scripts(scripts: NDArray[np.object_], targets: NDArray[np.floating]) -> frozenset[str]:
    """The scripts in which answers tell labels apart."""
    if not _differ(targets):
        return frozenset()
    answers = {script: targets[scripts == script] for script in set(scripts) - {EMPTY}}
    return frozenset(script for script, its in answers.items() if _differ(its) or len(its) >= _ENOUGH_ALIKE)


def silences(
    scripts: NDArray[np.object_], knows_labels: NDArray[np.bool_], taught: frozenset[str]
) -> NDArray[np.object_]:
    """For each post, why there is no prediction; empty where the lexicon or the answers give one."""
    reasons = np.full(len(scripts), "", dtype=object)
    unknown = ~knows_labels | (scripts != READABLE)
    for script in set(scripts[unknown]) - taught:
        reasons[unknown & (scripts == script)] = _reason(script)
    if not taught:
        reasons[~knows_labels & (scripts != EMPTY)] = _UNKNOWN_LABELS
    return reasons


def is_guessed(silence: str) -> bool:
    """Whether the model knows the labels, and lacks only the post's script."""
    return silence.startswith(_UNKNOWN_SCRIPT)


def with_guesses(said: Predictions) -> Predictions:
    """For a file, whose readers expect a label: such posts get the best guess, with a confidence of 0."""
    if said.silence is None or said.guess is None:
        return said
    guessed = np.fromiter(map(is_guessed, said.silence), bool, len(said.silence))
    chosen = np.where(guessed[:, None], said.guess, said.chosen)
    return replace(said, chosen=chosen, confidence=np.where(guessed, 0, said.confidence))


def _differ(targets: NDArray[np.floating]) -> bool:
    return bool((targets != targets[:1]).any())


def _reason(script: str) -> str:
    if script == EMPTY:
        return NO_TEXT
    if script == READABLE:
        return _UNKNOWN_LABELS
    name = {"arabic": "Urdu or Arabic", "cjk": "Chinese"}.get(script, script.title())
    return f"{_UNKNOWN_SCRIPT}{name} script. {_ADVICE}"


@lru_cache(maxsize=8)
def _scripts_of(lexicon: Lexicon) -> frozenset[str]:
    entries = Counter(script_of(entry.form) for entry in lexicon.entries)
    return frozenset(script for script, count in entries.items() if count >= _ENTRIES_IN_A_SCRIPT)
