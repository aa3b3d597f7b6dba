"""What our own members say without the sources, kept for each audit so that the two can be compared."""

from collections.abc import Mapping

from ehsaas.core import Predictions
from ehsaas.project.labels.records import Records
from ehsaas.store.opinions import load_own_labels, save_own_labels
from ehsaas.store.sampled_tasks import Purpose

_OWN = "own-labels"


def publish_own_labels(records: Records, version: str, own: Mapping[str, Predictions]) -> None:
    choices = {name: each.choices() for name, each in own.items()}
    records.cache.write(_OWN, (version, records.pool.ids, choices))


def keep_for_audits(records: Records) -> None:
    """After each draw, while the model that the audits were drawn under is still the published one."""
    if (published := records.cache.latest(_OWN)) is None:
        return
    version, ids, choices = published
    drawn = [it for it in records.samples.drawn_for(Purpose.AUDIT) if records.samples[it].version == version]
    kept = load_own_labels(records.site.db, records.project.name) if drawn else {}
    said = {
        task: {name: each[place] for name, each in choices.items() if each[place] is not None}
        for task in drawn
        if (task, version) not in kept and (place := int(ids.searchsorted(task))) < len(ids)
    }
    if said:
        save_own_labels(records.site.db, records.project.name, version, said)
