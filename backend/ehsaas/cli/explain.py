"""ehsaas explain: why a text gets its label."""

import json
from typing import Annotated

import typer

from ehsaas.cli.lexicon import LexiconFolder
from ehsaas.errors import EhsaasError
from ehsaas.limits import MAX_TEXT_CHARACTERS
from ehsaas.shipped import DEFAULT_LABELS


def explain(
    text: Annotated[str, typer.Argument(help="A post, in quotation marks.", show_default=False)],
    as_object: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    labels: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,C", help="The labels, with commas between.", show_default="the default eight"
        ),
    ] = None,
    lexicon: LexiconFolder = None,
) -> None:
    """Show a text's tokens, subwords, matches, rules and scores."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise EhsaasError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}.")

    from ehsaas.cli.explanation_view import as_json, show
    from ehsaas.files import split_labels
    from ehsaas.rules import Lexicon
    from ehsaas.rules.explanation import explain_text

    explanation = explain_text(text, Lexicon.load(lexicon), split_labels(labels) or DEFAULT_LABELS)
    if as_object:
        # Bytes of the argument that were not text stay as JSON escapes.
        typer.echo(json.dumps(as_json(explanation), ensure_ascii=False).encode(errors="backslashreplace"))
    else:
        show(explanation)
