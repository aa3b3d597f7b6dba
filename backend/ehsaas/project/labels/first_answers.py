"""Each sampled task's first answer. People correct labels towards the model, so later ones flatter it."""

from collections.abc import Sequence

from ehsaas.project.labels.credit import credited, is_by
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.votes import is_answer
from ehsaas.store.sampled_tasks import FirstAnswer, Purpose, save_first_answers
from ehsaas.studio.records import Annotation


def keep_first_answers(records: Records) -> None:
    waiting = records.samples.unanswered()
    # An excluded person's is kept too, so that it is there if they are readmitted.
    everyone = credited(records.stored_annotations, ()) if records.excluded else records.annotations
    save_first_answers(records.site.db, records.project.name, _first(records, everyone, waiting))


def first_answers(records: Records, purpose: Purpose) -> dict[int, FirstAnswer]:
    """In the order of their draw. The next person's answer stands in for an excluded person's."""
    stored = records.stored_annotations if records.excluded else ()
    barred = {each.id for each in stored if is_by(each, records.excluded)}
    kept = {task: records.samples[task].answer for task in records.samples.drawn_for(purpose)}
    lacking = {task for task, answer in kept.items() if answer is None or answer.annotation in barred}
    new = _first(records, records.annotations, lacking) if lacking else {}
    found = ((task, new.get(task) if task in lacking else answer) for task, answer in kept.items())
    return {task: answer for task, answer in found if answer and answer.choices}


def blind_answers(records: Records, purpose: Purpose) -> dict[int, FirstAnswer]:
    """Without those that a suggestion reached first."""
    return {task: answer for task, answer in first_answers(records, purpose).items() if not answer.suggested}


def _first(records: Records, annotations: Sequence[Annotation], tasks: set[int]) -> dict[int, FirstAnswer]:
    return {
        each.task: FirstAnswer(
            each.id,
            each.first or each.choices,
            each.unsure,
            each.suggested or bool(records.served.get(each.task)),
        )
        for each in reversed(annotations)
        if each.task in tasks and is_answer(each)
    }
