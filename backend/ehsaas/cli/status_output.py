"""`ehsaas status`, in words."""

from ehsaas.cli.accept_output import batch_json
from ehsaas.cli.sources_output import show_sources
from ehsaas.cli.terminal import excerpt, heading, line, table
from ehsaas.project.report.contents import Contents, Emotions
from ehsaas.project.report.label_issues import VotedPost
from ehsaas.project.report.status import Status
from ehsaas.server.remedies import command_for
from ehsaas.server.sentences import wording as say
from ehsaas.server.sentences.wording import counted, decimal, duration, percent, share_of


def status_json(facts: Status) -> dict[str, object]:
    stopping = {**vars(facts.stopping), "preview": facts.stopping.preview}
    del stopping["previews"]
    none = {"to_write": 0, "checks": 0, "pass_chance": None, "expected_error": None}
    offers = [
        {"bound": it.bound} | {name: getattr(it.plan, name, usual) for name, usual in none.items()}
        for it in facts.offers
    ]
    stopping["acceptances"] = list(map(batch_json, stopping.pop("batches")))
    return {**vars(facts), "stopping": stopping, "offers": offers}


def show_status(facts: Status, *, full: bool) -> None:
    done = facts.stopping.progress
    line(f"Project {facts.project}: {facts.title}")
    line(say.tally(done))
    if len(facts.questions) > 1:
        others = ", ".join(each.name for each in facts.questions if each.name != facts.question)
        line(f"Figures by label are for {facts.question}. For {others}, add --question NAME.")
    _health(facts)
    _model(facts, full)
    show_sources(facts.sources)
    _stopping(facts)
    heading("Do suggestions sway people?")
    line(say.suggestion_bias(facts.sway, facts.policy.trial))
    blind = facts.sway.blind if full else {}
    table(["No suggestion, because", "Answers"], ((say.reason(why), count) for why, count in blind.items()))
    _people(facts, full)
    _review(facts, full)
    if facts.contents:
        _contents(facts.contents)
    else:
        line("Add --full for each label, the posts to review and what is in the data.")


def _health(facts: Status) -> None:
    health = facts.health
    heading("Is it working?")
    if health.fault:
        line(f"{health.fault} {command_for(health.remedy, facts.project)}", "red")
    for problem in facts.problems:
        line(f"{problem.fault} {command_for(problem.remedy, facts.project)}", "red")
    took = f", in {duration(health.duration)}" if health.last_round else ""
    line(f"Last round: {say.ago(health.last_round)}{took}. {counted(health.backlog, 'change')} waiting.")
    if health.last_error not in (None, health.fault):
        line(f"Last error, {say.ago(health.last_error_time)}: {health.last_error}")


def _model(facts: Status, full: bool) -> None:
    quality, calibration = facts.accuracy.quality, facts.accuracy.calibration
    heading("How good is the model?")
    line(say.accuracy(facts.accuracy))
    if quality is None or calibration is None:
        return
    line(
        f"Macro-F1 {decimal(quality.macro_f1)}, balanced accuracy {percent(quality.balanced_accuracy)}. "
        f"Its confidence is {counted(round(calibration.error * 100), 'point')} off, on average."
    )
    if not full:
        return
    table(
        ["Label", "Audits", "Precision", "Recall", "F1"],
        (
            (e.label, e.support, percent(e.precision), percent(e.recall), decimal(e.f1))
            for e in quality.per_label
        ),
    )
    labels = [each.label for each in quality.per_label]
    table(
        ["People ↓ model →", *labels],
        ((name, *row) for name, row in zip(labels, quality.confusion, strict=False)),
    )
    table(
        ["Confidence", "Right", "Audits"],
        ((percent(each.confidence), percent(each.accuracy), each.answers) for each in calibration.bins),
    )
    table(
        ["Labels", "Accuracy", "Likely range"],
        (
            (f"{e.labels:,}", percent(e.accuracy.value), say.interval(e.accuracy))
            for e in facts.accuracy.curve
        ),
    )


def _stopping(facts: Status) -> None:
    time = facts.stopping.time
    heading("Can we stop?")
    line(say.machine(facts.stopping))
    table(
        ["Wrong at most", "Machine labels", "Checks first", "Chance of passing"],
        (
            (percent(each.bound), f"{each.to_write:,}", each.checks, percent(each.pass_chance))
            for offer in facts.offers
            if (each := offer.plan)
        ),
    )
    line(say.more_labels(facts.stopping))
    if time.per_answer:
        line(
            f"People have spent {duration(time.spent)}. Machine labels have saved {duration(time.saved)}, "
            f"and the rest would take {duration(time.left)} by hand."
        )


def _people(facts: Status, full: bool) -> None:
    agreement = facts.agreement
    heading("Who disagrees?")
    line(say.agreement(agreement))
    if agreement.unanimous:
        line(f"Cohen's kappa {decimal(agreement.kappa)}, Krippendorff's alpha {decimal(agreement.alpha)}.")
    table(
        ["Annotator", "Answers", "Skips", "Unsure", "Time", "Kept the suggestion", "Agreed"],
        (
            (
                each.name,
                f"{each.answers:,}",
                each.skips,
                each.unsure,
                duration(each.median_seconds),
                share_of(each.suggestions_kept, each.suggestions_shown),
                share_of(each.agreed, each.compared),
            )
            for each in facts.annotators
        ),
    )
    if full:
        table(
            ["Pair", "Posts", "Kappa"],
            (
                (f"{pair.first} and {pair.second}", pair.posts, decimal(pair.kappa))
                for pair in agreement.pairs
            ),
        )


def _review(facts: Status, full: bool) -> None:
    settle, wrong = facts.to_settle, facts.look_wrong
    heading("Which labels look wrong?")
    line(
        f"{counted(settle.disputed, 'disagreement')} and {counted(settle.unsure, 'flag')} to settle; "
        f"{counted(wrong.conflicting, 'group')} of duplicates with different labels."
    )
    if settle.unlabelled:
        line(f"{counted(settle.unlabelled, 'post')} skipped or submitted with no label.")
    if not wrong.judged:
        line(say.NO_MODEL)
    if full:
        table(["Task", "Disputed", "Post"], map(_row, settle.disputes))
        table(["Task", "Unsure", "Post"], map(_row, settle.flags))
        table(["Task", "No label", "Post"], map(_row, settle.blanks))
        table(["Task", "Its text cannot be read"], ((each.task, each.why) for each in settle.unreadable))
        table(
            ["Duplicates", "Task", "Label", "Post"],
            ((number, *_row(post)) for number, each in enumerate(wrong.conflicts, 1) for post in each.posts),
        )
    table(
        ["Task", "Given", "The model says", "Post"],
        (
            (e.post.task, e.given, f"{e.suggested} {percent(e.suggested_probability)}", excerpt(e.post.text))
            for e in wrong.unlikely[: None if full else 3]
        ),
    )


def _row(post: VotedPost) -> tuple[int, str, str]:
    return post.task, "; ".join(vote.label for vote in post.votes), excerpt(post.text)


def _contents(contents: Contents) -> None:
    def commonest(of: Emotions, most: int) -> str:
        return ", ".join(f"{name} {share_of(count, of.posts)}" for name, count in [*of.counts.items()][:most])

    heading("What is in the data?")
    line(f"People's labels for {counted(contents.everything.labelled, 'post')}; the model's for the rest.")
    table(
        ["Language", "Posts", "Emotions"],
        (
            (say.LANGUAGES[name], f"{each.posts:,}", commonest(each, 4))
            for name, each in contents.languages.items()
        ),
    )
    for topic in contents.topics:
        size = counted(topic.emotions.posts, "post")
        line(f"{' '.join(topic.words)}: {size}, {commonest(topic.emotions, 1)}")
        for example in topic.examples[:1]:
            line(f"  #{example.task} {excerpt(example.text)}")
