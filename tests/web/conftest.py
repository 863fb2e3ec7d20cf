import os

import pytest

from companion.cli.main import main
from tests.web.phone import CHROMIUM, Phone, chromium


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


@pytest.fixture(scope="module")
def browser():
    """No wider, since Playwright's event loop keeps asyncio tests from running theirs."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium on PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def phone(browser):
    yield lambda link, **options: Phone(browser, **options).open(link)
    for context in browser.contexts:
        context.close()
