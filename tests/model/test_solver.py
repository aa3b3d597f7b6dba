import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ehsaas.model import solver
from ehsaas.model.links import softmax, to_probabilities
from ehsaas.model.solver import Solution, Solver

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.normal(size=(200, 30)).astype(np.float32)
LABELS = (ROWS[:, :3] + RANDOM.normal(size=(200, 3))).argmax(axis=1)
TARGETS = np.eye(3, dtype=np.float32)[LABELS]
ZEROS = np.zeros_like(TARGETS)


@pytest.fixture(autouse=True, params=[10, 1000], ids=["with themes", "without"])
def _precise(monkeypatch, request):
    monkeypatch.setattr(solver, "TOLERANCE", 0.001)
    monkeypatch.setattr(solver, "MANY_POSTS", request.param)


def fitted(targets=TARGETS, offsets=ZEROS, start=None, posts=200, multiple=False, patterns=()):
    tfidf, dense, importance = (
        sparse.csr_array(ROWS[:, ::2]),
        ROWS[:, 1::2],
        np.float32(np.arange(200) < posts),
    )
    solving = Solver(tfidf / 2, dense, offsets, patterns, multiple=multiple)
    return to_probabilities(solving.solve(0.25, targets, importance, start)[1], multiple)


def test_a_pattern_is_a_feature_with_one_weight_for_all_labels():
    hint = np.float32(TARGETS[:, :1] + RANDOM.normal(size=(200, 1)))
    rows = np.hstack([ROWS, hint])
    expected = LogisticRegression(fit_intercept=False, tol=1e-8).fit(rows, TARGETS[:, 0]).predict_proba(rows)
    found = fitted(TARGETS[:, :1], ZEROS[:, :1], multiple=True, patterns=[hint])
    assert np.allclose(found, expected[:, 1:], atol=0.005)


@pytest.mark.parametrize("value", [0, 1])
def test_posts_that_are_all_alike_get_the_labels_shares(value):
    alike = Solver(
        sparse.csr_array(np.full((200, 4), value, "f4")), np.ones((200, 1), "f4"), ZEROS, multiple=False
    )
    logits = alike.solve(0.25, TARGETS, np.ones(200, "f4"))[1]
    assert np.allclose(softmax(logits), TARGETS.mean(axis=0), atol=0.005)


def test_labels_that_may_go_together_are_each_a_regression_of_their_own():
    ticks = np.float32(ROWS[:, :3] + RANDOM.normal(size=(200, 3)) > 0.5)
    for found, column in zip(fitted(ticks, multiple=True).T, ticks.T, strict=True):
        reference = LogisticRegression(fit_intercept=False, tol=1e-8).fit(ROWS, column)
        assert np.allclose(found, reference.predict_proba(ROWS)[:, 1], atol=0.005)


def test_it_agrees_with_scikit_learn_from_any_start():
    expected = LogisticRegression(fit_intercept=False, tol=1e-8).fit(ROWS, LABELS).predict_proba(ROWS)
    assert np.allclose(fitted(), expected, atol=0.005)
    assert np.allclose(
        fitted(start=Solution(5 * TARGETS[::-1], ROWS[:15, :3], ZEROS[0, :0])), expected, atol=0.005
    )


def test_a_post_of_no_weight_is_predicted_and_not_learned():
    reference = LogisticRegression(fit_intercept=False, tol=1e-8).fit(ROWS[:100], LABELS[:100])
    assert np.allclose(fitted(posts=100), reference.predict_proba(ROWS), atol=0.005)


def test_with_nothing_to_learn_the_offsets_stand():
    assert np.allclose(fitted(offsets=ROWS[:, :3], posts=0), softmax(ROWS[:, :3]))
