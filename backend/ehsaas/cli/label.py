"""`ehsaas label`: the learner on a file, with no server."""

from pathlib import Path
from typing import Annotated

import typer

from ehsaas.cli.model_options import (
    Encoder,
    LabelMapping,
    LearnFrom,
    LexiconFolder,
    Model,
    VectorsFile,
    make_recipe,
)
from ehsaas.cli.options import (
    DEFAULT_ENCODING,
    Encoding,
    LabelColumn,
    Labels,
    NoHeader,
    TextColumn,
    read_file,
)


def label(
    file: Annotated[Path, typer.Argument(help="Posts, of which some, all or none have a label.")],
    out: Annotated[Path, typer.Option("--out", help="Where to write them: .csv, .jsonl or .xlsx.")],
    labels: Labels = None,
    model: Model = "blend",
    lexicon: LexiconFolder = None,
    vectors: VectorsFile = None,
    encoder: Encoder = None,
    learn_from: LearnFrom = None,
    mapping: LabelMapping = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    encoding: Encoding = DEFAULT_ENCODING,
    no_header: NoHeader = False,
) -> None:
    """Label a file's unlabelled posts, and say which of them people should label next."""
    from ehsaas.files import check_output, write_rows
    from ehsaas.offline.labelling import label_posts

    inputs = [path for path in (file, learn_from) if path]
    check_output(out, inputs)
    posts, names = read_file(
        file,
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        no_header=no_header,
        labels=labels,
    )
    recipe = make_recipe(
        names,
        model=model,
        lexicon=lexicon,
        vectors=vectors,
        encoder=encoder,
        learn_from=learn_from,
        mapping=mapping,
    )
    write_rows(out, label_posts(posts, recipe), inputs=inputs)
    by_model = posts.labels.count(None)
    typer.echo(f"Wrote {out}: {len(posts) - by_model:,} labelled by people, {by_model:,} by the model.")
