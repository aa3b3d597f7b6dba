"""ehsaas lexicon: the linguist's commands."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Check the lexicon, and keep a project's own words.", no_args_is_help=True)

LexiconFolder = Annotated[
    Path | None,
    typer.Option(
        "--lexicon",
        envvar="EHSAAS_LEXICON",
        metavar="FOLDER",
        help="Your own copy of the lexicon.",
        show_default="the shipped one",
    ),
]


@app.callback()
def _lexicon() -> None:
    """Keeps this a group of commands, however few they are."""


@app.command()
def check(
    lexicon: LexiconFolder = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Find faulty rows, duplicates, conflicts and collisions with common words."""
    from collections import Counter

    from ehsaas.rules import Lexicon
    from ehsaas.rules.check import check as findings_in

    loaded = Lexicon.load(lexicon)
    findings = findings_in(loaded)
    for finding in findings:
        level = "fault" if finding.is_fault else "warning"
        typer.echo(f"{finding.place}: {level} ({finding.kind}): {finding.message}")
    faults = sum(finding.is_fault for finding in findings)
    languages = Counter(entry.language for entry in loaded.entries)
    counts = ", ".join(f"{language} {count:,}" for language, count in languages.most_common())
    concepts = len({entry.concept for entry in loaded.entries})
    typer.echo(f"{len(loaded.entries):,} forms of {concepts:,} concepts: {counts}.")
    typer.echo(f"Faults: {faults}. Warnings: {len(findings) - faults}.")
    if faults or (strict and findings):
        raise typer.Exit(1)
