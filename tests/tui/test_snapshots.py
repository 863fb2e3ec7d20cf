"""The dashboard's look. After a change that is meant, look at the pictures that --snapshot-update makes."""

import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from companion.epics import setup
from companion.epics.episodes import rulebook_episodes
from companion.table import Table
from tests.tui.driving import driving


class Picture(SingleFileSnapshotExtension):
    _file_extension = file_extension = "svg"
    _write_mode = WriteMode.TEXT


def picture(ui):
    svg = re.sub(r"@font-face \{.*?\}", "", ui.app.export_screenshot(simplify=True), flags=re.DOTALL)
    return re.sub(r"terminal-\d+", "terminal", svg)


@pytest.mark.parametrize("lang", ["en", "hu"])
async def test_after_the_virus(new_virus_game, snapshot, lang):
    lines = [
        "Jennie wound leg",
        "Ruth save 2",
        "round",
        "round",
        "Adam reshuffle",
        "Adam hand Run, Dog, Raid zombies 1 1",
    ]
    async with driving(new_virus_game(lines=lines), lang=lang) as ui:
        await ui.press("r")
        assert picture(ui) == snapshot(extension_class=Picture)


@pytest.mark.parametrize("lang", ["en", "hu"])
async def test_firefly_epics(tmp_path, snapshot, lang):
    start = setup.new_game(setup.pick(rulebook_episodes(), ["Serenity", "Ariel"]))
    with Table.create(tmp_path / "game", "epics", start) as table:
        for line in ("episode Serenity", "hero Zoe", "roll 6 6 5 3 2 1"):
            table.run(line)
    async with driving(table.path, lang=lang) as ui:
        await ui.sees("%")
        await ui.app.workers.wait_for_complete()
        await ui.settle()
        assert picture(ui) == snapshot(extension_class=Picture)
