import numpy as np
from scipy.stats import kstest

from ehsaas.strategy.audits import audit_due, lots


def test_a_lot_does_not_depend_on_the_other_tasks():
    assert lots([7, 3], seed=1).tolist() == lots(range(10), seed=1)[[7, 3]].tolist()


def test_lots_are_uniform_and_unrelated_to_neighbours_and_other_seeds():
    drawn = lots(range(20_000), seed=0)
    assert kstest(drawn, "uniform").pvalue > 0.01
    assert abs(np.corrcoef(drawn[1:], drawn[:-1])[0, 1]) < 0.03
    assert abs(np.corrcoef(drawn, lots(range(20_000), seed=1))[0, 1]) < 0.03


def test_one_answer_in_ten_is_an_audit_but_none_of_the_first_few():
    audited = []
    for answers in range(100):
        if audit_due(answers=answers, audits=len(audited)):
            audited.append(answers)
    assert audited == list(range(5, 100, 10))


def test_a_share_of_zero_turns_audits_off():
    assert not audit_due(answers=1000, audits=0, share=0)
