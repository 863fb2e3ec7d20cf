"""The arithmetic of a small neural network. Loading numpy would add a third to the time of `ask`."""

import struct
from collections.abc import Iterable, Sequence
from math import tanh
from operator import mul

Vector = list[float]
Memory = tuple[Vector, Vector]
"""An LSTM's output and its cells."""

ZERO = 128
"""A weight is one byte, and this one stands for 0."""
_STEPS = 2048
"""An input from -1 to 1 is taken as a whole number from 0 to twice this."""
_LANE = 4


class Linear:
    """A matrix, times inputs from -1 to 1, plus a bias.

    Each input's weights lie side by side in one long integer, four bytes apiece, so that one multiplication
    does the whole column.
    """

    def __init__(self, weights: bytes | memoryview, scales: Vector, biases: Vector) -> None:
        """`biases` are the outputs where every input is -1."""
        lanes, width = bytearray(_LANE * len(weights)), _LANE * len(scales)
        lanes[::_LANE] = weights
        columns = struct.iter_unpack(f"{width}s", lanes)
        self._columns = [int.from_bytes(column, "little") for (column,) in columns]
        self._lanes = struct.Struct(f"<{len(scales)}I")
        self._scales, self._biases = [scale / _STEPS for scale in scales], biases

    def __call__(self, inputs: Iterable[float]) -> Vector:
        whole = [int(each * _STEPS + _STEPS + 0.5) for each in inputs]
        packed: int = sum(map(mul, whole, self._columns))
        sums, zero = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little")), ZERO * sum(whole)
        parts = zip(sums, self._scales, self._biases, strict=True)
        return [(total - zero) * scale + bias for total, scale, bias in parts]


def lstm_step(gates: Linear, inputs: Vector, memory: Memory) -> Memory:
    """The gates are in PyTorch's order: input, forget, cell, output."""
    output, cells = memory
    sums, size = gates(inputs + output), len(cells)
    parts = zip(sums, sums[size:], sums[2 * size :], cells, strict=False)
    # The logistic function of x is (1 + tanh(x / 2)) / 2.
    cells = [((1 + tanh(f / 2)) * old + (1 + tanh(i / 2)) * tanh(new)) / 2 for i, f, new, old in parts]
    return [
        (1 + tanh(o / 2)) * tanh(cell) / 2 for o, cell in zip(sums[3 * size :], cells, strict=True)
    ], cells


def dot_products(rows: Iterable[Sequence[float]], vector: Vector) -> Vector:
    return [sum(map(mul, row, vector)) for row in rows]


def mean(vectors: Sequence[Vector]) -> Vector:
    return [sum(column) / len(vectors) for column in zip(*vectors, strict=True)]
