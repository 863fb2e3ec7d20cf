"""Managing the records from the dashboard, and what it shows before and after a game."""

import shutil
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

from companion.records.results import gather
from companion.records.virus.box_check import doubts
from companion.records.virus.card_lists import users_box
from companion.tui.app import CompanionApp
from companion.tui.themes import DARK, LIGHT
from tests.tui.driving import Driver, driving
from tests.tui.missions.test_missions_and_campaign import ALMOST_WON, from_menu, pick

V2 = Path(__file__).parents[1] / "formats/v2"


def outcomes():
    return [(result.mission, result.outcome) for result in gather().results]


async def test_set_up_begins_with_the_last_players_and_their_next_mission(new_virus_game):
    async with driving(new_virus_game("Robert=Éva,Ruth", "1B", ["Éva save 4", "Ruth save 4", "round"])) as ui:
        await from_menu(ui, "new game")
        await ui.sees("1C Get to Safety. Goal")
        assert "Draw pile" not in ui.text
        await ui.press("enter")
        await ui.sees("Draw pile")
        assert [(each.name, each.nickname) for each in ui.app.table.state.players] == [
            ("Robert", "Éva"),
            ("Ruth", ""),
        ]


@pytest.mark.parametrize(("size", "lang"), [((80, 24), "en"), ((80, 24), "hu"), ((120, 40), "hu")])
async def test_the_solo_summary_needs_no_scrolling(new_virus_game, size, lang):
    game = new_virus_game("Adam", lines=[*["round"] * 9, "note " + "a long story " * 8])
    async with driving(game, size=size, lang=lang) as ui:
        await ui.line("wound brain")
        await ui.sees("a long story")
        assert ui.app.screen.canvas.hidden_rows == 0


async def test_a_campaign_is_recorded_started_again_and_given_another_player():
    async with driving() as ui:
        await ui.press("2 c")
        await ui.press("enter")
        await pick(ui, "won")
        await ui.sees("Jennie, Adam · 1 of 16 won")
        await ui.press("g")
        for typed in ("without", "2c", "lost"):
            await pick(ui, typed)
        await ui.sees("2C ✗ lost")
        await ui.click("group")
        await pick(ui, "again")
        await ui.sees("campaign 2 · 0 of 16 won")
        await ui.press("g")
        await pick(ui, "go on")
        await ui.press("g")
        for typed in ("swap", "adam", "Jennie"):
            await pick(ui, typed)
        await ui.sees("cannot both be Jennie")
        await pick(ui, "Cili")
        await ui.sees("Jennie, Cili · 1 of 16 won")
        await ui.press("p")
        assert ui.player(1).nickname == "Cili"


async def test_a_player_is_renamed_a_note_added_and_the_result_removed(new_virus_game):
    async with driving(new_virus_game(**ALMOST_WON)) as ui:
        await from_menu(ui, "rename")
        for typed in ("anna", "every", "Bori"):
            await pick(ui, typed)
        await ui.sees("Bori (Adam)")
        await from_menu(ui, "note")
        await pick(ui, "[b]Close")
        await ui.sees("[b]Close")
        await ui.press("n enter")
        await from_menu(ui, "results")
        await ui.sees("Bori · [b]Close")
        for typed in ("1B", "remove", "for good"):
            await pick(ui, typed)
        await ui.sees("no result yet")
    assert outcomes() == []


async def test_the_box_is_offered_once_and_settled_in_one_pass():
    async with driving() as ui:
        await ui.sees("never seen the")
    async with driving() as ui:
        await ui.sees("What to lay out")
        assert "never seen" not in ui.text
        await ui.press("b")
        await ui.sees("Both fan programs give Ruth 3 Survivors")
        await ui.burst("down enter enter left 3 enter")
        await ui.sees("Kept. Scout: scout 3")
        await ui.burst("enter " * len(doubts()))
        await ui.sees("Every ? is settled")
    assert (
        users_box().character["Ruth"].deck.count("Survivor"),
        users_box().card["Scout"].effect.amount,
    ) == (3, 3)


@pytest.mark.parametrize(
    "dragged",
    [r"{}/Ann\'s\ backup\ \(1\).zip ", '"{}/Ann\'s backup (1).zip"', r"'{}/Ann'\''s backup (1).zip'"],
)
async def test_a_dragged_backup_is_restored(tmp_path, dragged):
    shutil.copy(V2 / "backup.zip", tmp_path / "Ann's backup (1).zip")
    async with driving() as ui:
        await from_menu(ui, "restore")
        ui.app.screen.query_one("Input").value = dragged.format(tmp_path)
        await ui.press("enter")
        await ui.sees("Added 1 game, 2 results")
        await ui.press("enter")
        await ui.sees("Éva")


async def test_a_redraw_keeps_what_has_just_been_typed():
    async with driving() as ui:
        await from_menu(ui, "restore")
        entry = ui.app.screen.query_one("Input")
        entry.value = "half a name"
        ui.app.screen.show(follow=False)
        assert entry.value == "half a name"


async def test_a_backup_is_made_outside_the_data_folder(new_virus_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driving(new_virus_game()) as ui:
        await from_menu(ui, "back up")
        await ui.press("enter")
        await ui.sees("Backed up 1 game")
    assert len(list(tmp_path.glob("*.zip"))) == 1


async def test_ctrl_c_is_answered_in_the_users_language():
    async with CompanionApp(lang="hu").run_test(notifications=True) as pilot:
        await pilot.press("ctrl+c")
        await Driver(pilot).until(lambda: pilot.app.screen.query("Toast"))
        assert "Kilépés: Ctrl+Q" in pilot.app.screen.query_one("Toast").render().plain


async def test_the_editors_preview_scrolls_without_shift():
    async with driving(size=(80, 14)) as ui:
        await ui.press("m")
        await ui.sees("Preview")
        assert "Goal for each player:" in ui.text
        await ui.press("ctrl+r")
        assert "Goal for each player:" not in ui.text


def in_256_colours(colour):
    return Color.parse(colour[:7]).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


def luminance(colour):
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_text_keeps_its_contrast_in_256_colours(theme):
    """WCAG's 4.5 to 1, on three backgrounds that stay grey and apart."""
    colours = theme.to_color_system().generate()
    grounds = {in_256_colours(colours[name]) for name in ("background", "surface", "panel")}
    assert [len(set(ground)) for ground in grounds] == [1, 1, 1]
    for name in ("foreground", "text-primary", "text-accent", "text-success", "text-warning", "text-error"):
        for ground in grounds:
            darker, lighter = sorted(map(luminance, (ground, in_256_colours(colours[name]))))
            assert lighter / darker >= 4.5, name
