"""Why a project's own model and words give a text its label."""

from dataclasses import replace

from ehsaas.learner import Predictor
from ehsaas.project.labels.records import Records
from ehsaas.project.words.cues import project_cues
from ehsaas.project.words.review import WordReview
from ehsaas.rules import Lexicon
from ehsaas.store.scores import PREDICTOR


def current_predictor(records: Records, base: Lexicon) -> tuple[Predictor, str]:
    """The published model with today's words, and a note if annotators are not yet shown the same."""
    lexicon = base.with_cues(project_cues(records, WordReview(records).own))
    published: Predictor | None = records.cache.read(PREDICTOR)
    if (
        not published
        or published.questions != records.questions
        or published.lexicon.groups != lexicon.groups
    ):
        note = f"Project {records.project.id} has no current model, so this is its lexicon alone."
        return Predictor.untrained(records.questions, lexicon), note
    if published.lexicon.stamp != lexicon.stamp:
        note = "The words have changed since the model was trained. Suggestions follow after the next round."
        return replace(published, lexicon=lexicon), note
    return published, ""
