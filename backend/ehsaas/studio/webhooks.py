"""A project's webhooks in Label Studio."""

from collections.abc import Mapping
from dataclasses import dataclass

from ehsaas.studio.client import Studio

WEBHOOK_NEEDS = (
    "Label Studio makes a webhook only for localhost, an IP address or a host name with a dot, "
    "and for a private address only with SSRF_PROTECTION_ENABLED=false."
)


@dataclass(frozen=True)
class Webhook:
    id: int
    url: str
    sends_all_events: bool
    headers: Mapping[str, str]


def list_webhooks(studio: Studio, project: int) -> list[Webhook]:
    return [
        Webhook(
            hook["id"], hook["url"], hook["is_active"] and hook["send_for_all_actions"], hook["headers"] or {}
        )
        for hook in studio.call("GET", "api/webhooks/", project=project)
    ]


def find_webhook(studio: Studio, project: int, url: str) -> Webhook | None:
    return next((hook for hook in list_webhooks(studio, project) if hook.url == url), None)


def delete_webhook(studio: Studio, hook: Webhook) -> None:
    studio.call("DELETE", f"api/webhooks/{hook.id}/")


def save_webhook(
    studio: Studio, project: int, existing: Webhook | None, url: str, headers: Mapping[str, str]
) -> None:
    # Building a payload counts the whole project, inside the annotator's submit.
    fields = {
        "url": url,
        "headers": headers,
        "is_active": True,
        "send_for_all_actions": True,
        "send_payload": False,
    }
    if existing:
        studio.call("PATCH", f"api/webhooks/{existing.id}/", fields)
    else:
        studio.call("POST", "api/webhooks/", {**fields, "project": project})


def move_webhook(studio: Studio, project: int, old_url: str, new_url: str) -> None:
    if hook := find_webhook(studio, project, old_url):
        save_webhook(studio, project, hook, new_url, hook.headers)
