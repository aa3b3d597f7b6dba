"""Why a text gets its label, as plain data for a terminal, a page or JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ehsaas.rules.labels import LabelMap
from ehsaas.rules.lexicon import Lexicon
from ehsaas.rules.reading import Match
from ehsaas.text import Token
from ehsaas.text.scripts import fold


@dataclass(frozen=True)
class Verdict:
    label: str
    confidence: float

    @classmethod
    def of(cls, labels: Sequence[str], probabilities: Iterable[float]) -> "Verdict":
        label, confidence = max(zip(labels, probabilities, strict=True), key=lambda pair: pair[1])
        return cls(label, float(confidence))


@dataclass(frozen=True)
class Explanation:
    text: str
    verdict: Verdict
    evidence: tuple[str, ...]
    code_switched: bool
    tokens: tuple[Token, ...]
    subwords: tuple[tuple[str, ...], ...]  # of each token
    matches: tuple[Match, ...]
    emotion_tokens: tuple[str, ...]
    groups: Mapping[str, float]
    scores: Mapping[str, float]
    probabilities: Mapping[str, float]
    unknown_labels: tuple[str, ...]
    members: Mapping[str, Verdict]


def explain_text(
    text: str,
    lexicon: Lexicon,
    labels: Sequence[str],
    *,
    probabilities: Iterable[float] | None = None,
    members: Mapping[str, Iterable[float]] | None = None,
) -> Explanation:
    """The lexicon's view of a text. Give a trained model's `probabilities` and `members` to show its own."""
    reading, label_map = lexicon.read(text), LabelMap(labels, lexicon)
    own = label_map.probabilities([reading])[0]
    row = [float(share) for share in (own if probabilities is None else probabilities)]
    verdict = Verdict.of(labels, row)
    matched = {place for match in reading.matches for place in range(match.start, match.end)}
    return Explanation(
        text,
        verdict,
        label_map.evidence(reading, verdict.label),
        reading.code_switched,
        reading.tokens,
        tuple(_subwords(token, token.start in matched, lexicon) for token in reading.tokens),
        reading.matches,
        reading.emotion_tokens,
        {group: score for group, score in zip(lexicon.groups, reading.scores.tolist(), strict=True) if score},
        dict(zip(labels, label_map.scores([reading])[0].tolist(), strict=True)),
        dict(zip(labels, row, strict=True)),
        tuple(label for label, known in zip(labels, label_map.known, strict=True) if not known),
        {name: Verdict.of(labels, shares) for name, shares in (members or {"lexicon": own}).items()},
    )


def _subwords(token: Token, matched: bool, lexicon: Lexicon) -> tuple[str, ...]:
    if token.kind != "word":
        return tuple(part.text for part in token.parts)
    if not matched:
        return ()
    # A word that is listed whole is shown taken apart too, where its stem has the same emotion.
    lookup, folded = lexicon.matcher.lookup, fold(token.text)
    if (whole := lookup.entry(folded, token.language)) is None:
        return ()
    splits = lookup.splits(folded, token.language)
    fitting = (
        hit.parts for hit in splits if (hit.entry.group == whole.entry.group) != (hit.how == "negates")
    )
    return whole.parts or min(fitting, key=lambda parts: len(parts[0]), default=())
