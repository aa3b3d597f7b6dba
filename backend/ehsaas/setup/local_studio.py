"""A Label Studio on this machine, as a child process."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from logging import makeLogRecord
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Thread

import httpx

from ehsaas.errors import EhsaasError
from ehsaas.setup import studio_server
from ehsaas.store.local_account import LocalAccount
from ehsaas.store.private_files import private_folder
from ehsaas.worker import children

START_SECONDS = 600
LOG_BYTES = 10 * 2**20

SETTINGS = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "DISABLE_SIGNUP_WITHOUT_LINK": "true",
    # Without these two it refuses to call a backend, or a webhook, on this machine.
    "ML_BLOCK_LOCAL_IP": "false",
    "SSRF_PROTECTION_ENABLED": "false",
    "TASK_LOCK_TTL": "600",  # as shipped, a closed tab keeps its post from everyone else for a day
    "DJANGO_DB": "sqlite",
    "DEBUG": "false",
}


@dataclass(frozen=True)
class LocalStudio:
    process: subprocess.Popen[bytes]
    url: str
    log: Path

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(f"{self.url}/health", trust_env=False).raise_for_status()
                return
            except httpx.HTTPError:
                time.sleep(0.3)
        raise EhsaasError(f"Label Studio did not start. Its log is {self.log}.")


def check_installed() -> None:
    if find_spec("label_studio") is None:
        raise EhsaasError(
            'Label Studio is not installed. In the checkout, run ./run or pip install ".[studio]". '
            "For a Label Studio that already runs, see docs/operators.md."
        )


@contextmanager
def run_studio(
    folder: Path,
    account: LocalAccount,
    public_url: str | None = None,
    *,
    server: str = studio_server.__name__,
    settings: Mapping[str, str] = SETTINGS,
) -> Iterator[LocalStudio]:
    """`server` is the module to run."""
    # In the environment, since other users can read a command line.
    login = {"USERNAME": account.email, "PASSWORD": account.password, "USER_TOKEN": account.token}
    places = {"BASE_DATA_DIR": str(folder), "DATABASE_NAME": str(folder / "label_studio.sqlite3")}
    if public_url:
        # Behind a proxy it would take its own login form for another site's.
        places |= {"HOST": public_url, "CSRF_TRUSTED_ORIGINS": "/".join(public_url.split("/")[:3])}
    # The prefixed names outrank whatever else the shell has set.
    ours = {f"LABEL_STUDIO_{name}": value for name, value in {**settings, **login, **places}.items()}
    # Label Studio reads HOST and PORT too, and shells set them for other purposes.
    inherited = {name: value for name, value in os.environ.items() if name not in ("HOST", "PORT")}
    command = [sys.executable, "-P", "-m", children.__name__, server, "start", "--no-browser"]
    command += ["--internal-host", account.host, "--port", str(account.port), "--enable-legacy-api-token"]
    log = private_folder(folder) / "label-studio.log"
    process = subprocess.Popen(
        command,
        env=inherited | ours,
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    copying = Thread(target=_keep_log, args=(process.stdout, log), daemon=True)
    copying.start()
    with process:
        try:
            yield LocalStudio(process, account.url, log)
        finally:
            process.terminate()
            copying.join(timeout=10)


def _keep_log(output: Iterable[bytes], log: Path) -> None:
    """Label Studio logs every request, which over weeks would fill a disk."""
    with closing(RotatingFileHandler(log, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")) as handler:
        for line in output:
            handler.handle(makeLogRecord({"msg": line.decode(errors="replace").rstrip()}))
