import numpy as np

from ehsaas.strategy.ranking import rank

PROBABILITIES = np.array([[0.9, 0.05, 0.05], [0.48, 0.47, 0.05], [0.4, 0.3, 0.3], [0.7, 0.2, 0.1]])


def order(probabilities=PROBABILITIES, labelled=(), **given):
    known = np.isin(range(4), labelled)
    usual = {"candidates": ~known, "duplicates": np.arange(4), "lots": np.array([0.3, 0.9, 0.5, 0.1])}
    return rank(probabilities, labelled=known, **usual | given).tolist()


def test_the_smallest_margin_comes_first():
    assert order() == [1, 2, 3, 0]


def test_least_confidence_ignores_the_runner_up():
    assert order(strategy="least-confidence") == [2, 1, 3, 0]


def test_lots_give_the_random_order_and_break_ties():
    assert order(strategy="random") == order(np.full((4, 3), 1 / 3)) == order(np.ones((4, 1))) == [3, 0, 2, 1]


def test_a_near_duplicate_of_a_higher_post_is_held_back():
    assert order(duplicates=np.array([0, 7, 7, 3])) == [1, 3, 0, 2]


def test_a_near_duplicate_of_a_labelled_post_is_held_back():
    assert order(labelled=[0], duplicates=np.array([5, 5, 2, 3])) == [2, 3, 1]


def test_a_labelled_candidate_is_no_duplicate_of_itself():
    assert order(labelled=[1], candidates=np.ones(4, bool)) == [1, 2, 3, 0]


def test_no_candidates_give_no_order():
    assert order(labelled=range(4)) == []
