"""Word vectors from a `.vec` file: fastText's text format, with the commonest word first."""

from collections.abc import Sequence
from itertools import islice, tee
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.model.vectors import Vectors
from ehsaas.text import keys_of_all

LINES_READ = 500_000
# The commonest words are kept whether or not the pool has them, for the posts that are still to come.
COMMON_WORDS = 20_000


def dimensions_of(path: Path) -> int:
    try:
        with path.open("rb") as file:
            header = file.readline(100).split()
    except OSError as error:
        raise EhsaasError(f"Cannot read the word vectors {path}: {error.strerror or error}.") from error
    if len(header) != 2 or not all(number.isdigit() and int(number) for number in header):
        raise EhsaasError(
            f"{path} is not a .vec file: its first line must give the number of words and of dimensions, "
            "such as `2000000 300`. Unpack a .gz first; fastText's .bin is not read."
        )
    return int(header[1])


def read(path: Path, sentences: Sequence[str]) -> Vectors:
    """A key takes the vector of its commonest spelling, so Roman Hindi finds vectors made for Devanagari."""
    dimensions = dimensions_of(path)
    wanted = {word for sentence in sentences for word in sentence.split()}
    found: dict[str, NDArray[np.float32]] = {}
    with path.open(encoding="utf-8", errors="replace", newline="\n") as file:
        words, lines = tee(line.partition(" ") for line in islice(file, 1, LINES_READ + 1))
        keyed = zip(keys_of_all(word for word, _, _ in words), lines, strict=True)
        for number, (keys, (_, _, values)) in enumerate(keyed, 2):
            key, *more = keys or [""]
            if key and not more and key not in found and (key in wanted or number <= COMMON_WORDS):
                found[key] = _vector(values, dimensions, f"{path}, line {number}")
    if wanted and wanted.isdisjoint(found):
        raise EhsaasError(f"{path} has none of these posts' words. Is it for their language?")
    return Vectors.of(
        list(found), np.array(list(found.values()), np.float32).reshape(-1, dimensions), sentences
    )


def _vector(values: str, dimensions: int, place: str) -> NDArray[np.float32]:
    try:
        return np.asarray_chkfinite(values.split(), np.float32).reshape(dimensions)
    except ValueError as error:
        raise EhsaasError(f"{place}: expected a word and {dimensions} numbers. Is the file whole?") from error
