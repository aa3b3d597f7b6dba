"""Labels and reasons, to and from the `result` list of a prediction or an annotation."""

from dataclasses import dataclass
from typing import Any

from ehsaas.model.suggestion import Suggestion
from ehsaas.studio.config import REASON, LabelConfig

Json = dict[str, Any]

# Every model version starts so. It is how we know our predictions, and our backend record.
# It does not spell the product's name, since Label Studio's search for the backend's title would match it.
VERSION_PREFIX = "ehs-"


@dataclass(frozen=True)
class Offer:
    """What an annotator is shown for a task. With no suggestion, the task is blind."""

    suggestion: Suggestion | None = None
    withheld_confidence: float | None = None  # set where the suggestion was too weak to show


def label_item(config: LabelConfig, label: str) -> Json:
    choice = config.choices[config.labels.index(label)]
    return _item(config, config.control, "choices", {"choices": [choice]})


def text_items(config: LabelConfig, name: str, text: str) -> list[Json]:
    """The line for one of the optional TextAreas, or nothing where the config lacks it."""
    if name not in config.text_areas:
        return []
    return [{**_item(config, name, "textarea", {"text": [text]}), "readonly": True}]


def result_of(config: LabelConfig, suggestion: Suggestion | None) -> list[Json]:
    if suggestion is None:
        return []
    return [label_item(config, suggestion.label), *text_items(config, REASON, suggestion.reason)]


def prediction_of(config: LabelConfig, offer: Offer, version: str) -> Json:
    score = offer.suggestion.confidence if offer.suggestion else offer.withheld_confidence
    return {"result": result_of(config, offer.suggestion), "score": score, "model_version": version}


def items_of(result: Any, name: str) -> list[Json]:
    """The well-formed items of one control. Their place in the list means nothing."""
    return [
        item
        for item in (result if isinstance(result, list) else ())
        if isinstance(item, dict) and item.get("from_name") == name and isinstance(item.get("value"), dict)
    ]


def values_of(result: Any, name: str, key: str) -> list[str]:
    values: list[Any] = []
    for item in items_of(result, name):
        value = item["value"].get(key)
        values += value if isinstance(value, list) else [value]
    return [value for value in values if isinstance(value, str)]


def label_of(config: LabelConfig, result: Any) -> str | None:
    chosen = set(values_of(result, config.control, "choices"))
    if len(chosen) != 1 or not chosen <= set(config.choices):
        return None
    return config.labels[config.choices.index(chosen.pop())]


def _item(config: LabelConfig, name: str, kind: str, value: Json) -> Json:
    return {"from_name": name, "to_name": config.target, "type": kind, "value": value}
