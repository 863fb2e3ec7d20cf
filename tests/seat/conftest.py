import pytest

from tests.seat.playing import Sitter


@pytest.fixture
def sit():
    """Opens a seat of its own at a saved game."""
    sitters = []

    def sit(*arguments, **options):
        sitters.append(Sitter(*arguments, **options))
        return sitters[-1]

    yield sit
    for sitter in sitters:
        sitter.table.close()
