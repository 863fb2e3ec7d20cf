"""The network's own arithmetic gives what numpy's does."""

import numpy as np
import pytest

from companion.asking.translating.layers import ZERO, Linear, lstm_step


def linear(steps, scales, biases):
    weights = (steps.T + ZERO).astype(np.uint8).tobytes()
    return Linear(weights, list(scales), list(biases - scales * steps.sum(axis=1)))


def test_a_matrix_of_bytes_multiplies_as_one_of_floats():
    chance = np.random.default_rng(0)
    steps, scales, biases = (
        chance.integers(-127, 128, (40, 90)),
        chance.random(40) / 100,
        chance.normal(size=40),
    )
    inputs = chance.uniform(-1, 1, 90)
    assert linear(steps, scales, biases)(inputs) == pytest.approx(
        scales * (steps @ inputs) + biases, abs=0.01
    )


@pytest.mark.parametrize(("step", "each"), [(127, 1.0), (-127, 1.0), (127, -1.0)])
def test_the_largest_sums_do_not_spill_into_their_neighbours(step, each):
    steps = np.array([[step] * 1000, [0] * 1000, [-step] * 1000])
    assert linear(steps, np.ones(3), np.zeros(3))([each] * 1000) == [
        1000 * step * each,
        0,
        -1000 * step * each,
    ]


def test_an_lstm_step():
    chance = np.random.default_rng(1)
    steps, scales, biases = chance.integers(-127, 128, (12, 8)), np.full(12, 0.01), chance.normal(size=12)
    inputs, output, cells = (chance.uniform(-1, 1, size) for size in (5, 3, 3))
    admit, forget, new, show = np.split(scales * (steps @ [*inputs, *output]) + biases, 4)
    expected = cells / (1 + np.exp(-forget)) + np.tanh(new) / (1 + np.exp(-admit))
    got = lstm_step(linear(steps, scales, biases), list(inputs), (list(output), list(cells)))
    assert got[1] == pytest.approx(expected, abs=0.002)
    assert got[0] == pytest.approx(np.tanh(expected) / (1 + np.exp(-show)), abs=0.002)
