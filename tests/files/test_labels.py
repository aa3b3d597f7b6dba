import pytest

from ehsaas.errors import EhsaasError
from ehsaas.files import choose_labels, split_labels
from ehsaas.shipped import DEFAULT_LABELS


def labelled(*labels):
    return "text,label\n" + "".join(f"post,{label}\n" for label in labels)


def test_labels_take_the_given_spelling(read):
    posts = read(labelled(" JOY ", "very  sad", "1.0", "", "na"), labels=["Joy", "Very sad", "1", "NA"])
    assert posts.labels == ["Joy", "Very sad", "1", None, "NA"]


def test_an_unknown_label_names_its_line(read):
    with pytest.raises(EhsaasError, match="line 3 has the label 'angr'"):
        read(labelled("fear", "angr"), labels=DEFAULT_LABELS)


@pytest.mark.parametrize(
    ("written", "chosen"),
    [
        (["", ""], DEFAULT_LABELS),
        (["Fear", " ANGER"], DEFAULT_LABELS),
        (["Joy", "joy ", "Joy", "fear", "none"], ("Joy", "fear", "none")),
        (["1.0", "0", "1", "-1"], ("-1", "0", "1")),
    ],
)
def test_the_labels_are_the_default_eight_unless_the_file_has_others(read, written, chosen):
    posts = read(labelled(*written))
    assert choose_labels(posts, None) == chosen
    assert set(posts.labels) <= {*chosen, None}


def test_given_labels_keep_their_order(read):
    assert choose_labels(read(labelled("")), split_labels("sad, Joy,")) == ("sad", "Joy")


@pytest.mark.parametrize(("written", "message"), [(["joy"], "--labels"), (range(101), "--label-column")])
def test_a_file_with_one_label_or_too_many_gets_a_message(read, written, message):
    with pytest.raises(EhsaasError, match=message):
        choose_labels(read(labelled(*written)), None)


@pytest.mark.parametrize("option", ["", "joy", "joy,Joy", ",".join(map(str, range(101)))])
def test_a_useless_label_list_is_refused(option):
    with pytest.raises(EhsaasError, match="--labels"):
        split_labels(option)
