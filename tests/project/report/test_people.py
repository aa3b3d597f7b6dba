import pytest

from ehsaas.project.report.accuracy import audit_accuracy
from ehsaas.project.report.annotators import Annotator, agreement, annotators
from ehsaas.project.report.effort import Tally, TimeSpent, progress, time_spent
from ehsaas.project.report.stopping import stopping
from ehsaas.project.report.suggestion_bias import suggestion_bias
from ehsaas.server.sentences import wording
from ehsaas.store.sampled_tasks import Purpose


def test_agreement_matches_a_worked_example_whoever_answered_first(project_of):
    made = project_of(50)
    table = {("fear", "fear"): 20, ("fear", "joy"): 5, ("joy", "fear"): 10, ("joy", "joy"): 15}
    for task, pair in enumerate((pair for pair, count in table.items() for _ in range(count)), 1):
        for author in (1, 2) if task % 2 else (2, 1):
            made.answer(task, pair[author - 1], author)

    facts = agreement(made.records)

    assert (facts.posts, facts.unanimous.value) == (50, 0.7)
    assert facts.kappa == facts.pairs[0].kappa == pytest.approx(0.4)
    assert facts.alpha == pytest.approx(1 - 99 * 15 / (55 * 45))


def test_nobody_agrees_with_themselves_a_skip_or_the_machine(project_of):
    made = project_of(4)
    for task, other in enumerate([{}, {"author": 2, "machine": True}, {"author": 2}], 1):
        made.answer(task, "fear")
        made.answer(task, "fear", **other)
    made.answer(4, "fear")
    made.answer(4, None, 2, skipped=True)

    facts = agreement(made.records)

    assert (facts.posts, facts.needed, facts.kappa, facts.alpha, facts.unanimous) == (1, 19, None, None, None)


def test_each_annotators_figures_leave_out_imports_and_machine_labels(project_of):
    made = project_of(6)
    made.change(accounts={"1": "one@example.org"})
    made.answer(1, "fear", seconds=2, shown_label="fear")
    made.answer(2, "joy", seconds=4, shown_label="fear", unsure=True)
    made.answer(3, "joy", seconds=90)
    made.answer(4, None, skipped=True, seconds=1)
    made.answer(5, "joy", imported=True)
    made.answer(6, "joy", 3, machine=True)
    made.answer(1, "fear", 2)
    made.answer(2, "anger", 2)

    assert annotators(made.records, agreement(made.records)) == (
        Annotator("one@example.org", 3, 1, 1, 4, 2, 1, 2, 1),
        Annotator("user 2", 2, 0, 0, None, 0, 0, 2, 1),
    )


def test_time_is_capped_and_machine_labels_save_the_usual_pace(project_of):
    made = project_of(10)
    made.answer(1, "fear", seconds=10)
    made.answer(2, "fear", seconds=86_400)
    made.answer(3, None, skipped=True, seconds=5)
    made.answer(4, "fear", imported=True)
    for task in (1, 5, 6):
        made.answer(task, "fear", 9, machine=True)

    assert progress(made.records) == Tally(posts=10, by_people=3, by_machine=2, left=5, blank=1)
    assert time_spent(made.records, progress(made.records)) == TimeSpent(
        timed=3, spent=135, per_answer=65, saved=130, left=325
    )


def test_a_tie_or_an_empty_machine_label_is_no_label(project_of):
    made = project_of(2)
    made.answer(1, "fear")
    made.answer(1, "joy", 2)
    made.answer(2, None, machine=True)
    assert progress(made.records) == Tally(posts=2, by_people=0, by_machine=0, left=2, tied=1, blank=1)

    made.answer(2, "fear")
    facts = stopping(made.records, audit_accuracy(made.records))
    assert wording.machine(facts).startswith("Not yet: annotators are tied on 1 post.")


def test_the_trial_compares_its_two_arms_and_leaves_audits_out(project_of):
    # Newcombe's (1998) worked example: 56 of 70 against 48 of 80.
    arms = [(Purpose.SHOWN, 56, 70), (Purpose.HIDDEN, 48, 80), (Purpose.AUDIT, 5, 5)]
    answers = [(purpose, number < agreed) for purpose, agreed, size in arms for number in range(size)]
    made = project_of(len(answers))
    for task, (purpose, agreed) in enumerate(answers, 1):
        made.draw(task, purpose, "fear")
        made.answer(task, "fear" if agreed else "joy", suggested=purpose == Purpose.SHOWN)

    facts = suggestion_bias(made.records)

    assert (facts.effect.value, facts.effect.low, facts.effect.high) == pytest.approx(
        (0.2, 0.0524, 0.3339), abs=0.0001
    )
    assert facts.blind == {"audit": 5, "trial-hidden": 80}
    assert wording.suggestion_bias(facts, trial=False).startswith(
        "Yes: people agree with the model 20 points more often"
    )


def test_two_accounts_of_one_name_keep_their_own_figures(project_of, monkeypatch):
    made = project_of(4)
    for task in range(1, 5):
        made.answer(task, "fear", 1)
        made.answer(task, "fear", 2)
    monkeypatch.setattr(type(made.records), "name_of", lambda *_: "same")

    assert [each.compared for each in annotators(made.records, agreement(made.records))] == [4, 4]
