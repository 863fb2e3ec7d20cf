"""What any release stored still opens. The samples are never regenerated.

The mission, campaign and export samples are opened by the tests in tests/library.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion.store.settings import Settings, load_settings
from companion.table import Table, game_as_corrected
from tests.running import replies, run

V1 = Path(__file__).parent / "v1"


def holds(now, then):
    """Later versions may add keys, but keep every one that there was."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("game", ["virus", "epics"])
def test_a_game_opens_whole_and_plays_on(game, tmp_path):
    with Table(Path(shutil.copy(V1 / f"{game}.sqlite", tmp_path))) as table:
        assert holds(table.game.show(table.state), json.loads((V1 / f"{game}.json").read_text("utf-8")))
        assert table.run("redo").kind == "legal"
        assert table.run({"virus": "Jennie save", "epics": "hero Wash"}[game]).kind == "legal"
        while table.run("undo").kind == "legal":
            pass
        assert table.state == table.game.state_type.model_validate(table.journal.header.start)


def test_settings_and_corrections(home):
    home.mkdir()
    for name in ("settings.toml", "virus-corrections.toml"):
        shutil.copy(V1 / name, home)
    assert load_settings() == Settings("hu", "companion-light", "games/last.sqlite")
    box = game_as_corrected("virus").box
    assert (box.card["Crowbar"].prepare, box.character["Ruth"].unconfirmed) == (2, ())


def test_own_episodes(home):
    (home / "episodes").mkdir(parents=True)
    shutil.copy(V1 / "episodes.toml", home / "episodes")
    run("new", "epics", "--episodes", "The Long Haul")
    run("do", "episode The Long Haul")
    assert replies(run("show", "--json"))[0]["event"] == "[5] 24+"
