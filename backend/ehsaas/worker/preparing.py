"""Getting a process ready, before it has any other thread at work."""

import ctypes
import gc
import sys
from importlib.abc import MetaPathFinder
from typing import Any

from ehsaas.model.collector import collect_less_often
from ehsaas.store.site import Site
from ehsaas.worker.lanes import Lanes

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGE_ARRAY_BYTES = 4 * 2**20


def tune_memory() -> None:
    """For a server or a worker, once its libraries are loaded."""
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        # glibc gives each thread a heap of its own, and what one thread frees is then no use to the next.
        set_option(M_ARENA_MAX, 1)
        # It would also come to put large arrays in the heap, where each leaves a hole when it is freed.
        set_option(M_MMAP_THRESHOLD, LARGE_ARRAY_BYTES)
        set_option(M_TRIM_THRESHOLD, 2 * LARGE_ARRAY_BYTES)  # as glibc pairs them
    # A full collection would otherwise walk every library and word list, while all threads wait.
    gc.freeze()
    collect_less_often()


def prepare_lanes(site: Site) -> Lanes:
    from ehsaas.worker.runner import Runner  # the server imports this module, and needs none of that

    if site.settings.encoder is None:  # an encoder's libraries may need it
        sys.meta_path.insert(0, _WithoutPandas())
    tune_memory()
    return Lanes(Runner(site).run)


class _WithoutPandas(MetaPathFinder):
    """scikit-learn works without pandas, but imports it and Arrow if it can: 60 MB that no round uses.

    So for the whole life of a worker, it is as if pandas were not installed.
    """

    def find_spec(self, fullname: str, *_: Any, **__: Any) -> None:
        if fullname == "pandas":
            raise ModuleNotFoundError("A worker runs without pandas.", name=fullname)
