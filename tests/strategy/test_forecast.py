import math

import pytest

from ehsaas.strategy.forecast import forecast

SIZES = (100, 200, 300, 400)


def test_a_known_curve_is_extended():
    found = forecast([(size, 0.8 - 2 / math.sqrt(size)) for size in SIZES], more=225)
    assert (found.labels, found.more, found.accuracy) == (400, 225, pytest.approx(0.7))
    assert found.gain.value == pytest.approx(2 / 20 - 2 / 25)


def test_a_curve_that_keeps_rising_is_underestimated():
    found = forecast([(size, 0.05 * math.log2(size)) for size in SIZES])
    assert 0.02 < found.gain.value < 0.05


def test_noise_or_a_fall_promises_nothing():
    assert forecast(zip(SIZES, [0.5, 0.6, 0.48, 0.58], strict=True)).gain.low == 0
    assert forecast(zip(SIZES, [0.6, 0.55, 0.52, 0.5], strict=True)).gain.value == 0


def test_it_looks_no_further_than_twice_the_labels_or_full_accuracy():
    found = forecast(zip(SIZES, [0.5, 0.8, 0.95, 0.99], strict=True), more=10**6)
    assert found.more == 400
    assert found.accuracy + found.gain.high <= 1


@pytest.mark.parametrize("sizes", [(), (100, 200, 400), (100, 110, 120, 130), (0, 1, 2, 3, 1000), (100,) * 5])
def test_a_short_history_gives_no_forecast(sizes):
    assert forecast([(size, 0.5) for size in sizes]) is None
