import os
import weakref
from dataclasses import dataclass

import pytest

from ehsaas.model.collector import without_collection
from ehsaas.store import cache as module
from ehsaas.store.cache import ModelCache


@dataclass
class Large:
    stamp: str
    body: bytes = b"x" * 1000


@pytest.fixture
def cache(tmp_path, monkeypatch):
    # Pickle looks a class up by its module's name.
    monkeypatch.setattr(Large, "__module__", module.__name__)
    monkeypatch.setattr(module, "Large", Large, raising=False)
    return ModelCache(tmp_path / "models")


def test_a_large_part_is_written_once(cache):
    cache.write("model", [1, Large("a")])
    [part] = cache.folder.glob("*.part")
    written = part.stat().st_ino

    cache.write("model", [2, Large("a")])

    assert (cache.read("model"), part.stat().st_ino) == ([2, Large("a")], written)
    assert {path.stat().st_mode & 0o077 for path in [cache.folder, *cache.folder.iterdir()]} == {0}


@pytest.mark.parametrize("damaged", ["model", "*.part"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:-9] + b"?" + data[-8:], lambda _: b""]
)
def test_a_damaged_file_reads_as_absent_and_can_be_written_again(cache, damaged, damage):
    cache.write("model", [Large("a")])
    [path] = cache.folder.glob(damaged)
    path.write_bytes(damage(path.read_bytes()))

    assert (cache.read("model"), cache.revision("model")) == (None, None)
    cache.write("model", [Large("a")])
    assert cache.read("model") == [Large("a")]


def test_a_file_from_other_code_is_not_unpickled(cache, monkeypatch):
    cache.write("model", [1])
    monkeypatch.setattr(module, "_code", lambda: b"other code..")

    assert cache.read("model") is None


def test_old_parts_are_swept_and_used_ones_stay(cache):
    for stamp in "abc":
        cache.write("model", [Large(stamp)])
    for path in cache.folder.iterdir():
        os.utime(path, (0, 0))

    cache.sweep()

    assert len(list(cache.folder.glob("*.part"))) == 1
    assert cache.read("model") == [Large("c")]


def test_a_written_model_is_freed_without_the_cycle_collector(cache):
    model = Large("a")
    alive = weakref.ref(model)
    with without_collection():
        cache.write("model", [model])
        del model
        assert alive() is None
