import os
import socket
import time

import pytest


def eventually(condition, *, timeout=120, message="the condition"):
    """The condition's first true value. The timeout is a guard against hanging, not a measure of speed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {message}"
        time.sleep(0.1)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def missing(what):
    """Skip with a notice, except in CI, where everything must be installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
