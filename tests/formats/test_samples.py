"""What any release stored still opens. The samples are never regenerated.

The other samples are opened by the tests in tests/records.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.records.restoring import restore
from companion.records.transcript import import_game
from companion.store.link import Link, load_link
from companion.store.settings import Settings, load_settings
from companion.table import Table, game_as_corrected
from tests.running import replies, run

V1 = Path(__file__).parent / "v1"
V2 = Path(__file__).parent / "v2"
V3 = Path(__file__).parent / "v3"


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


@pytest.mark.parametrize(("game", "struck"), [("virus", [7]), ("epics", [5, 4, 7])])
@pytest.mark.parametrize("exported", [False, True])
def test_a_game_with_strikes_opens_whole_and_plays_on(game, struck, exported, tmp_path):
    sample = V2 / (f"exported-{game}.txt" if exported else f"{game}.sqlite")
    with Table(import_game(sample) if exported else Path(shutil.copy(sample, tmp_path))) as table:
        assert holds(table.game.show(table.state), json.loads((V2 / f"{game}.json").read_text("utf-8")))
        assert table.notes() == ["Pizza nyolckor"]
        standing = [move.seq for move in table.moves()]
        assert table.run("redo").kind == "legal"
        assert [move.seq for move in table.moves()] == [seq for seq in standing if seq not in struck]
        assert table.strike(table.moves()[0].seq, force=True).kind == "legal"
        while table.run("undo").kind == "legal":
            pass
        assert table.state == table.game.state_type.model_validate(table.journal.header.start)


def test_the_phones_link(home):
    home.mkdir()
    shutil.copy(V2 / "link.toml", home)
    assert load_link() == Link("0123456789abcdef" * 2, 8123)


@pytest.mark.parametrize("folder", [V2, V3])
@pytest.mark.parametrize("sources", [["campaign.toml"], ["backup.zip"], ["campaign.toml", "backup.zip"]])
def test_the_records_open_whole_alone_and_together(home, capsys, folder, sources):
    home.mkdir()
    if "campaign.toml" in sources:
        shutil.copy(folder / "campaign.toml", home)
    if "backup.zip" in sources:
        restore(folder / "backup.zip")
    for command, expected in json.loads((folder / "records.json").read_text("utf-8")).items():
        assert main([command, "--json"]) == 0
        assert holds([json.loads(line) for line in capsys.readouterr().out.splitlines()], expected)
