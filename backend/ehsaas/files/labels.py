"""Labels as people type them, and the label set of a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ehsaas.errors import EhsaasError
from ehsaas.files.posts import Posts
from ehsaas.files.table import Table, quoted
from ehsaas.limits import MAX_LABELS
from ehsaas.shipped import DEFAULT_LABELS

# "none" is not here: it is a common name for the class with no emotion.
_PLACEHOLDERS = frozenset(["na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "-", "–", "—", "?"])
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")


def tidy_label(value: Any) -> str:
    """` Anger ` is `Anger`, `1.0` is `1`, `["fear"]` is `fear`, and no label is the empty string."""
    if isinstance(value, list) and len(value) <= 1:
        value = value[0] if value else None
    label = " ".join(("" if value is None else str(value)).replace("\u200b", "").split())
    whole = _WHOLE_NUMBER.fullmatch(label)
    return whole[1] if whole else label


def fold_label(value: Any) -> str:
    return unicodedata.normalize("NFKC", tidy_label(value)).casefold().removesuffix(".")


def are_labels(values: Iterable[Any], labels: Sequence[str] | None = None) -> bool:
    """Whether some value is filled in, and all such are among `labels` or else the default ones."""
    found = set(map(fold_label, values)) - _PLACEHOLDERS - {""}
    return bool(found) and found <= set(map(fold_label, labels or DEFAULT_LABELS))


def match_labels(table: Table, values: Sequence[Any], labels: Sequence[str] | None) -> list[str | None]:
    """Each row's label in one spelling: that of `labels` if given, or else the file's commonest."""
    for index, value in enumerate(values):
        if isinstance(value, dict) or (isinstance(value, list) and len(value) > 1):
            raise EhsaasError(
                f"{table.place(index)} has {quoted(value)} where one label belongs. "
                "Keep one label per post, or pick another column with --label-column."
            )
    written = [tidy_label(value) for value in values]
    folded = {label: fold_label(label) for label in set(written)}
    spellings = _own_spellings(written) if labels is None else {fold_label(label): label for label in labels}
    placeholders = []
    for index, label in enumerate(written):
        if not label or folded[label] in spellings:
            continue
        if folded[label] not in _PLACEHOLDERS:
            raise EhsaasError(
                f"{table.place(index)} has the label {quoted(label)}, which is not one of "
                f"{quoted(*spellings.values())}. Correct it, add it to the labels (--labels), "
                "or pick another column with --label-column."
            )
        placeholders.append(index)
    if placeholders:
        table.note(
            placeholders, f"Took a placeholder such as {quoted(written[placeholders[0]])} for no label"
        )
    return [spellings.get(folded[label]) for label in written]


def _own_spellings(written: Sequence[str]) -> dict[str, str]:
    counts = Counter(written)
    # The last spelling of a label wins: the commonest and, on a tie, the plainest.
    ordered = sorted(counts, key=lambda label: (counts[label], label == fold_label(label), label))
    spellings = {key: label for label in ordered if (key := fold_label(label)) and key not in _PLACEHOLDERS}
    return {key: key for key in spellings} if are_labels(spellings) else spellings


def split_labels(option: str | None) -> tuple[str, ...] | None:
    """The value of `--labels a,b,c`."""
    return None if option is None else _checked([label for label in option.split(",") if label.strip()])


def choose_labels(posts: Posts, given: Sequence[str] | None) -> tuple[str, ...]:
    """The given labels; or the default eight, unless the file has others: then the file's, sorted.

    Pass the same `given` to `read_posts`, which matches the file's spellings to it.
    """
    if given is not None:
        return _checked(given)
    found = sorted({label for label in posts.labels if label is not None})
    if set(found) <= set(DEFAULT_LABELS):
        return DEFAULT_LABELS
    if len(found) == 1:
        raise EhsaasError(
            f"The file's only label is {quoted(*found)}. Name all the labels with --labels a,b,c."
        )
    if len(found) > MAX_LABELS:
        raise EhsaasError(
            f"The column {quoted(posts.label_column)} has {len(found):,} different labels, and the limit is "
            f"{MAX_LABELS}. If the labels are in another column, pick it with --label-column."
        )
    return tuple(found)


def _checked(labels: Sequence[str]) -> tuple[str, ...]:
    if not 2 <= len(labels) <= MAX_LABELS:
        raise EhsaasError(f"--labels takes 2 to {MAX_LABELS} labels with commas between, not {len(labels)}.")
    label, count = Counter(map(fold_label, labels)).most_common(1)[0]
    if count > 1:
        raise EhsaasError(f"--labels names {quoted(label)} more than once (case and spaces aside).")
    return tuple(label.strip() for label in labels)
