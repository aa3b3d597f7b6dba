"""The optional sentence encoder. It is slow, so each post goes through it once."""

import logging
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ehsaas.errors import EhsaasError
from ehsaas.model.vectors import unit_rows
from ehsaas.text import mask, transliterate

log = logging.getLogger(__name__)

# Short enough that other background work gets its turn.
POSTS_PER_JOB = 1000
_ONE_AT_A_TIME = Lock()


def check_installed() -> None:
    if find_spec("sentence_transformers") is None:
        raise EhsaasError(
            "A sentence encoder needs the encoder extra. Install it with `pip install 'ehsaas[encoder]'` "
            "(in a checkout, `pip install -e '.[encoder]'`), or unset --encoder and EHSAAS_ENCODER."
        )


def encode(name: str, texts: Sequence[str]) -> NDArray[np.float32]:
    # Multilingual encoders know Hindi in Devanagari, and hardly in Roman letters.
    readable = [transliterate(mask(text)).encode(errors="replace").decode() for text in texts]
    with _ONE_AT_A_TIME:
        return _model(name).encode(readable, normalize_embeddings=True, show_progress_bar=False)


@cache
def _model(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name)  # on a GPU if there is one
    except (OSError, ValueError) as error:
        raise EhsaasError(f"Cannot load the encoder {name!r}. Check its name or folder. {error}") from error


@dataclass(frozen=True)
class Encoder:
    name: str
    centre: NDArray[np.float32]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self.centred(encode(self.name, texts).reshape(len(texts), len(self.centre)))

    def centred(self, encodings: NDArray[np.float32]) -> NDArray[np.float32]:
        """Rows of unit length; zero for a post whose encoding (NaN) is still to come."""
        return unit_rows(np.nan_to_num(encodings - self.centre))


class Encodings:
    """The encoding of each text of a pool."""

    def __init__(self, name: str) -> None:
        check_installed()
        self.name, self.model = "encodings", name
        self.renewed = False  # the last refresh finished the pool
        self.pending: Future[NDArray[np.float32]] | None = None
        self._rows: dict[str, NDArray[np.float32]] = {}
        self._asked: list[str] = []
        self._failed = False

    def refresh(self, texts: Sequence[str], background: Executor | None, *, retry: bool) -> None:
        """Encode the texts that are new, or see that it gets done."""
        arrived = self._collect()
        self._failed &= not retry
        missing = [text for text in dict.fromkeys(texts) if text not in self._rows]
        self.renewed = background is None if missing else arrived
        if missing and background is None:
            self._rows.update(zip(missing, encode(self.model, missing), strict=True))
        elif missing and background is not None and self.pending is None and not self._failed:
            self._asked = missing[:POSTS_PER_JOB]
            self.pending = background.submit(encode, self.model, self._asked)

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row per text, NaN where it is not encoded yet. Texts that have left the pool are forgotten."""
        blank = np.full_like(next(iter(self._rows.values())), np.nan)
        self._rows = {text: self._rows[text] for text in texts if text in self._rows} or self._rows
        return np.array([self._rows.get(text, blank) for text in texts])

    def _collect(self) -> bool:
        if self.pending is None or not self.pending.done():
            return False
        work, self.pending = self.pending, None
        if work.cancelled():
            return False
        if error := work.exception():
            log.error("Encoding failed, and the model goes on without: %s", error)
            self._failed = True
            return False
        self._rows.update(zip(self._asked, work.result(), strict=True))
        return True

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "pending": None, "_failed": False}
