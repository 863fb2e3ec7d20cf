import pytest

from tests.virus.playing import Playing


@pytest.fixture
def adam():
    return Playing("Adam")
