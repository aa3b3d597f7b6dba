"""Getting a worker process ready, before it has any other thread at work."""

import ctypes
import gc
import sys
from importlib import import_module

from ehsaas.model.collector import collect_less_often
from ehsaas.store.site import Site
from ehsaas.worker.lanes import Lanes

M_ARENA_MAX = -8


def prepare_lanes(site: Site) -> Lanes:
    from ehsaas.worker.runner import Runner  # the server imports this module, and needs none of that

    # glibc gives each thread a heap of its own, and what one round frees is then no use to the next.
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(M_ARENA_MAX, 1)
    # Wherever pandas is installed, scikit-learn imports it and Arrow: 60 MB that no round uses.
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import_module("sklearn.ensemble")
        finally:
            del sys.modules["pandas"]
    # Collecting took a third of each round on a large project.
    gc.freeze()
    collect_less_often()
    return Lanes(Runner(site).run)
