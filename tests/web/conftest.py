import pytest

from companion.cli.main import main
from companion.web import phone_visit
from tests.web.serving import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def patient_server(monkeypatch):
    """A test's socket answers a heartbeat only while it is being read."""
    monkeypatch.setattr(phone_visit, "HEARTBEAT_SECONDS", PATIENCE_SECONDS)


@pytest.fixture
def new_game(tmp_path, capsys):
    def start(*options):
        # A shell would trip over this name, or make a file of its own.
        path = tmp_path / "our 'game' $(touch made) & more.sqlite"
        assert main(["new", *options, "--game", str(path)]) == 0
        capsys.readouterr()
        return path

    return start


@pytest.fixture
def game(new_game):
    return new_game("virus", "--players", "Jennie,Adam", "--mission", "1A")
