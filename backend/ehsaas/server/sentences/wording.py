"""The facts in plain words, so that the dashboard and the terminal say the same thing."""

import time

from ehsaas.project.acceptance.target_status import Stage
from ehsaas.project.queue.finishing import FOR_TARGET, LIKELY_WRONG
from ehsaas.project.queue.order import SECOND_OPINION, SKIPPED
from ehsaas.project.report.effort import Tally
from ehsaas.project.report.numbers import NOTHING as NOTHING
from ehsaas.project.report.numbers import about
from ehsaas.project.report.numbers import counted as counted
from ehsaas.project.report.numbers import decimal as decimal
from ehsaas.project.report.numbers import duration as duration
from ehsaas.project.report.numbers import interval as interval
from ehsaas.project.report.numbers import percent as percent
from ehsaas.project.report.numbers import share_of as share_of
from ehsaas.project.report.statements import accuracy as accuracy
from ehsaas.project.report.statements import agreement as agreement
from ehsaas.project.report.stopping import Stopping
from ehsaas.project.report.suggestion_bias import WITHHELD, SuggestionBias
from ehsaas.server.sentences import target_wording
from ehsaas.store.batches import OPEN, Batch, BatchState, Method
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.strategy.acceptance import RISK, rounded_up

NO_MODEL = "There is no model to ask just now. The next round makes one."
_CONFIDENCE = f"at {1 - RISK:.0%} confidence"

REASONS: dict[str, str] = {
    "margin": "torn between two labels",
    "least-confidence": "low confidence",
    "random": "picked at random",
    Purpose.AUDIT: "random audit",
    Purpose.CHECK: "check of the machine's labels",
    Purpose.HIDDEN: "hidden for the trial",
    WITHHELD: "suggestion too weak",
    SECOND_OPINION: "second opinion",
    SKIPPED: "skipped before",
    FOR_TARGET: "low confidence, for the target",
    LIKELY_WRONG: "the machine's label is likeliest to be wrong",
}
LANGUAGES = {"mixed": "Hindi and English mixed", "hindi": "Hindi", "english": "English", "other": "Other"}


def ago(moment: float | None) -> str:
    if moment is None:
        return "not yet"
    seconds = time.time() - moment
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        if seconds >= 2 * length:
            return f"{counted(int(seconds / length), unit)} ago"
    return "just now"


def reason(stored: str) -> str:
    return REASONS.get(stored, stored)


def tally(of: Tally) -> str:
    apart = {"held back": of.held, "tied": of.tied, "with no readable text": of.unreadable}
    others = "".join(f", {count:,} {what}" for what, count in apart.items() if count)
    return (
        f"{counted(of.posts, 'post')}: {of.by_people:,} labelled by people, "
        f"{of.by_machine:,} by the machine, {of.waiting:,} left{others}."
    )


def more_labels(facts: Stopping) -> str:
    ahead = facts.forecast
    if facts.progress.posts and not facts.progress.waiting:
        return "No post is unanswered, so there is nothing left to gain."
    if facts.target.batch:
        return (
            "The machine's labels are frozen. "
            "More answers now remove its errors, and do not change the others."
        )
    if ahead is None:
        if facts.look_again is None:
            return "Audits are off, so Ehsaas cannot say what more labels would buy."
        if facts.look_again >= facts.progress.waiting:
            return "Too few posts are left for the audits to show what more labels would buy."
        again = counted(about(facts.look_again), "answer")
        return f"Too early to say what more labels would buy. Keep labelling; look again after about {again}."
    cost = f" ({duration(ahead.more * facts.time.per_answer)} of work)" if facts.time.per_answer else ""
    more, gain = f"{counted(ahead.more, 'label')}{cost}", ahead.gain
    if gain.low <= 0:
        most = f" It could be up to {gain.high * 100:.1f} points of accuracy." if gain.high >= 0.001 else ""
        return f"The audits show no clear gain from another {more}.{most}"
    return (
        f"After another {more}, accuracy on the posts then left would be about {gain.value * 100:.1f} points "
        f"higher (likely range {gain.low * 100:.1f} to {gain.high * 100:.1f}), "
        "partly because the hard ones are gone by then."
    )


def machine(facts: Stopping) -> str:
    """Whether labelling can stop."""
    latest, left = next(iter(facts.batches), None), facts.progress.left
    if facts.target.stage not in (Stage.NONE, Stage.APPLIED):
        return target_wording.stage(facts.target)
    if latest and latest.state in (*OPEN, BatchState.UNDOING):
        return f"A batch of machine labels is under way. {batch(latest)}"
    if not left:
        if facts.target.error and facts.progress.posts:
            return target_wording.stage(facts.target)
        return "Yes: every post has a label." if facts.progress.posts else "There are no posts yet."
    if not facts.progress.waiting:
        if tied := facts.progress.tied:
            posts = counted(tied, "post")
            return f"Not yet: annotators are tied on {posts}. Settle each tie to give it a label."
        return "Yes: every post has a label, but for those that are held back or have no readable text."
    if facts.target.error:
        return f"Not yet: {counted(facts.progress.waiting, 'skipped post')} must be settled to get a label."
    if (usual := facts.preview) is None:
        return NO_MODEL
    if not usual.machine:
        return "Not yet: the machine could take none of the posts that are left."
    posts, answers = counted(facts.progress.waiting, "post"), counted(about(usual.people), "more answer")
    return (
        "Set a target, and Ehsaas will say when. "
        f"The machine could label about {about(usual.machine):,} of the {posts} left, "
        f"with at most {percent(usual.error)} of the data set wrong, after about {answers}."
    )


def batch(of: Batch) -> str:
    limit = ", with no guarantee"
    if of.method == Method.TARGET:
        limit = ", under the data set's target"
    elif of.error_limit is not None:
        limit = f", of which at most {rounded_up(of.error_limit):.1%} are wrong, {_CONFIDENCE}"
    return {
        BatchState.CHECKING: f"People have answered {of.answered:,} of its {of.checks:,} checks.",
        BatchState.CHECKED: f"Its labels are frozen, and none is written. {of.note}",
        BatchState.READY: f"Its check is over, and {counted(of.to_write, 'label')} can be applied.",
        BatchState.FAILED: f"It failed. {of.note}",
        BatchState.CANCELLED: f"It was cancelled. {of.note}",
        BatchState.APPLYING: "Its labels are being written.",
        BatchState.APPLIED: f"It wrote {counted(of.written, 'label')}{limit}.",
        BatchState.UNDOING: "Its labels are being removed.",
        BatchState.UNDONE: "It was undone.",
    }[of.state]


def suggestion_bias(facts: SuggestionBias, trial: bool) -> str:
    effect = facts.effect
    if effect is None and not trial:
        return "The trial is off, so this is not measured."
    if effect is None:
        return (
            f"Too few to say: {counted(facts.hidden.answers, 'answer')} with the suggestion hidden, and "
            f"{facts.shown.answers:,} with it shown. Each side needs 20."
        )
    verdict = "Yes" if effect.low > 0 else "Yes, against it" if effect.high < 0 else "No clear sign"
    return (
        f"{verdict}: people agree with the model {abs(effect.value) * 100:.0f} points "
        f"{'more' if effect.value >= 0 else 'less'} often when they see its suggestion "
        f"(likely range {effect.low * 100:+.0f} to {effect.high * 100:+.0f})."
    )
