"""A project's models on disk. Whatever is missing, damaged or from other code reads as absent."""

import hashlib
import io
import logging
import pickle
import shutil
import time
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, reduce
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary

from ehsaas.store.memory import release_memory
from ehsaas.store.private_files import write_private

log = logging.getLogger(__name__)

# Long enough for a reader of the previous model to finish.
UNUSED_PART_SECONDS = 60

_loaded_parts: WeakValueDictionary[str, Any] = WeakValueDictionary()


@dataclass(frozen=True)
class ModelCache:
    """Pickles that only this site writes. A large part with a `stamp` is stored once, in its own file."""

    folder: Path
    _loaded: dict[str, tuple[object, Any]] = field(default_factory=dict)
    # One for each file, so that known tasks are answered while the large model loads.
    _loading: defaultdict[str, Lock] = field(default_factory=lambda: defaultdict(Lock))

    def write(self, name: str, value: object) -> None:
        parts: set[str] = set()
        self._write(name, value, parts)
        write_private(self.folder / f"{name}.parts", " ".join(parts).encode())

    def read(self, name: str) -> Any:
        try:
            return self._read(name)
        except (OSError, pickle.UnpicklingError):
            return None

    def latest(self, name: str) -> Any:
        """Like `read`, but the value is kept in memory until the file changes."""
        with self._loading[name]:
            revision, (seen, value) = self.revision(name), self._loaded.get(name, (None, None))
            if revision and revision != seen:
                value = self.read(name) or value  # the last good one serves until a damaged one is rebuilt
                self._loaded[name] = revision, value
            return value

    def keep(self, name: str, value: object) -> None:
        """For `latest`. What can be worked out again is no reason to fail on a full disk."""
        with suppress(OSError):
            self.write(name, value)
        self._loaded[name] = self.revision(name), value

    def unload_if_replaced(self, name: str) -> None:
        if (loaded := self._loaded.get(name)) and loaded[0] != self.revision(name):
            del loaded
            self._loaded.pop(name, None)
            release_memory()

    def revision(self, name: str) -> tuple[int, int] | None:
        """Changes whenever the file does."""
        try:
            status = (self.folder / name).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    def discard(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)

    def sweep(self) -> None:
        used = {
            part for listing in self.folder.glob("*.parts") for part in listing.read_text("latin-1").split()
        }
        for path in [*self.folder.glob("*.part"), *self.folder.glob("*.partial")]:
            if path.name in used:
                path.touch()
            elif path.stat().st_mtime < time.time() - UNUSED_PART_SECONDS:
                path.unlink()

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write(self, name: str, value: object, parts: set[str]) -> None:
        def stored_apart(inner: object) -> str | None:
            stamp = getattr(inner, "stamp", None)
            if inner is value or not isinstance(stamp, str):
                return None
            part = f"{_digest(_code(), type(inner).__name__.encode(), stamp.encode()).hex()}.part"
            if part not in parts and not (self.folder / part).exists():
                self._write(part, inner, parts)
            parts.add(part)
            return part

        pieces: list[Any] = []  # large arrays are among them as they are, and not as copies
        pickler: Any = pickle.Pickler(SimpleNamespace(write=pieces.append), protocol=5)
        # Only the outermost stamp counts, so a part is whole in itself.
        if not name.endswith(".part"):
            pickler.persistent_id = stored_apart
        pickler.dump(value)
        body = [pickle.PickleBuffer(piece).raw() for piece in pieces]
        write_private(self.folder / name, _seal(*body), *body)

    def _read(self, name: str) -> Any:
        with (self.folder / name).open("rb") as file:
            seal, body = file.read(len(_seal(b""))), file.read()

        if body and not seal.startswith(_code()) and not name.endswith(".part"):
            # Left in place: during an upgrade, the process that wrote it may still be running.
            raise pickle.UnpicklingError

        unpickler: Any = pickle.Unpickler(io.BytesIO(body))
        unpickler.persistent_load = self._read_part
        try:
            if seal != _seal(body):
                raise pickle.UnpicklingError
            return unpickler.load()
        except (FileNotFoundError, pickle.UnpicklingError):
            log.warning("%s is damaged, and will be rebuilt.", self.folder / name)
            self.discard(name)
            raise

    def _read_part(self, name: str) -> Any:
        part = _loaded_parts.get(name)
        if part is None:
            part = _loaded_parts[name] = self._read(name)
        return part


def _seal(*body: bytes | memoryview) -> bytes:
    return _code() + reduce(lambda sum_, piece: zlib.crc32(piece, sum_), body, 0).to_bytes(4)


@cache
def _code() -> bytes:
    """Names the code that the pickles depend on."""
    package = Path(__file__).parents[1]
    patterns = (
        "text/*.py",
        "rules/*.py",
        "model/**/*.py",
        "strategy/*.py",
        "learner.py",
        "core.py",
        "*/scores.py",
        "store/words.py",
        "project/words/*.py",
    )
    sources = (path.read_bytes() for pattern in patterns for path in sorted(package.glob(pattern)))
    return _digest(*sources, *(version(name).encode() for name in ("scikit-learn", "numpy", "scipy")))


def _digest(*chunks: bytes) -> bytes:
    return hashlib.blake2b(b"\0".join(chunks), digest_size=12).digest()
