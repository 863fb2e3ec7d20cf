import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.table import Table

WIN = ["{} save"] * 6 + ["{} goal yes"]


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. With --json, `out` is the list of its replies."""

    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status, capsys.readouterr()
        out, run.err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out

    return run


@pytest.fixture
def play(cli):
    def play(mission="1B", players="Adam", won=True, options=()):
        [new] = cli("new", "virus", "--players", players, "--mission", mission, "--json", *options)
        with Table(Path(new["file"])) as table:
            for player in new["players"]:
                for line in WIN if won else ["{} wound brain"]:
                    table.run(line.format(player["name"]))
            table.run("round")
            assert table.state.outcome == ("won" if won else "lost")
        return Path(new["file"])

    return play


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    def move_to(name):
        monkeypatch.setenv("COMPANION_HOME", str(tmp_path / name))
        return tmp_path / name

    return move_to


def attempts(campaign):
    stages = (stage for stage in campaign["missions"] if stage["attempts"])
    return {stage["id"]: [each["outcome"] for each in stage["attempts"]] for stage in stages}
