"""A data-set target in plain words, for the terminal and the dashboard."""

from collections.abc import Iterator

from ehsaas.project.acceptance.target_status import Stage, TargetStatus
from ehsaas.project.report.numbers import about, counted
from ehsaas.project.report.statements import guarantee as guarantee
from ehsaas.project.report.statements import label_name as label_name
from ehsaas.project.report.statements import share as share
from ehsaas.strategy.acceptance import RISK


def promise(error: float) -> str:
    return (
        f"With {1 - RISK:.0%} confidence, and people's labels taken as right, at most {share(error)} of the "
        "labelled posts will have a wrong label when you apply, however often you look before that."
    )


def stage(of: TargetStatus) -> str:
    target, answers = share(of.error or 0), f"about {counted(about(of.answers_left), 'more answer')}"
    then = (
        f"the machine can label the other {about(of.machine):,} or so"
        if of.machine
        else "every post has a label"
    )
    match of.stage:
        case Stage.NONE:
            return "No target is set."
        case Stage.LABELLING:
            return f"Keep labelling. After {answers}, {then}, with at most {target} of the data set wrong."
        case Stage.CHECKING:
            return (
                f"Keep labelling. People have answered {of.checks_answered:,} of "
                f"{counted(of.checks, 'blind check')}. "
                f"After {answers}, {then}, with at most {target} of the data set wrong."
            )
        case Stage.READY:
            posts, others = counted(of.machine, "post"), of.waiting - of.machine
            ready = f"Yes: the machine can label {posts} now, within the target of {target}."
            rest = f"That leaves {counted(others, 'other post')}, for which Ehsaas plans again."
            return f"{ready} {rest}" if others > 0 else ready
        case Stage.WRITING:
            return f"The labels of batch {of.batch} are partly written."
        case Stage.APPLIED:
            return f"Yes: no post is waiting, and the target of {target} is met."
        case Stage.EXCEEDED:
            return (
                f"The target of {target} is out of reach: "
                f"up to {of.most_wrong:,} of the machine's labels may be wrong already. "
                "Undo a batch, let people update its labels, or choose a looser target."
            )


def cautions(of: TargetStatus) -> Iterator[str]:
    if of.obstacle:
        yield of.obstacle
    if of.unguaranteed:
        labels = counted(of.unguaranteed, "machine label")
        yield f"No valid check covers {labels}, so all of those count as wrong."
    if of.checks_excluded:
        yield (
            f"An excluded annotator answered {counted(of.checks_excluded, 'check')}. Those answers no longer "
            "speak for the machine, and count as errors."
        )
    if of.refuted:
        yield "People have found more errors than a check allowed for, so that check no longer counts."
