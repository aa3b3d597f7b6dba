import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ehsaas.strategy.head import HIGHEST_SCORE, arrange, scores_for


def test_the_front_is_exact_and_the_reserve_keeps_its_good_holders():
    head = arrange(np.arange(100), holders=[9, 99, 1, 7], exact=3, size=6)

    assert head == [0, 1, 2, 9, 7, 3]


def test_a_short_ranking_is_the_whole_head():
    assert arrange(np.array([5, 4]), holders=[4, 8], exact=3, size=6) == [5, 4]


def test_only_the_tasks_that_moved_get_new_scores():
    present = dict(zip([1, 2, 3, 4], scores_for([1, 2, 3, 4], {}), strict=True))
    head = [4, 1, 9, 2, 3, 8]

    scores = dict(zip(head, scores_for(head, present), strict=True))

    assert [task for task in head if scores[task] != present.get(task)] == [4, 9, 8]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 12), unique=True), max_size=30))
def test_scores_always_rise_and_never_look_like_a_confidence(heads):
    present = {}
    for head in heads:
        scores = scores_for(head, present)
        assert scores == sorted(set(scores))
        assert all(score <= HIGHEST_SCORE for score in scores)
        present = dict(zip(head, scores, strict=True))


def test_a_gap_split_for_thousands_of_rounds_does_not_wear_out():
    head, present = [0, 1], {}
    for task in range(2, 3000):
        head = [0, task, head[1]]
        scores = scores_for(head, present)
        assert scores[0] < scores[1] < scores[2]
        present = dict(zip(head, scores, strict=True))
