import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from ehsaas.strategy.agreement import cohens_kappa, krippendorffs_alpha
from ehsaas.strategy.voting import majority


def pairs(table):
    cells = [
        (row, column) for row, counts in enumerate(table) for column, n in enumerate(counts) for _ in range(n)
    ]
    return zip(*cells, strict=True)


def posts(*annotators):
    return [[vote for vote in votes if vote != "."] for votes in zip(*annotators, strict=True)]


@pytest.mark.parametrize(
    ("table", "kappa"),
    [
        ([[88, 14, 18], [10, 40, 10], [2, 6, 12]], 0.492),  # Cohen (1960)
        ([[20, 5], [10, 15]], 0.4),
        ([[0, 5], [5, 0]], -1),
    ],
)
def test_kappa_matches_worked_examples(table, kappa):
    assert cohens_kappa(*pairs(table)) == pytest.approx(kappa, abs=0.0005)


@pytest.mark.parametrize("seed", range(5))
def test_kappa_is_scikit_learns(seed):
    draw = np.random.default_rng(seed)
    first, second, weights = draw.integers(4, size=50), draw.integers(1, 6, size=50), draw.random(50)

    expected = cohen_kappa_score(first, second, sample_weight=weights)

    assert cohens_kappa(first.tolist(), second.tolist(), weights=weights.tolist()) == pytest.approx(expected)


def test_a_weight_is_a_repeated_pair():
    assert cohens_kappa("yynn", "ynyn", weights=[20, 5, 10, 15]) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("annotators", "alpha"),
    [
        # Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability"
        (["0100000010", "1110010000"], 0.095),
        (["aabbdcccedda", "babbbccceddd"], 0.692),
        (["123321412...", "1233224125.3", ".3332342251.", "12332441251."], 0.743),
    ],
)
def test_alpha_matches_worked_examples(annotators, alpha):
    assert krippendorffs_alpha(posts(*annotators)) == pytest.approx(alpha, abs=0.0005)


def test_agreement_is_undefined_without_two_labels():
    assert cohens_kappa([], []) is None
    assert cohens_kappa("aaa", "aaa") is None
    assert krippendorffs_alpha([["a", "a"], ["b"]]) is None


def test_a_tie_is_not_guessed():
    assert majority(["fear", "anger", "fear"]) == "fear"
    assert majority(["fear", "anger"]) is majority([]) is None
