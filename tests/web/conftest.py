import pytest

from companion.cli.main import main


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
