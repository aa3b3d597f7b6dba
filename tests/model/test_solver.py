import numpy as np
from sklearn.linear_model import LogisticRegression

from ehsaas.model.solver import softmax, solve

RANDOM = np.random.default_rng(0)
ROWS = RANDOM.normal(size=(200, 30)).astype(np.float32)
LABELS = (ROWS[:, :3] + RANDOM.normal(size=(200, 3))).argmax(axis=1)
TARGETS = np.eye(3, dtype=np.float32)[LABELS]
ZEROS = np.zeros_like(TARGETS)


def fitted(targets=TARGETS, offsets=ZEROS, start=ZEROS):
    return softmax(solve(lambda each: ROWS @ (ROWS.T @ each), offsets, targets, start)[1])


def test_it_agrees_with_scikit_learn_from_any_start():
    expected = LogisticRegression(fit_intercept=False, tol=1e-8).fit(ROWS, LABELS).predict_proba(ROWS)
    assert np.allclose(fitted(), expected, atol=0.03)
    assert np.allclose(fitted(start=5 * TARGETS[::-1]), expected, atol=0.03)


def test_a_post_of_no_weight_is_predicted_and_not_learned():
    reference = LogisticRegression(fit_intercept=False, tol=1e-8).fit(ROWS[:100], LABELS[:100])
    half = TARGETS * (np.arange(200) < 100)[:, None]
    assert np.allclose(fitted(half, start=TARGETS), reference.predict_proba(ROWS), atol=0.03)


def test_with_nothing_to_learn_the_offsets_stand():
    assert np.allclose(fitted(ZEROS, offsets=ROWS[:, :3]), softmax(ROWS[:, :3]))
