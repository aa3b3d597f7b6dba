"""Who labels, and how well."""

from ehsaas.project.labels.exclusion import find_annotator, set_excluded
from ehsaas.project.labels.records import Records
from ehsaas.project.queue.pilot import MOST_POSTS, USUAL_POSTS, catch_up_and_end_pilot, start_pilot
from ehsaas.project.queue.test_questions import set_test_share
from ehsaas.project.report.annotators import agreement, annotators
from ehsaas.project.report.exclusion import exclusion
from ehsaas.project.report.suggestion_bias import suggestion_bias
from ehsaas.project.report.trust import trust
from ehsaas.server.dashboard.page import Confirmation, Done, Facts, Fields, Page, typed_share, whole_number
from ehsaas.server.dashboard.policy_form import SAVED, save_settings
from ehsaas.server.sentences import team_wording

_DONE = {
    "settings": SAVED,
    "exclude": Done(
        "Excluded. The model follows in the next round, and their posts return over the next few."
    ),
    "readmit": Done("Readmitted. Their answers count again."),
    "pilot": Done("The pilot is open. Everyone gets its posts first after the next few rounds."),
    "end-pilot": Done("The pilot is over. Rule on its posts, on the Review page, to grade everyone on them."),
}


def _facts(records: Records, _: Fields) -> Facts:
    agreed = agreement(records)
    return {
        "agreement": agreed,
        "annotators": annotators(records, agreed),
        "bias": suggestion_bias(records),
        "trust": trust(records),
        "pilot_posts": (USUAL_POSTS, MOST_POSTS),
        "team": team_wording,
    }


def _ask_before_excluding(records: Records, form: Fields) -> Confirmation:
    facts = exclusion(records, find_annotator(records, form.get("annotator", "")))
    return Confirmation(f"Exclude {facts.name}?", team_wording.effects(facts), "Exclude")


def _exclude(records: Records, form: Fields) -> str:
    author = find_annotator(records, form.get("annotator", ""))
    set_excluded(records, author, excluded=form["action"] == "exclude")
    return form["action"]


def _pilot(records: Records, form: Fields) -> str:
    start_pilot(records, whole_number(form, "posts"))
    return "pilot"


def _end_pilot(records: Records, _: Fields) -> str:
    catch_up_and_end_pilot(records)
    return "end-pilot"


def _tests(records: Records, form: Fields) -> str:
    set_test_share(records, typed_share(form, "test_share", example=5))
    return "settings"


PAGE = Page(
    "Annotators",
    _facts,
    by_question=True,
    actions={
        "settings": save_settings,
        "exclude": _exclude,
        "readmit": _exclude,
        "pilot": _pilot,
        "end-pilot": _end_pilot,
        "tests": _tests,
    },
    confirmations={"exclude": _ask_before_excluding},
    done=_DONE,
)
