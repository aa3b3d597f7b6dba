"""An explanation as tables for a person, or as an object for a program."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ehsaas.core import Prediction
from ehsaas.rules import Match
from ehsaas.rules.explanation import Explanation


def as_json(explanation: Explanation) -> dict[str, Any]:
    reading = explanation.reading
    return {
        "text": explanation.text,
        **_stated(explanation.prediction, explanation.multiple),
        "no_label_because": explanation.silence or None,
        "evidence": explanation.evidence,
        "code_switched": explanation.code_switched,
        "tokens": [
            {name: value for name, value in token._asdict().items() if name not in ("parts", "devanagari")}
            | {"subwords": parts}
            for token, parts in zip(reading.tokens, explanation.subwords, strict=True)
        ],
        "matches": [match._asdict() for match in reading.matches],
        "emotion_tokens": reading.emotion_tokens,
        "groups": explanation.groups,
        "scores": explanation.scores,
        "probabilities": explanation.probabilities,
        "unknown_labels": explanation.unknown_labels,
        "members": {name: _stated(each, explanation.multiple) for name, each in explanation.members.items()},
    }


def show(explanation: Explanation) -> None:
    console, reading = Console(highlight=False), explanation.reading
    prediction, evidence = explanation.prediction, ", ".join(explanation.evidence)
    stated = " ".join(_worded(prediction)) if prediction else f"No label: {explanation.silence}"
    console.print(_plain(f"{stated}{evidence and ' · '}{evidence}", "bold"))
    tokens = [
        (token.text, token.kind, token.language, token.key, " + ".join(parts))
        for token, parts in zip(reading.tokens, explanation.subwords, strict=True)
    ]
    title = "Tokens (code-switched)" if explanation.code_switched else "Tokens"
    _table(console, title, ("Text", "Kind", "Language", "Key", "Subwords"), tokens)
    if reading.matches:
        columns = ("Text", "Listed as", "Concept", "Counts for", "Rules")
        _table(console, "Matches", columns, map(_match_row, reading.matches))
    else:
        console.print("\nNo word of this text is in the lexicon.")
    likeliest = sorted(explanation.probabilities.items(), key=lambda pair: -pair[1])
    scores = [(label, f"{explanation.scores[label]:.2f}", f"{share:.0%}") for label, share in likeliest]
    _table(console, "Scores", ("Label", "Evidence", "Probability"), scores)
    if len(explanation.members) > 1:
        members = [(name, *_worded(each)) for name, each in explanation.members.items()]
        _table(console, "Members", ("Member", "Label", "Confidence"), members)
    if unknown := ", ".join(explanation.unknown_labels):
        console.print()
        console.print(_plain(f"Not in labels.tsv, so learned from annotations alone: {unknown}"))


def _stated(prediction: Prediction | None, multiple: bool) -> dict[str, Any]:
    if prediction is None:
        return {"label": None, "confidence": None}
    return {
        "label": prediction.labels if multiple else prediction.labels[0],
        "confidence": prediction.confidence,
    }


def _worded(prediction: Prediction) -> tuple[str, str]:
    return ", ".join(prediction.labels) or "none of these", f"{prediction.confidence:.0%}"


def _match_row(match: Match) -> tuple[str, ...]:
    target = match.label or match.counts_for
    counts = f"{target} {match.gain:.2f}" if target and match.gain else "nothing"
    concept = f"{match.concept} ({match.group or 'project word'})"
    return match.form, match.listed, concept, counts, "; ".join(match.rules)


def _table(console: Console, title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=None, header_style="dim")
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*map(_plain, row))
    console.print(f"\n{title}", style="bold")
    console.print(table)


def _plain(text: str, style: str = "") -> Text:
    """Neither markup nor a terminal's control codes, whatever the post holds."""
    shown = (ascii(one)[1:-1] if unicodedata.category(one) in ("Cc", "Cs") else one for one in text)
    return Text("".join(shown), style)
