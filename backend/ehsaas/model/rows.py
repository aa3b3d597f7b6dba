"""Tables: named tuples and lists of arrays, dense or sparse, that all have a row per post."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


def take(table: Any, rows: NDArray[np.intp]) -> Any:
    if isinstance(table, tuple | list):
        return getattr(table, "_make", list)(take(column, rows) for column in table)
    return table[rows]


def join(tables: Sequence[Any]) -> Any:
    if len(tables) == 1:
        return tables[0]
    if isinstance(tables[0], tuple | list):
        return getattr(tables[0], "_make", list)(map(join, zip(*tables, strict=True)))
    return sparse.vstack(tables, format="csr") if sparse.issparse(tables[0]) else np.concatenate(tables)
