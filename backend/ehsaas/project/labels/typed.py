"""A label as a manager types it."""

from collections.abc import Sequence

from ehsaas.errors import EhsaasError
from ehsaas.files.labels import fold_label
from ehsaas.files.table import quoted


def label_meant(typed: str, labels: Sequence[str], of: str = "this project") -> str:
    """Typed in any case or spacing. Where two labels differ only so, the exact one is meant."""
    if found := [label for label in labels if fold_label(label) == fold_label(typed)]:
        return typed if typed in found else found[0]
    raise EhsaasError(f"{quoted(typed)} is not a label of {of}. It has {quoted(*dict.fromkeys(labels))}.")
