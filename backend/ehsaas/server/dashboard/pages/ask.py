"""Asking a language model about some of the posts."""

from dataclasses import replace

from ehsaas.errors import EhsaasError
from ehsaas.llm.endpoint import NoEndpoint, load_endpoint
from ehsaas.project.labels.records import Records
from ehsaas.project.labels.sync import up_to_date
from ehsaas.project.opinions.asking import ask, plan_asking
from ehsaas.project.opinions.sources import drop_source, heard
from ehsaas.server.dashboard.page import (
    Confirmation,
    Done,
    Facts,
    Fields,
    LongAction,
    Page,
    Workplace,
    whole_number,
)
from ehsaas.server.sentences import asking_wording


def _facts(records: Records, _: Fields) -> Facts:
    facts = {"sources": heard(records).posts, "endpoint": None, "fault": ""}
    try:
        return facts | {"endpoint": load_endpoint()}
    except EhsaasError as error:
        return facts | {"fault": "" if isinstance(error, NoEndpoint) else str(error)}


def _before_asking(records: Records, form: Fields) -> Confirmation:
    cost = plan_asking(records, whole_number(form, "posts")).cost
    effects = [
        asking_wording.cost(cost),
        "A hosted service charges for the tokens. Each answer is stored, and never asked for twice.",
        "Handles and links are masked, and posts that are held back are not sent.",
    ]
    agreed = {"posts": str(cost.posts), "known": str(cost.known), "to": f"{cost.model} at {cost.host}"}
    return Confirmation(f"Send the posts to {cost.model}?", effects, "Send them", agreed)


def _ask(records: Records, form: Fields, place: Workplace) -> str:
    agreed = whole_number(form, "posts")
    with up_to_date(records.site, records.project.id) as (current, _):
        plan = plan_asking(current, max(agreed, 1))
        if form.get("to") != f"{plan.cost.model} at {plan.cost.host}":
            raise EhsaasError(f"The language model is now {plan.cost.model} at {plan.cost.host}. Ask again.")
        # What was paid for before a restart counts against the number that the manager agreed to.
        left = agreed - max(0, plan.cost.known - whole_number(form, "known"))
        if 0 < left < agreed:
            plan = plan_asking(current, left)
    asked = ask(current, plan if left > 0 else replace(plan, batches=()), place.progress)
    if asked.stopped:
        raise EhsaasError(f"{asked.stopped} {asking_wording.outcome(asked)}")
    return asking_wording.outcome(asked)


def _before_dropping(records: Records, form: Fields) -> Confirmation:
    effects = [
        "Its opinions leave this project, and the suggestions do without them from the next round.",
        "Answers that were paid for stay stored, so asking again costs nothing for those posts.",
    ]
    return Confirmation(f"Stop using {form.get('source', '')}?", effects, "Stop using it")


def _drop(records: Records, form: Fields) -> str:
    drop_source(records, form.get("source", ""))
    return "dropped"


PAGE = Page(
    "Other models",
    _facts,
    actions={"drop": _drop},
    long_actions={"ask": LongAction("Asking the language model", _ask)},
    confirmations={"ask": _before_asking, "drop": _before_dropping},
    done={"dropped": Done("Its opinions have been removed from the project.")},
)
