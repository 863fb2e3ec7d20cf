"""Seeded tests run their first few seeds always, and the others with `pytest -m long`."""

import pytest


def seeds(count, *, quick):
    return [pytest.param(seed, marks=[pytest.mark.long] * (seed >= quick)) for seed in range(count)]
