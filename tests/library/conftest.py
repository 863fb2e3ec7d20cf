import json

import pytest

from companion.cli.main import main


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. With --json, `out` is the list of its replies."""

    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status, capsys.readouterr()
        out, run.err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out

    return run
