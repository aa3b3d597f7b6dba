"""The connection to the one Label Studio that the operator configured."""

import re
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from json import JSONDecodeError, loads
from typing import Any

import httpx
from label_studio_sdk.base_client import LabelStudioBase
from label_studio_sdk.core.api_error import ApiError

from ehsaas.addresses import is_loopback
from ehsaas.errors import EhsaasError

# On SQLite, Label Studio sits out a collision between writes before it answers.
TIMEOUT = httpx.Timeout(120, connect=5)

LONGEST_WAIT_SECONDS = 300  # in all, for a Label Studio that asks us to slow down
REFRESH_PAUSES = (0.5, 2)

_before_request: ContextVar[Callable[[], None]] = ContextVar("before_request", default=lambda: None)


class StudioError(EhsaasError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class _PatientClient(httpx.Client):
    def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        """A request that is refused with 429 has done nothing, so it is safe to send again."""
        waited = 0
        while (response := super().send(request, **options)).status_code == 429:
            asked = response.headers.get("retry-after", "")
            pause = max(1, int(asked) if asked.isdecimal() else waited)
            if (waited := waited + pause) > LONGEST_WAIT_SECONDS:
                break
            time.sleep(pause)
        # The spent stream refers back to its response, so each page would stay until the next collection.
        response.stream = httpx.ByteStream(b"") if response.is_closed else response.stream
        return response


def http_client(url: str) -> httpx.Client:
    address = httpx.URL(url)
    secure = address.scheme == "https"
    return _PatientClient(
        base_url=url,
        timeout=TIMEOUT,
        # On a reused connection, Label Studio's own server waits 40 ms before it sends each body.
        limits=httpx.Limits(max_keepalive_connections=4 if secure else 0),
        # With no redirects, and no proxy for this machine, credentials go to `url` alone.
        trust_env=not is_loopback(address.host),
        verify=secure and httpx.create_ssl_context(),  # it reads SSL_CERT_FILE, and is slow to make
    )


def json_of(response: httpx.Response) -> Any:
    """Call it inside `Studio.errors`."""
    if not response.is_success:
        raise ApiError(status_code=response.status_code, body=response.text)
    return response.json() if response.content else None


@contextmanager
def before_each_request(act: Callable[[], None]) -> Iterator[None]:
    """In this thread, and until the block ends."""
    token = _before_request.set(act)
    try:
        yield
    finally:
        _before_request.reset(token)


@contextmanager
def unless_deleted() -> Iterator[None]:
    try:
        yield
    except StudioError as error:
        if error.status != 404:
            raise


class _TokenAuth(httpx.Auth):
    """A personal token buys short-lived ones. Label Studio says when one has expired, whatever our clock."""

    requires_response_body = True

    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self._personal = bool(re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token))
        self._header = "" if self._personal else f"Token {token}"

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if self._header:
            request.headers["Authorization"] = self._header
            if (yield request).status_code != 401 or not self._personal:
                return
        address, body = f"{self._url}/api/token/refresh/", {"refresh": self._token}
        for pause in (*REFRESH_PAUSES, 0):
            bought = yield httpx.Request("POST", address, json=body, extensions=request.extensions)
            if bought.status_code < 500 and bought.status_code != 429:
                break
            time.sleep(pause)
        request.headers["Authorization"] = self._header = f"Bearer {json_of(bought)['access']}"
        yield request


class Studio:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self.sends_date = False
        self._ahead: float | None = None  # of our steady clock, at the least
        self._http = http_client(self.url)
        self._http.auth = _TokenAuth(self.url, token)
        self._http.event_hooks = {
            "request": [lambda _: _before_request.get()()],
            "response": [self._read_clock],
        }
        # The full client adds nothing that we use, and imports pandas and boto3.
        # A retried POST can write twice; the next round is the retry.
        self._sdk = LabelStudioBase(
            base_url=f"{self.url}/", api_key="set per request", httpx_client=self._http, max_retries=0
        )

    @contextmanager
    def sdk(self) -> Iterator[Any]:
        with self.errors():
            yield self._sdk

    def call(self, method: str, path: str, json: Any = None, **params: Any) -> Any:
        """Plain JSON, for routes and fields that the SDK lacks, and lists that it is slow to build."""
        with self.errors():
            return json_of(self._http.request(method, path, params=params, json=json))

    @property
    def clock(self) -> float:
        """Label Studio's own time, or a little earlier."""
        return 0 if self._ahead is None else time.monotonic() + self._ahead

    def note_time(self, moment: float) -> None:
        """Label Studio's clock has reached this moment."""
        self._ahead = max(moment, self.clock) - time.monotonic()

    def _read_clock(self, response: httpx.Response) -> None:
        if date := response.headers.get("date"):
            self.sends_date, self._ahead = True, parsedate_to_datetime(date).timestamp() - time.monotonic()

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn the SDK's failures into ones that name the remedy, and quote no header."""
        try:
            yield
        except ApiError as error:
            raise StudioError(self._refusal(error), error.status_code) from None
        except httpx.HTTPError as error:
            if cause := re.search(r"certificate verify failed: ([^(]*)", str(error)):
                raise StudioError(
                    f"The certificate of Label Studio at {self.url} is not trusted: {cause[1].strip()}. If "
                    "your own authority signed it, set SSL_CERT_FILE to the file with that authority's "
                    "certificate."
                ) from None
            raise StudioError(
                f"Label Studio at {self.url} does not answer ({type(error).__name__}). "
                "Start it, or correct LABEL_STUDIO_URL."
            ) from None
        except JSONDecodeError:
            raise StudioError(
                f"{self.url} does not answer as Label Studio does. Correct LABEL_STUDIO_URL."
            ) from None

    def _refusal(self, error: ApiError) -> str:
        status = error.status_code or 0
        if status == 401:
            return (
                f"Label Studio at {self.url} refused the token (401): it is wrong, expired or revoked. "
                "Create one under Account & Settings and set LABEL_STUDIO_API_KEY."
            )
        if status == 429:
            return f"Label Studio at {self.url} keeps asking us to slow down (429). Try again later."
        if status in (502, 503, 504):
            return f"The proxy at {self.url} gets no answer from Label Studio ({status}). Check that it runs."
        if 300 <= status < 400:
            return f"{self.url} redirects elsewhere ({status}). Set LABEL_STUDIO_URL to the final address."
        if "reserved network address" in str(error.body):
            return (
                f"Label Studio at {self.url} refuses to call a private address. Restart it with "
                "ML_BLOCK_LOCAL_IP=false and SSRF_PROTECTION_ENABLED=false."
            )
        return f"Label Studio at {self.url} answered {status}: {' '.join(_cause(error.body).split())[:600]}"


def _cause(body: Any) -> str:
    """The words in Label Studio's JSON, where it has any."""
    with suppress(TypeError, ValueError, KeyError, AttributeError):
        said = loads(body) if isinstance(body, str) else body
        faults = (said.get("validation_errors") or {}).items()
        return " ".join(f"{name}: {' '.join(why)}" for name, why in faults) or str(said["detail"])
    return "an error page. Its own log says why." if str(body).lstrip().startswith("<") else str(body)
