"""What each person first said of a post, on their own. Agreement and accuracy are measured on these."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from ehsaas.project.labels.credit import is_by
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.votes import is_answer
from ehsaas.store.overlaps import load_originals
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.studio.records import Annotation


def independent_answers(records: Records) -> dict[int, list[Annotation]]:
    """By task, with their first choices. Settling a post, in whatever way, changes none of them."""
    pool, originals = records.pool, load_originals(records.site.db, records.project.name)
    found, pilot = {}, set(records.samples.drawn_for(Purpose.PILOT))
    counts = Counter(each.task for each in records.stored_annotations)
    for task, given in _by_task(records, {task for task, count in counts.items() if count > 1}).items():
        if len(given := [each for each in given if not is_by(each, records.excluded)]) < 2:
            continue
        asked = originals.get(task, int(pool.overlaps[pool.places[task]]))
        if task not in pilot:
            # An answer that the queue did not ask for was added by someone who had seen the others.
            # Two people can be served one post by accident, though.
            given = [
                each
                for place, each in enumerate(given, 1)
                if each.imported or place <= (asked if each.ruling else max(asked, 2))
                if each.imported or not _follows_ruling(records, each)
            ]
        # Two people who saw one suggestion agree partly through it.
        swayed = [each for each in given if each.suggested][1:]
        found[task] = [it for each in given if each not in swayed and (it := _as_first_given(each))]
    return found


def graded_answers(records: Records) -> Iterator[tuple[Annotation, Annotation]]:
    """Each first answer to a test question, or to a pilot's post that has a ruling, with that ruling.

    Excluded people's are there too. Other ruled posts were mostly disputed, so they are no fair test.
    """
    pilot = set(records.samples.drawn_for(Purpose.PILOT))
    for task, given in _by_task(records, records.rulings).items():
        for each in given:
            fair = task in pilot or _follows_ruling(records, each)
            if fair and not (each.imported or each.ruling) and (first := _as_first_given(each)):
                yield first, records.rulings[task]


def _by_task(records: Records, tasks: Container[int]) -> dict[int, list[Annotation]]:
    """Each person's earliest answer, under the name of its first author."""
    found: defaultdict[int, list[Annotation]] = defaultdict(list)
    for each in records.stored_annotations:
        if (
            each.task in tasks
            and each.task in records.pool.places
            and is_answer(each)
            and not each.ruled_here
        ):
            earlier = (it.author for it in found[each.task] if not it.imported)
            if each.imported or each.author is None or each.author not in earlier:
                found[each.task].append(each)
    return found


def _as_first_given(each: Annotation) -> Annotation | None:
    """None where it was changed before we first read it."""
    return each if each.first is None else each._replace(choices=each.first) if each.first else None


def _follows_ruling(records: Records, each: Annotation) -> bool:
    ruling = records.rulings.get(each.task)
    # A starred answer became a ruling when it was last saved.
    return ruling is not None and each.created > (ruling.created if ruling.ruled_here else ruling.updated)
