"""Options shared by the commands that run the learner on a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ehsaas.errors import EhsaasError

if TYPE_CHECKING:
    from ehsaas.offline.labelling import Recipe

_PANEL = "The model"

Model = Annotated[
    str,
    typer.Option("--model", envvar="EHSAAS_MODEL", help="blend, forest or lexicon.", rich_help_panel=_PANEL),
]
LexiconFolder = Annotated[
    Path | None,
    typer.Option(
        "--lexicon", envvar="EHSAAS_LEXICON", help="Your own lexicon's folder.", rich_help_panel=_PANEL
    ),
]
VectorsFile = Annotated[
    Path | None,
    typer.Option(
        "--vectors", envvar="EHSAAS_VECTORS", help="Pretrained word vectors, as .vec.", rich_help_panel=_PANEL
    ),
]
Encoder = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        envvar="EHSAAS_ENCODER",
        help="A sentence encoder's name or folder. Needs the encoder extra.",
        rich_help_panel=_PANEL,
    ),
]
LearnFrom = Annotated[
    Path | None,
    typer.Option("--learn-from", help="Another labelled file to start from.", rich_help_panel=_PANEL),
]
LabelMapping = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="THEIRS=OURS",
        help="What a label of that file means here; THEIRS= leaves its posts out. Repeat as needed.",
        rich_help_panel=_PANEL,
    ),
]


def make_recipe(
    labels: tuple[str, ...],
    *,
    model: str = "blend",
    lexicon: Path | None = None,
    vectors: Path | None = None,
    encoder: str | None = None,
    learn_from: Path | None = None,
    mapping: Sequence[str] | None = None,
) -> "Recipe":
    from ehsaas.files.transfer import read_transfer
    from ehsaas.learner import Options
    from ehsaas.offline.labelling import Recipe
    from ehsaas.rules import Lexicon

    if mapping and not learn_from:
        raise EhsaasError("--map renames the labels of another file. Name that file with --learn-from.")
    options = Options(model, vectors, encoder)
    borrowed = read_transfer(learn_from, labels, mapping or ()) if learn_from else ((), ())
    return Recipe(labels, options, Lexicon.load(lexicon), *borrowed)
