"""Annotators and exclusions in plain words, for both the dashboard and the terminal."""

from ehsaas.project.report.exclusion import Exclusion
from ehsaas.project.report.trust import FEWEST_TESTS, Flag, TrackRecord, Trust
from ehsaas.server.sentences.wording import counted, interval, percent


def accuracy(of: TrackRecord) -> str:
    if of.accuracy is None:
        return f"too few: {of.tested} of {FEWEST_TESTS} needed"
    return f"{percent(of.accuracy.value)} of {of.tested:,} ({interval(of.accuracy)})"


def warnings(of: Trust) -> list[str]:
    """One for each flag of someone who is not excluded."""
    return [_flag(each, flag) for each in of.annotators if not each.excluded for flag in each.flags]


def asking(of: Trust) -> str:
    if not of.test_share:
        return "No test questions are served."
    if not of.unused:
        return "No test question can be served, since no ruled post is new to anyone. Rule on some more."
    return (
        f"{percent(of.test_share)} of answers are test questions. "
        f"Ruled posts that are still new to someone: {of.unused:,}."
    )


def effects(of: Exclusion) -> list[str]:
    said = {
        f"Their {counted(of.answers, 'answer')} will count for nothing in the model, the votes, "
        "the agreement, the audits and the export. The same goes for any that they give later.": True,
        f"{counted(of.returned, 'post')} will be left with no answer, and return to the queue.": of.returned,
        f"On {counted(of.changed, 'other post')}, the final label will change.": of.changed,
        f"{counted(of.audits, 'audit')} will count again once someone else has answered.": of.audits,
        f"{counted(of.rulings, 'starred answer')} will stay as rulings, until you withdraw them.": of.rulings,
    }
    return [
        *(sentence for sentence, applies in said.items() if applies),
        *(
            f"Batch {it.batch} of machine labels: {it.theirs:,} of its {it.checks:,} checks were theirs. "
            "While they are excluded those count as errors, so its bound is looser."
            for it in of.batches
        ),
        "Nothing is deleted, and you can readmit them.",
        "Label Studio still lets them label, so tell them to stop.",
    ]


def _flag(of: TrackRecord, flag: Flag) -> str:
    if flag == Flag.HASTY:
        return (
            f"{of.name} may not be reading the posts: they accepted {of.hasty:,} of "
            f"{counted(of.suggestions, 'suggestion')} in under a second."
        )
    return f"{of.name} is clearly less accurate than the others on test questions: {accuracy(of)}."
