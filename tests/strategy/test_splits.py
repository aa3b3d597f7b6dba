from collections import Counter

import numpy as np
import pytest

from ehsaas.errors import EhsaasError
from ehsaas.strategy.splits import split


def test_each_label_is_split_in_proportion():
    labels = ["joy"] * 200 + ["fear"] * 20
    assert Counter(zip(labels, split(labels, test=0.2), strict=True)) == {
        ("joy", "train"): 140,
        ("joy", "validation"): 20,
        ("joy", "test"): 40,
        ("fear", "train"): 14,
        ("fear", "validation"): 2,
        ("fear", "test"): 4,
    }


def test_the_seed_decides():
    labels = list("ab" * 50)
    assert split(labels, seed=1) == split(labels, seed=1) != split(labels, seed=2)


@pytest.mark.parametrize("seed", range(3))
def test_duplicates_stay_together_and_barred_groups_stay_out_of_the_test_split(seed):
    rng = np.random.default_rng(seed)
    groups, barred = rng.integers(700, size=1000), rng.random(1000) < 0.3
    splits = np.array(split(list(rng.integers(4, size=1000)), duplicates=groups, barred=barred, seed=seed))
    assert all(len(set(splits[groups == group])) == 1 for group in set(groups))
    assert "test" not in splits[np.isin(groups, groups[barred])]
    assert (splits == "test").sum() == pytest.approx(100, abs=4)
    assert (splits == "validation").sum() == pytest.approx(100, abs=4)


def test_a_huge_group_goes_to_training():
    splits = split(["a"] * 100, duplicates=[0] * 50 + list(range(1, 51)))
    assert set(splits[:50]) == {"train"} and splits.count("test") == 10


def test_small_labels_still_fill_the_test_split():
    assert split(list("abcde" * 4)).count("test") == 2
    assert split([]) == []


def test_shares_that_leave_nothing_to_train_on_are_refused():
    with pytest.raises(EhsaasError, match="less than 1"):
        split(["a"], validation=0.5, test=0.5)
