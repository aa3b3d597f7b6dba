"""What a project's labelling config asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from ehsaas.errors import EhsaasError
from ehsaas.limits import MAX_LABELS, MAX_TEXT_CHARACTERS

# Optional controls, found by the names that the shipped config gives them.
REASON = "why"
FLAG = "flag"
CUE = "cue"
SOURCE = "label_source"
CONFIDENCE = "label_confidence"

_FIELD = re.compile(r"\$([\w.]+)")
_SURROGATE = re.compile("[\ud800-\udfff]")


class UnservableConfig(EhsaasError):
    pass


@dataclass(frozen=True)
class LabelConfig:
    control: str
    target: str
    field: str
    labels: tuple[str, ...]
    choices: tuple[str, ...]  # how results spell each label: its alias, where it has one
    text_areas: frozenset[str]

    def text_of(self, data: Any) -> str | None:
        """The post in a task's data, or None where there is none that can be read."""
        for step in self.field.split("."):
            data = data.get(step) if isinstance(data, dict) else None
        if not isinstance(data, str) or len(data) > MAX_TEXT_CHARACTERS:
            return None
        if not data.strip() or _SURROGATE.search(data):
            return None
        return data.replace("\0", " ")  # PostgreSQL cannot store a NUL


@lru_cache(maxsize=64)
def read_config(xml: str) -> LabelConfig:
    try:
        root: Element = ElementTree.fromstring(xml.strip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException, UnicodeError) as error:
        raise UnservableConfig(f"The labelling config is not plain, well-formed XML: {error}.") from None
    texts = {text.get("name"): text for text in root.iter("Text") if _FIELD.search(text.get("value", ""))}
    controls = [
        control
        for control in root.iter("Choices")
        if control.get("name") and control.get("toName") in texts and _is_single_choice(control)
    ]
    if not controls:
        raise UnservableConfig(
            "The labelling config has no single-choice <Choices> whose toName is a <Text> that shows a "
            "task's field. Ehsaas suggests one label per post, so it needs one."
        )
    # Beside the emotions there may be a yes-or-no question; the longest list is the label set.
    control = max(controls, key=lambda control: len(_options(control)))
    text = texts[control.get("toName")]
    if text.get("valueType", "text").lower() != "text":
        raise UnservableConfig(
            'The labelling config loads its text from a link (valueType="url"), and Ehsaas downloads '
            "nothing. Put the posts themselves in the tasks."
        )
    options = _options(control)
    if not 2 <= len(options) <= MAX_LABELS:
        raise UnservableConfig(
            f"<Choices name={control.get('name')!r}> lists {len(options)} labels. "
            f"Ehsaas needs 2 to {MAX_LABELS}, written in the config as <Choice> tags."
        )
    return LabelConfig(
        control=control.attrib["name"],
        target=control.attrib["toName"],
        field=_FIELD.findall(text.attrib["value"])[0],
        labels=tuple(options),
        choices=tuple(options.values()),
        text_areas=frozenset(area.get("name", "") for area in root.iter("TextArea")),
    )


def _is_single_choice(control: Element) -> bool:
    per_region = control.get("perRegion", "").lower() == "true"
    return control.get("choice", "single").startswith("single") and not per_region


def _options(control: Element) -> dict[str, str]:
    choices = (choice for choice in control.findall(".//Choice") if choice.get("value"))
    return {choice.attrib["value"]: choice.get("alias") or choice.attrib["value"] for choice in choices}
