"""What is going wrong in a project whose rounds succeed: uncounted labels, no audits, an ignored queue."""

from collections.abc import Iterator
from dataclasses import dataclass

from ehsaas.errors import Remedy
from ehsaas.files.table import quoted
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.scheme import strays
from ehsaas.project.queue.filters import held_posts, match_filters, matched_by
from ehsaas.project.queue.sampling import unswayed
from ehsaas.store.batches import OPEN
from ehsaas.store.filters import Action
from ehsaas.store.overlaps import load_originals
from ehsaas.store.sampled_tasks import Purpose

COUNTED, AUDITED, FOLLOWED, HELD = SUBJECTS = (
    "every label is counted",
    "audits go on",
    "people follow the queue",
    "the holds are in force",
)
LATEST_ANSWERS = 30
AUDITS_MISSED = 5


@dataclass(frozen=True)
class Problem:
    subject: str
    fault: str
    remedy: Remedy | None = None


def problems(records: Records) -> list[Problem]:
    found = list(uncounted(records))
    if records.project.backend_title is not None:
        found += _holds(records)
        if records.project.policy.ordering:
            found += [*_audits(records), *_following(records)]
    return found


def uncounted(records: Records) -> Iterator[Problem]:
    for each in strays(records)[:3]:
        what = (
            f"Annotations that answer {quoted(each.question)} with {quoted(*each.labels)}: "
            f"{each.annotations:,}."
        )
        yield Problem(
            COUNTED, f"{what} The config no longer allows that, so they are not counted.", Remedy.MAP_LABEL
        )
    answered = {each.task for each in records.all_annotations if each.choices or each.entries}
    blank = {each.task for each in records.all_annotations if not each.skipped} - answered
    if blank:
        yield Problem(
            COUNTED,
            f"Posts that were submitted with nothing ticked, and have no label: {len(blank):,}.",
            Remedy.REVIEW,
        )
    if records.unreadable and not len(records.pool.ids):
        field = ".".join(map(str, records.project.config.field))
        yield Problem(
            COUNTED, f"No task has a text in the field {quoted(field)}, which the config shows as the post."
        )


def _holds(records: Records) -> Iterator[Problem]:
    pool = records.pool
    held = matched_by(
        records,
        match_filters(records, [it for it in records.filters if it.action == Action.HOLD]),
        Action.HOLD,
    )
    if not records.project.backlog and (still_open := int((held & ~pool.done & (pool.overlaps > 0)).sum())):
        yield Problem(
            HELD,
            f"Held posts that Label Studio can still serve: {still_open:,}. The next rounds close them.",
            Remedy.DIAGNOSE,
        )
    ours = pool.among(load_originals(records.site.db, records.project.name))
    if closed := int(((pool.overlaps == 0) & ~ours & ~held).sum()):
        fault = (
            "Posts that no hold covers, but that are closed in Label Studio (their overlap is 0): "
            f"{closed:,}."
        )
        yield Problem(
            HELD, f"{fault} To open them, hold them back and then remove the hold.", Remedy.SEE_QUEUE
        )


def _audits(records: Records) -> Iterator[Problem]:
    share, batches = records.project.policy.audit_share, records.batches
    if not share or any(each.state in OPEN for each in batches) or records.project.backlog:
        return
    since = max([records.project.joined, *(each.changed for each in batches)])
    latest = [it for it in records.answers if it.created >= since and not it.imported][
        -round(AUDITS_MISSED / share) :
    ]
    audits = records.sampled_for(Purpose.AUDIT)
    askable = ~held_posts(records) if len(latest) * share >= AUDITS_MISSED - 0.5 else False
    lately = audits & records.pool.among(each.task for each in latest if not each.suggested)
    if (records.untouched & askable).any() and not (lately | (audits & unswayed(records) & askable)).any():
        yield Problem(
            AUDITED,
            f"None of the latest {len(latest)} answers was a blind audit, and none is waiting, so the "
            "model's accuracy is not being measured. A post that someone has opened with its suggestion "
            "cannot be one.",
        )


def _following(records: Records) -> Iterator[Problem]:
    latest = [it.ranked for it in records.answers if it.ranked is not None and not (it.imported or it.ruling)]
    latest = latest[-LATEST_ANSWERS:]
    if len(latest) == LATEST_ANSWERS and 4 * sum(latest) < len(latest) and records.project.head:
        yield Problem(
            FOLLOWED,
            f"Only {sum(latest)} of the latest {len(latest)} answers were to posts at the head of the queue, "
            "so pins and audits are being passed over. Have annotators use “Label All Tasks”, and not the "
            "table or “Label Tasks As Displayed”.",
        )
