"""What the machine could take, and how far each pin or hold reaches. A keyword rule makes both slow."""

from collections.abc import Sequence
from dataclasses import dataclass

from ehsaas.service.finish.offers import offers
from ehsaas.service.loop.queue_rules import Rule, load_rules, match_rules
from ehsaas.service.report.records import Records


@dataclass(frozen=True)
class MachineOffer:
    """A forecast. Only the check that `ehsaas accept` runs gives the guarantee."""

    bound: float  # the share of the machine's labels that may be wrong
    to_write: int  # 0 where no check is likely to pass
    checks: int = 0
    pass_chance: float | None = None
    expected_error: float | None = None


@dataclass(frozen=True)
class Reach:
    posts: int
    waiting: int  # of those, how many nobody has answered or skipped


@dataclass(frozen=True)
class Outlook:
    offers: tuple[MachineOffer, ...]
    reach: dict[int, Reach]  # by the rule's number


def outlook(records: Records) -> Outlook:
    site, project, snapshot = records.site, records.project, records.snapshot
    if snapshot is None:
        return Outlook((), {})
    found = tuple(
        MachineOffer(bound, plan.to_write, plan.checks, plan.pass_chance, plan.expected_error)
        if plan
        else MachineOffer(bound, 0)
        for bound, plan in offers(site, project, records.pool, snapshot).items()
    )
    return Outlook(found, reach(records, load_rules(site.db, project.name)))


def reach(records: Records, rules: Sequence[Rule]) -> dict[int, Reach]:
    """Empty until there is a model."""
    if not rules or records.snapshot is None:
        return {}
    pool, snapshot = records.pool, records.snapshot
    matched = match_rules(records.site.db, records.project.name, pool, snapshot, rules)
    return {
        rule.id: Reach(int(posts.sum()), int((posts & pool.untouched).sum()))
        for rule, posts in matched.items()
    }
