import pytest

from ehsaas.errors import EhsaasError
from ehsaas.project.queue.filters import add_filters, match_filters, remove_filter
from ehsaas.project.queue.order import order_tasks
from ehsaas.store.filters import Action, Filter, Kind, load_filters
from ehsaas.store.policy import change_policy
from tests.harness.made import add_filter
from tests.harness.made_project import MadeProject


@pytest.fixture
def made(tmp_path):
    return MadeProject(tmp_path, ["baadh", "sookha", "toofan"])


def pin(made, kind, value, field=""):
    return add_filter(made.records, Action.PIN, kind, value, field)


def matches(made, *filters):
    records = made.records
    matched = match_filters(records, filters)
    return [records.pool.ids[posts].tolist() for posts in matched.values()]


def test_a_field_matches_a_number_a_list_or_text_in_any_case(made):
    made.data = {1: {"tag": 7}, 2: {"tag": ["News", "7"]}, 3: {"tag": " news "}}

    assert matches(made, pin(made, Kind.FIELD, "7", "tag"), pin(made, Kind.FIELD, "NEWS", "tag")) == [
        [1, 2],
        [2, 3],
    ]


def test_a_pinned_task_goes_before_a_topic_pinned_earlier(made):
    assert matches(made, pin(made, Kind.KEYWORD, "बाढ़"), pin(made, Kind.TASK, "#3")) == [[3], [1]]


def test_a_filter_given_twice_is_stored_once(made):
    assert pin(made, Kind.TASK, "02") == pin(made, Kind.TASK, " 2 ")
    assert len(load_filters(made.site.db, made.name)) == 1


@pytest.mark.parametrize(
    ("kind", "value", "field", "cause"),
    [
        (Kind.TASK, "seven", "", "not a task id"),
        (Kind.TASK, "9" * 19, "", "not a task id"),
        (Kind.KEYWORD, " ", "", "Give the keyword"),
        (Kind.KEYWORD, "a" * 201, "", "1 to 200 characters"),
        (Kind.KEYWORD, "?!", "", "no word"),
        (Kind.KEYWORD, "a\udcff", "", "not text"),
        (Kind.FIELD, "x", "", "data field's name"),
        (Kind.FIELD, "x", "a\0", "not text"),
        (Kind.TASK, "999999", "", "Nothing matches.*from 1 to 3"),
        (Kind.LIKE, "999999", "", "Nothing matches.*from 1 to 3"),
        (Kind.FIELD, "x", "source", "Nothing matches.*Their fields: 'text'"),
        (Kind.MORE, "awe", "", "not a label of this project"),
        (Kind.EMOTION, "awe", "", "not a label of this project"),
    ],
)
def test_one_bad_filter_is_named_and_none_is_stored(made, kind, value, field, cause):
    wanted = [Filter(Action.PIN, Kind.TASK, "1"), Filter(Action.PIN, kind, value, field)]

    with pytest.raises(EhsaasError, match=cause):
        add_filters(made.records, wanted)
    assert load_filters(made.site.db, made.name) == []


def test_one_project_cannot_remove_anothers_filter(made, tmp_path):
    one = pin(made, Kind.TASK, "1")

    with pytest.raises(EhsaasError, match="no pin or hold"):
        remove_filter(MadeProject(tmp_path, number=2).records, one.id)


@pytest.mark.parametrize("share", [0.6, -0.1, float("nan")])
def test_a_setting_out_of_range_names_the_range_and_changes_nothing(made, share):
    before = made.project

    with pytest.raises(EhsaasError, match=r"audits must be from 0 to 0\.5"):
        change_policy(made.site.db, made.name, before.policy, trial=True, audit_share=share)
    assert made.project == before


def test_more_of_a_label_ranks_by_its_probability_and_two_searches_take_turns(tmp_path):
    rows = [[0.9, 0.05, 0.05], [0.6, 0.3, 0.1], [0.7, 0.2, 0.1], [0.6, 0.1, 0.3], [0.7, 0.05, 0.25]]
    made = MadeProject(tmp_path, ["ek", "do", "teen", "char", "panch"]).publish(rows)
    assert matches(made, Filter(Action.PIN, Kind.EMOTION, "anger")) == [[]]

    for label in "Anger", "joy":
        pin(made, Kind.MORE, label)

    order = order_tasks(made.records, match_filters(made.records))
    assert order.tasks.tolist() == [2, 4, 3, 5, 1]
    assert order.reason_for(4) == "pinned: more of joy"
    with pytest.raises(EhsaasError, match="not held back"):
        add_filter(made.records, Action.HOLD, Kind.MORE, "joy")


def test_more_like_a_post_finds_its_words_in_any_spelling(tmp_path):
    made = MadeProject(tmp_path, ["gaon mein baadh", "chai piyo", "गाँव में बाढ़ आई", "baadh relief", "..."])
    assert matches(made, pin(made, Kind.LIKE, "#1"), pin(made, Kind.LIKE, "5")) == [[3, 4], []]
