"""Pins and holds in plain words, for both the dashboard and the terminal."""

from ehsaas.project.report.numbers import counted
from ehsaas.project.report.queue import Reach
from ehsaas.store.filters import Action, Filter, Kind


def matching(of: Filter) -> str:
    return {
        Kind.TASK: f"task {of.value}",
        Kind.KEYWORD: f"posts with “{of.value}”",
        Kind.EXACT: f"posts with exactly “{of.value}”",
        Kind.FIELD: f"posts whose {of.field} is “{of.value}”",
        Kind.EMOTION: f"posts that the model takes for {of.value}",
        Kind.MORE: f"the posts likeliest to be {of.value}",
        Kind.LIKE: f"posts like task {of.value}",
    }[of.kind]


def reach(of: Reach) -> str:
    if not of.posts:
        return "no post matches"
    if of.filter.kind == Kind.MORE:
        return f"the best {of.posts:,} for now, and others after them until you remove the pin"
    still_open = of.filter.action == Action.HOLD and of.open
    closing = f", {of.open:,} still to be closed in Label Studio" if still_open else ""
    return f"{counted(of.posts, 'post')}, {of.waiting:,} unlabelled{closing}"
