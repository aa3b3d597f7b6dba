"""Choices and reasons, to and from the `result` list of a prediction or an annotation."""

from typing import Any, NamedTuple

from ehsaas.core import Choices
from ehsaas.strategy.own_predictions import VERSION_PREFIX as VERSION_PREFIX
from ehsaas.strategy.suggestion import Suggestion
from ehsaas.studio.config import OWN_CONTROLS, REASON, Entries, LabelConfig

Json = dict[str, Any]


class Shown(NamedTuple):
    """What an annotator is shown for a task. With no suggestion, the task is blind."""

    suggestion: Suggestion | None = None
    withheld_confidence: float | None = None  # set where the suggestion was too weak to show
    remark: str = ""  # for the end of the reason line


def choice_items(config: LabelConfig, choices: Choices, *, explicit: bool = True) -> list[Json]:
    """With `explicit`, "none of these" has an item too, where the screen would write nothing."""
    return [
        _item(config, name, control.kind, control.value_of(choices[name]))
        for control in config.controls
        if choices.get(name := control.question.name) or (explicit and name in choices)
    ]


def text_items(config: LabelConfig, name: str, text: str) -> list[Json]:
    """The line for one of the optional TextAreas, or nothing where the config lacks it."""
    if name not in config.text_areas:
        return []
    return [_item(config, name, "textarea", {"text": [text]}) | {"readonly": True}]


def result_of(config: LabelConfig, suggestion: Suggestion | None, remark: str = "") -> list[Json]:
    if not suggestion:
        return []
    ticks = choice_items(config, suggestion.choices, explicit=False)
    return ticks + text_items(config, REASON, suggestion.reason + remark)


def prediction_of(config: LabelConfig, shown: Shown, version: str) -> Json:
    score = shown.suggestion.confidence if shown.suggestion else shown.withheld_confidence
    return {
        "result": result_of(config, shown.suggestion, shown.remark),
        "score": score,
        "model_version": version,
    }


def items_of(result: Any) -> list[Json]:
    """The well-formed items. Their place in the list means nothing."""
    return [
        item
        for item in (result if isinstance(result, list) else ())
        if isinstance(item, dict) and isinstance(item.get("from_name"), str)
        if isinstance(item.get("value"), dict)
    ]


def texts_of(result: Any, name: str, key: str = "text") -> list[str]:
    values = (item["value"].get(key) for item in items_of(result) if item["from_name"] == name)
    return [text for value in values for text in _listed(value) if isinstance(text, str)]


def entries_of(result: Any) -> Entries:
    entries: dict[str, list[Any]] = {}
    for item in items_of(result):
        if item["from_name"] not in OWN_CONTROLS:
            # A span has a start and an end beside its labels, and is kept whole.
            value = next(iter(item["value"].values())) if len(item["value"]) == 1 else item["value"]
            entries.setdefault(item["from_name"], []).extend(_listed(value))
    return entries


def ticks_of(config: LabelConfig, result: Any) -> Choices | None:
    """What a prediction suggests. A question of any number of labels, with none ticked, suggests none."""
    return (config.choices_of({**nothing_ticked(config), **entries_of(result)}) or None) if result else None


def nothing_ticked(config: LabelConfig) -> Entries:
    return {question.name: [] for question in config.questions if question.multiple}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _item(config: LabelConfig, name: str, kind: str, value: Json) -> Json:
    return {"from_name": name, "to_name": config.target, "type": kind, "value": value}
