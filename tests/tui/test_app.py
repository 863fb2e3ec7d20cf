"""What is the same for every game: rules, menu, language, saved games and files that cannot be used."""

import os
import random

import pytest

from companion.store.saved_games import saved_games
from companion.store.settings import load_settings, settings_path
from companion.tui.menu import leaves, menu_of
from companion.tui.themes import DARK, LIGHT
from tests.running import run
from tests.seeds import seeds
from tests.tui.driving import driving


async def test_rules_follow_the_typing_and_one_key_returns(new_virus_game):
    async with driving(new_virus_game(lines=["Adam wound leg"])) as ui:
        await ui.type("?how many weap")
        await ui.sees("virus.weapon-limit · page 7")
        await ui.press("ctrl+u")
        await ui.type("futhat Ádám?")
        await ui.sees("✗ No, that is not allowed. Adam has a leg wound")
        await ui.press("ctrl+u")
        await ui.type("best pizza in town ")
        await ui.sees("Neither the rules nor the table")
        await ui.press("tab enter")
        await ui.sees("virus.overview")
        await ui.press("escape")
        await ui.sees("WAVE")


async def test_a_rule_opens_in_firefly_epics_too():
    run("new", "epics", "--deal", "1")
    async with driving(saved_games(load_settings())[0]) as ui:
        await ui.type("?how do I get an extra die")
        await ui.sees("epics.kaylee")


async def test_command_bar_completes_and_means_the_selected_player(new_virus_game):
    async with driving(new_virus_game()) as ui:
        await ui.press("2 : p r e p")
        await ui.press("tab tab enter")
        await ui.sees("Adam prepares Machete")
        await ui.line("force Ruth draw 4")
        await ui.sees("House rule:")
        await ui.press("v")
        await ui.sees("1. Adam prepares Machete")


async def test_help_and_palette(new_virus_game):
    async with driving(new_virus_game()) as ui:
        await ui.press("f1")
        await ui.sees("s a Survivor is saved")
        await ui.press("escape ctrl+p")
        await ui.type("save (s)")
        await ui.sees("a Survivor is saved")
        await ui.press("enter")
        await ui.sees("Jennie saves 1")


async def test_the_styles_follow_the_theme_at_once_and_after_a_restart(new_virus_game):
    game = new_virus_game()
    async with driving(game) as driver:
        assert driver.app.screen.styles.background.hex.lower() == DARK.background.lower()
        await driver.press("escape")
        await driver.click("Help and settings")
        await driver.click("Light or dark")
        assert driver.app.screen.styles.background.hex.lower() == LIGHT.background.lower()
    async with driving(game) as driver:
        assert driver.app.screen.styles.background.hex.lower() == LIGHT.background.lower()


async def test_language_and_theme_are_switched_and_kept(new_virus_game):
    async with driving(new_virus_game(lines=["Adam save"])) as ui:
        await ui.press("escape l i g h t enter escape m a g y enter")
        await ui.sees("HULLÁM")
        await ui.sees("Adam megment 1")
    assert load_settings()[:2] == ("hu", "companion-light")


async def test_saved_games_are_reopened_and_deleted():
    for players in ("Ruth", "Robert"):
        run("new", "virus", "--players", players)
    async with driving(saved_games(load_settings())[0]) as ui:
        await ui.press("escape s a v e d enter r u t h enter")
        await ui.sees("1 Ruth")
        await ui.press("escape s a v e d enter delete")
        await ui.click("Delete it for good")
        await ui.sees("Robert")
        assert ui.app.table is None
    assert len(saved_games(load_settings())) == 1


async def test_a_damaged_game_is_offered_as_a_copy(new_virus_game):
    path = new_virus_game("Adam", lines=["save"] * 60)
    path.write_bytes(cut := path.read_bytes()[:-5000])
    async with driving(path) as ui:
        await ui.sees("cut off or damaged")
        await ui.press("enter")
        await ui.sees("WAVE")
        assert 20 < ui.player().saved < 60
    assert path.read_bytes() == cut


async def test_the_app_starts_with_damaged_settings(home, new_virus_game):
    home.mkdir()
    settings_path().write_text("format = 1\nlangu")
    async with driving(new_virus_game()) as ui:
        await ui.sees("settings.toml")
        await ui.press("escape s")
        assert ui.player().saved == 1
    assert settings_path().read_text() == "format = 1\nlangu"


def long(values):
    return [pytest.param(value, marks=pytest.mark.long) for value in values]


@pytest.mark.parametrize("name", ["[b]x[/]\x1b[2J{who}", *long(["[/]", "=1+1", "../x", "🧟‍♀️ Zoé", "\\["])])
async def test_a_name_stays_text_on_every_screen(new_virus_game, name):
    shown = name.replace("\x1b", "\ufffd")
    async with driving(new_virus_game(f"Adam={name},Ruth"), (120, 40)) as ui:
        for keys in ("s", "v", "escape c", "escape m", "escape o", "escape escape l a y enter"):
            await ui.press(keys)
            await ui.sees(shown)
        for page in ("setup", "games", "campaign", "summary", "rename"):
            ui.app.call_later(ui.app.show_page, page)
            await ui.settle()
            await ui.sees(shown)


KEYS = [*"1234labhsrzgodxkfcnimteuUvw:?pF09é[", "enter", "enter", "escape", "escape", "space",
        "tab", "up", "down", "backspace", "delete", "f1", "f2", "f3", "ctrl+p", "pagedown"]  # fmt: skip
SIZES = [(80, 24), (120, 40), (40, 36), (61, 12), (20, 8), (5, 3), (1, 1), (250, 70)]
SEEDS = int(os.environ.get("COMPANION_TEST_MONKEYS", "14"))
STEPS = 40


async def monkey(ui, rng, steps):
    for _ in range(steps):
        width, height = ui.app.size
        if (dice := rng.random()) < 0.08:
            await ui.pilot.resize_terminal(*rng.choice(SIZES))
        elif dice < 0.3:
            await ui.pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
        else:
            await ui.press(rng.choice(KEYS))


@pytest.mark.parametrize("seed", seeds(SEEDS, quick=1))
async def test_random_keys_clicks_and_resizes_never_crash(seed, monkeypatch, tmp_path):
    """Each seed starts from another screen, of either game."""
    rng = random.Random(seed)
    monkeypatch.chdir(tmp_path)
    run("new", *[("virus", "--players", "Adam,Ruth"), ("epics", "--deal", "2", "--seed", "1")][seed % 2])
    async with driving(saved_games(load_settings())[0], lang=rng.choice(["en", "hu"])) as ui:
        quit_app = ui.app.exit
        monkeypatch.setattr(ui.app, "exit", lambda *_, **__: None)
        openers = [None, *(item.action for item in leaves(menu_of(ui.app)))]
        if opener := openers[seed % len(openers)]:
            ui.app.call_later(opener)
            await ui.settle()
        await monkey(ui, rng, STEPS)
        assert ui.app.is_running
        assert ui.rows
        monkeypatch.setattr(ui.app, "exit", quit_app)
