"""Why a text gets its label, as plain data for a terminal, a page or JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

from ehsaas.core import Prediction, Predictions
from ehsaas.rules.labels import LabelMap
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.reading import Reading
from ehsaas.text import Token
from ehsaas.text.languages import MIXED, language_mixes
from ehsaas.text.scripts import fold


@dataclass(frozen=True)
class Explanation:
    text: str
    multiple: bool
    prediction: Prediction | None
    silence: str  # why there is none
    probabilities: Mapping[str, float]
    members: Mapping[str, Prediction]  # what each would say alone
    reading: Reading
    code_switched: bool
    evidence: tuple[str, ...]
    subwords: tuple[tuple[str, ...], ...]  # of each token
    groups: Mapping[str, float]
    scores: Mapping[str, float]
    unknown_labels: tuple[str, ...]


def explain_text(
    text: str, lexicon: Lexicon, said: Predictions, parts: Mapping[str, Predictions]
) -> Explanation:
    """What a model and its members predict for this one text, beside the lexicon's view of it."""
    labels, prediction = said.question.labels, said[0]
    chosen = prediction.labels if prediction else ()
    reading, label_map = lexicon.read(text), LabelMap(labels, lexicon, multiple=said.question.multiple)
    seeded = set(compress(labels, said.question.seeds))
    matched = {place for match in reading.matches for place in range(match.start, match.end)}
    return Explanation(
        text,
        said.question.multiple,
        prediction,
        "" if said.silence is None else said.silence[0],
        dict(zip(labels, said.probabilities[0].tolist(), strict=True)),
        {name: alone for name, each in parts.items() if (alone := each[0])},
        reading,
        language_mixes(reading.table)[0] == MIXED,
        tuple(dict.fromkeys(form for label in chosen for form in label_map.evidence(reading, label))),
        tuple(_subwords(token, token.start in matched, lexicon) for token in reading.tokens),
        {group: score for group, score in zip(lexicon.groups, reading.scores.tolist(), strict=True) if score},
        dict(zip(labels, label_map.scores([reading])[0].tolist(), strict=True)),
        tuple(
            label
            for label, known in zip(labels, label_map.known, strict=True)
            if not known and label not in seeded
        ),
    )


def _subwords(token: Token, matched: bool, lexicon: Lexicon) -> tuple[str, ...]:
    if token.kind != "word":
        return tuple(part.text for part in token.parts)
    if not matched:
        return ()
    # A word that is listed whole is shown taken apart too, where its stem has the same emotion.
    lookup, folded = lexicon.units.lookup, fold(token.text)
    if (whole := lookup.entry(folded, token.language)) is None:
        return ()
    splits = lookup.splits(folded, token.language)
    fitting = (
        hit.parts for hit in splits if (hit.entry.group == whole.entry.group) != (hit.how == "negates")
    )
    return whole.parts or min(fitting, key=lambda parts: len(parts[0]), default=())
