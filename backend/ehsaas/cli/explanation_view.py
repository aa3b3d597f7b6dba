"""An explanation as tables for a person, or as an object for a program."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ehsaas.rules import Match
from ehsaas.rules.explanation import Explanation


def as_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "text": explanation.text,
        "label": explanation.verdict.label,
        "confidence": explanation.verdict.confidence,
        "evidence": explanation.evidence,
        "code_switched": explanation.code_switched,
        "tokens": [
            {name: value for name, value in token._asdict().items() if name != "parts"} | {"subwords": parts}
            for token, parts in zip(explanation.tokens, explanation.subwords, strict=True)
        ],
        "matches": [match._asdict() for match in explanation.matches],
        "emotion_tokens": explanation.emotion_tokens,
        "groups": explanation.groups,
        "scores": explanation.scores,
        "probabilities": explanation.probabilities,
        "unknown_labels": explanation.unknown_labels,
        "members": {name: vars(verdict) for name, verdict in explanation.members.items()},
    }


def show(explanation: Explanation) -> None:
    console = Console(highlight=False)
    verdict, evidence = explanation.verdict, ", ".join(explanation.evidence)
    console.print(_plain(f"{verdict.label} {verdict.confidence:.0%}{evidence and ' · '}{evidence}", "bold"))
    tokens = [
        (token.text, token.kind, token.language, token.key, " + ".join(parts))
        for token, parts in zip(explanation.tokens, explanation.subwords, strict=True)
    ]
    title = "Tokens (code-switched)" if explanation.code_switched else "Tokens"
    _table(console, title, ("Text", "Kind", "Language", "Key", "Subwords"), tokens)
    if explanation.matches:
        columns = ("Text", "Listed as", "Concept", "Counts for", "Rules")
        _table(console, "Matches", columns, map(_match_row, explanation.matches))
    else:
        console.print("\nNo word of this text is in the lexicon.")
    likeliest = sorted(explanation.probabilities.items(), key=lambda pair: -pair[1])
    scores = [(label, f"{explanation.scores[label]:.2f}", f"{share:.0%}") for label, share in likeliest]
    _table(console, "Scores", ("Label", "Evidence", "Probability"), scores)
    if len(explanation.members) > 1:
        members = [(name, one.label, f"{one.confidence:.0%}") for name, one in explanation.members.items()]
        _table(console, "Members", ("Member", "Label", "Confidence"), members)
    if unknown := ", ".join(explanation.unknown_labels):
        console.print()
        console.print(_plain(f"Not in labels.tsv, so learned from annotations alone: {unknown}"))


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
