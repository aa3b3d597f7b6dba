import os
import socket
import time
from contextlib import suppress

import psutil
import pytest

_ports_given = set()
# Test processes that run side by side each keep to their own share of the ports.
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % _WORKERS


def eventually(condition, *, timeout=120, message="the condition"):
    """The condition's first true value. The timeout is a guard against hanging, not a measure of speed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {message}"
        time.sleep(0.1)
    return value


def free_port():
    """Never the same one twice, since its owner may be stopped, or not listening yet."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        if port not in _ports_given and port // 2 % _WORKERS == _WORKER:
            _ports_given.add(port)
            return port


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def missing(what):
    """Skip with a notice, except in CI, where everything must be installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
