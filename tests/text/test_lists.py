from hypothesis import given, settings
from hypothesis import strategies as st

from ehsaas.text.lists import Lists

WORDS = st.lists(st.lists(st.text("aAb", max_size=2), max_size=4), max_size=4)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(WORDS)
def test_each_operation_is_that_on_plain_lists(posts):
    lists = Lists.of(posts)
    assert lists.apart() == posts
    assert lists.renamed(map(str.lower, lists.items)).apart() == [list(map(str.lower, it)) for it in posts]
    assert lists.only(list(map(bool, lists.items))).apart() == [list(filter(None, it)) for it in posts]
    assert lists.spread(lists.items)[0].apart() == [list("".join(it)) for it in posts]
    assert lists.tally(["a", "absent"]).tolist() == [[it.count("a"), 0] for it in posts]
