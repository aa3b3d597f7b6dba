"""The connection to the one Label Studio that the operator configured."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from typing import Any

import httpx
from label_studio_sdk.base_client import LabelStudioBase
from label_studio_sdk.core.api_error import ApiError

from ehsaas.addresses import is_loopback
from ehsaas.errors import EhsaasError

# On SQLite, Label Studio sits out a collision between writes before it answers.
TIMEOUT = httpx.Timeout(120, connect=5)


class StudioError(EhsaasError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def http_client(url: str) -> httpx.Client:
    address = httpx.URL(url)
    # On a reused connection, Label Studio's own server waits 40 ms before it sends each body.
    reuse = httpx.Limits(max_keepalive_connections=4 if address.scheme == "https" else 0)
    # With no redirects, and no proxy for this machine, credentials go to `url` alone.
    return httpx.Client(base_url=url, timeout=TIMEOUT, limits=reuse, trust_env=not is_loopback(address.host))


def json_of(response: httpx.Response) -> Any:
    """Call it inside `Studio.errors`."""
    if not response.is_success:
        raise ApiError(status_code=response.status_code, body=response.text)
    return response.json() if response.content else None


class Studio:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self.clock = 0.0  # Label Studio's own time at its last answer
        self.before_request: Callable[[], None] = lambda: None
        http = http_client(self.url)
        http.event_hooks["request"].append(lambda _: self.before_request())
        with self.errors():
            # The full client adds nothing that we use, and imports pandas and boto3.
            # A retried POST can write twice; the next round is the retry.
            self.sdk = LabelStudioBase(
                base_url=f"{self.url}/", api_key=token, httpx_client=http, max_retries=0
            )

    def call(self, method: str, path: str, json: Any = None, **params: Any) -> Any:
        """Plain JSON through the SDK's transport, which lacks some routes and is slow to build its models."""
        with self.errors():
            transport = self.sdk._client_wrapper.httpx_client
            response = transport.request(path, method=method, params=params, json=json)
            if date := response.headers.get("date"):
                self.clock = parsedate_to_datetime(date).timestamp()
            return json_of(response)

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn the SDK's failures into ones that name the remedy, and quote no header."""
        try:
            yield
        except ApiError as error:
            raise StudioError(self._refusal(error), error.status_code) from None
        except httpx.HTTPError as error:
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
        if 300 <= status < 400:
            return f"{self.url} redirects elsewhere ({status}). Set LABEL_STUDIO_URL to the final address."
        if "reserved network address" in str(error.body):
            return (
                f"Label Studio at {self.url} refuses to call a private address. Restart it with "
                "ML_BLOCK_LOCAL_IP=false and SSRF_PROTECTION_ENABLED=false."
            )
        return f"Label Studio at {self.url} answered {status}: {' '.join(str(error.body).split())[:600]}"
