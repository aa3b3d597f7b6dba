import pytest

from ehsaas.errors import EhsaasError
from ehsaas.project.acceptance.target import keep_for_people
from ehsaas.project.labels.rulings import _choice
from ehsaas.project.labels.typed import label_meant
from ehsaas.project.words.review import WordReview
from ehsaas.store.filters import Action, Kind
from ehsaas.store.targets import load_target
from tests.harness.made import add_filter
from tests.harness.made_project import MadeProject


def ruled(records, typed):
    return _choice(records.question, [typed])[0]


def kept(records, typed):
    keep_for_people(records, typed)
    return load_target(records.site.db, records.project.name).kept[records.question.name][-1]


def of_a_word(records, typed):
    return WordReview(records).add(["tadap"], typed)[0].label


def pinned(records, typed):
    return add_filter(records, Action.PIN, Kind.EMOTION, typed).value


@pytest.mark.parametrize("taken_as", [ruled, kept, of_a_word, pinned])
def test_a_typed_label_means_the_same_wherever_it_is_typed(tmp_path, taken_as):
    records = MadeProject(tmp_path, ["baadh"], ["Mixed feelings", "1", "joy"]).records

    found = [taken_as(records, typed) for typed in (" mixed  FEELINGS.", "1.0", "\uff2aoy")]

    assert found == ["Mixed feelings", "1", "joy"]
    with pytest.raises(EhsaasError, match=r"'awe' is not a label of .*'Mixed feelings', '1', 'joy'"):
        taken_as(records, "awe")


def test_of_two_labels_that_differ_only_in_case_the_exact_one_is_meant():
    assert [label_meant(typed, ["Joy", "joy"]) for typed in ("joy", "Joy")] == ["joy", "Joy"]
