"""Whose each annotation is, and which are set aside. Label Studio's own copy stays as it is."""

from collections.abc import Collection, Iterable, Sequence

from ehsaas.studio.records import Annotation


def credited(stored: Iterable[Annotation], excluded: Collection[int]) -> list[Annotation]:
    """Each under the name of whoever last changed its labels, and without excluded people's."""
    return [it for each in stored if (it := _credited(each, excluded))]


def is_by(annotation: Annotation, people: Collection[int]) -> bool:
    """An import is in the name of whoever ran it, but is not their work."""
    return annotation.author in people and not (
        annotation.imported or annotation.machine or annotation.ruled_here
    )


def first_answered_by(stored: Sequence[Annotation], people: Collection[int]) -> set[int]:
    """The tasks whose first annotation, which is the one that an audit or a check counts, is theirs."""
    first = {each.task: each for each in reversed(stored)} if people else {}
    return {task for task, each in first.items() if is_by(each, people)}


def _credited(each: Annotation, excluded: Collection[int]) -> Annotation | None:
    if each.ruled_here:
        # Label Studio takes the star from a ruling when another annotation gets one.
        return each if each.ruling else None
    if each.editor is None and each.author not in excluded:
        return each
    barred = is_by(each, excluded)
    editor = None if each.editor == each.author and not each.imported else each.editor
    if editor is not None and (editor not in excluded or each.ruling):
        # The editor had the first answer in sight, so nothing blind is left of an excluded author's.
        first, suggested = ({}, True) if barred else (each.first, each.suggested)
        return each._replace(author=editor, first=first, suggested=suggested, seconds=None)
    if barred:
        return each._replace(first={}, suggested=True) if each.ruling else None
    if editor is not None:
        return each._replace(entries={}, choices=each.first, first=None) if each.first else None
    return each
