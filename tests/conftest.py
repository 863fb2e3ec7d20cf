import pytest
from hypothesis import settings

from companion.store.files import unused
from companion.table import Table
from companion.virus.coach import chances
from companion.virus.solver import clock
from tests.virus.playing import Playing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real user's data or language."""
    folder = tmp_path / "home"
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def unhurried_solver(monkeypatch):
    """On a busy machine its time limit would change the answers."""
    monkeypatch.setattr(clock, "SECONDS", 600)


@pytest.fixture(autouse=True)
def brief_coach(monkeypatch):
    monkeypatch.setattr(chances, "FULL_TIME", 400)


@pytest.fixture
def new_virus_game(tmp_path):
    """Makes a saved game of After the Virus, and returns its file."""

    def make(players="Jennie,Adam,Ruth", mission="1C", lines=()):
        path = unused(tmp_path / "game.sqlite")
        with Table.create(path, "virus", Playing(players, mission).state) as table:
            for line in lines:
                assert table.run(line).kind.allowed, line
        return path

    return make
