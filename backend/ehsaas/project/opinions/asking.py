"""Asking a language model about a project's posts. No round and no annotator waits for it."""

import time
from collections.abc import Callable
from itertools import compress

from ehsaas.errors import EhsaasError
from ehsaas.llm.endpoint import load_endpoint
from ehsaas.project.labels.records import Records
from ehsaas.project.opinions.pile import Pile
from ehsaas.project.opinions.planning import AskPlan, make_plan
from ehsaas.project.opinions.sending import Asked, nobody, send
from ehsaas.project.queue.filters import held_posts
from ehsaas.store import projects
from ehsaas.store.filters import Action, Kind, load_filters
from ehsaas.store.opinions import save_opinions
from ehsaas.store.replies import Replies
from ehsaas.store.sampled_tasks import Purpose
from ehsaas.store.schedule import request_round, requests_made
from ehsaas.store.scores import SCORES, Scores
from ehsaas.strategy.word_index import WordIndex

LEARN_EVERY_SECONDS = 30
LONGEST_WAIT_SECONDS = 20  # for a round; with no worker, or a busy one, the earlier model will do


def plan_asking(records: Records, posts: int) -> AskPlan:
    """Its `cost` is what to show beforehand. Nothing is sent or stored."""
    if posts < 1:
        raise EhsaasError("Ask about at least one post.")
    endpoint, scores, pool = load_endpoint(), records.require_scores(), records.pool
    finals = map(records.finals.get, pool.ids.tolist())
    pile = Pile(
        posts=pool.posts,
        questions=records.questions,
        answers=[each.choices if each and not each.machine else {} for each in finals],
        waiting=~pool.done & ~records.labelled,
        held=held_posts(records),
        audits=records.sampled_for(Purpose.AUDIT),
        held_parents=_parents_with_held_words(records),
    )
    replies = Replies(records.site.db, endpoint.model, records.questions)
    return make_plan(endpoint, replies, pile, posts, scores)


def ask(
    records: Records,
    plan: AskPlan,
    progress: Callable[[float], None] = nobody,
    tell: Callable[[str], None] = nobody,
) -> Asked:
    """The project also gets the answers that were paid for elsewhere, or just before a crash."""
    db, project, last = records.site.db, records.project.name, time.monotonic()

    def hand_over() -> None:
        nonlocal last
        opinions = plan.pile.opinions(plan.endpoint.model, plan.replies)
        if save_opinions(db, project, opinions, {post.id: post for post in plan.pile.posts}):
            request_round(db, project)
        last = time.monotonic()

    def learn() -> Scores:
        hand_over()
        wanted, deadline = requests_made(db, project), time.monotonic() + LONGEST_WAIT_SECONDS
        while (now := projects.load(db, project)) and now.handled < wanted and time.monotonic() < deadline:
            time.sleep(0.2)
        latest: Scores | None = records.cache.latest(SCORES)
        fits = latest and latest.questions == records.questions and len(latest.ids)
        return latest.of(records.pool.ids) if latest and fits else records.require_scores()

    def before_each_request() -> None:
        if any(it.action == Action.HOLD and it not in records.filters for it in load_filters(db, project)):
            raise EhsaasError("A hold was added meanwhile. Ask again, to go on without its posts.")
        if time.monotonic() - last > LEARN_EVERY_SECONDS:
            hand_over()

    try:
        return send(records.site, plan, progress, tell, learn=learn, check=before_each_request)
    finally:
        hand_over()


def _parents_with_held_words(records: Records) -> set[str]:
    """A parent need not be a post of the project, so no hold has matched it."""
    holds = [
        it for it in records.filters if it.action == Action.HOLD and it.kind in (Kind.KEYWORD, Kind.EXACT)
    ]
    parents = list({post.context for post in records.pool.posts if post.context}) if holds else []
    index = WordIndex().extended(parents)
    found = (index.find(it.value, exact=it.kind == Kind.EXACT) for it in holds if parents)
    return {text for matches in found for text in compress(parents, matches)}
