import pytest

from companion.records.results import gather
from companion.records.virus.missions import find_mission, list_missions
from companion.store.campaign import campaign_path, load_chronicle
from companion.store.missions import missions_folder
from companion.table import Table
from tests.tui.driving import driving

ALMOST_WON = {"players": "Adam=Anna", "mission": "1B", "lines": ["save 4"]}


async def pick(driver, typed):
    await driver.type(typed)
    await driver.press("enter")


async def from_menu(driver, item):
    await driver.press("escape")
    await pick(driver, item)


async def fill(driver, label, text):
    await driver.click(label)
    await driver.type(text)


async def test_a_mission_is_entered_won_and_found_in_the_campaign_after_a_restart():
    async with driving() as driver:
        await driver.press("n")
        await pick(driver, "2c")
        await driver.type("Night [b]Watch")
        await fill(driver, "saved ", "2")
        await fill(driver, "anything else", "radio found")
        await fill(driver, "each round", "Listen at the door.")
        await driver.sees("2 saved + radio")
        await driver.press("ctrl+s")
        await driver.sees("Who plays?")
        await driver.press("enter")
        await driver.sees("2C Night [b]Watch. Goal")
        await driver.press("enter s s n")
        await driver.sees("Listen at the door.")
        assert driver.app.table.state.outcome is None
        await driver.press("g n")
        await driver.sees("1 of 16 won")
        assert all(measure in driver.text for measure in ("wave 1", "saved 2", "wounds 0"))
        game = driver.app.table.path
    game.unlink()
    async with driving() as driver:
        await driver.click("campaign", last=True)
        await driver.sees("2C Night [b]Watch ✓ won in round 2")


async def test_keys_that_arrive_at_once_fill_the_same_fields_as_slow_ones():
    async with driving() as driver:
        await driver.press("n")
        await driver.sees("New mission")
        # A filled "prepared cards" brings a second one, so kills are two steps on.
        await driver.burst("3 a enter D u s k pagedown enter 2 enter enter 1 5 ctrl+s")
        await driver.sees("Who plays?")
    goals = find_mission("3A").goals
    assert [(goal.kind, goal.count) for goal in goals] == [("prepared", 2), ("kills", 15)]


async def test_one_key_plays_the_next_mission_with_the_same_players(new_virus_game):
    async with driving(new_virus_game(**ALMOST_WON)) as driver:
        await driver.press("n")
        await driver.sees("Next: 1C")
        await driver.press("p")
        assert (driver.app.table.state.mission.id, driver.player().nickname) == ("1C", "Anna")


async def test_an_undo_from_the_summary_takes_the_result_back(new_virus_game):
    async with driving(new_virus_game(**ALMOST_WON)) as driver:
        await driver.press("n")
        assert [result.outcome for result in load_chronicle().results] == ["won"]
        await driver.click("undo", last=True)
        assert [result.outcome for result in load_chronicle().results] == ["unfinished"]


async def test_deleting_a_game_won_elsewhere_keeps_its_result(new_virus_game):
    game = new_virus_game(**ALMOST_WON)
    async with driving(game) as driver:
        await from_menu(driver, "saved games")
        with Table(game, seat="Anna", guest=True) as phone:
            phone.run("round")
        await driver.press("delete")
        await pick(driver, "delete")
    assert not game.exists()
    assert [result.outcome for result in load_chronicle().results] == ["won"]


async def test_a_damaged_campaign_file_offers_a_rescue_and_play_goes_on(new_virus_game, home):
    gather(new_virus_game("Ruth", lines=["wound brain"]))
    damaged = campaign_path().read_bytes() + b"\n[[results]]\nid = '"
    campaign_path().write_bytes(damaged)
    async with driving(new_virus_game(**ALMOST_WON)) as driver:
        await driver.press("n")
        await driver.click("Copy what can be rescued")
        await driver.sees("Next: 1C")
    assert campaign_path().read_bytes() == damaged
    assert "Ruth" in (home / "campaign-rescued.toml").read_text("utf-8")


async def test_a_shipped_mission_is_overridden_in_one_language_and_reset():
    async with driving() as driver:
        await driver.press("m down ctrl+t")
        await driver.press("end")
        await driver.type("!")
        await driver.press("f2")
        assert find_mission("1A").name.model_dump() == {"en": "Chaos", "hu": "Káosz!"}
        await from_menu(driver, "missions")
        for typed in ("1A", "reset", "reset"):
            await pick(driver, typed)
        assert list_missions().find("1A").source == "shipped"


async def test_a_copy_needs_its_own_id_and_unsaved_work_is_not_lost_by_one_key():
    async with driving() as driver:
        await from_menu(driver, "missions")
        await pick(driver, "2A")
        await pick(driver, "copy")
        await driver.click("save ", last=True)
        await driver.sees("id: Give the mission its id")
        await driver.type("3A")
        await driver.press("escape")
        await driver.click("Save it")
        await driver.sees("3A Train Warriors yours")
    assert find_mission("3A").saving == find_mission("2A").saving


async def test_a_broken_mission_file_is_named_at_set_up():
    missions_folder().mkdir(parents=True)
    (missions_folder() / "[b]ad.toml").write_text("wvae = 1")
    async with driving() as driver:
        await driver.sees("Left out: [b]ad.toml, key")
        await driver.press("enter")
        assert driver.app.table.state.mission.id == "1A"


async def test_a_game_and_the_statistics_are_exported_and_the_game_imported(new_virus_game, home):
    async with driving(new_virus_game("Ruth", lines=["wound brain"])) as driver:
        await from_menu(driver, "export")
        await driver.press("enter")
        await from_menu(driver, "import")
        await pick(driver, "missing.txt")
        await driver.sees("missing.txt cannot be read")
        driver.app.screen.query_one("Input").value = f'"{home / "exports/game.txt"}"'
        await driver.press("enter")
        assert driver.app.table.path.parent == home / "games"
        await from_menu(driver, "statistics")
        await driver.sees("0/1")
        await driver.press("e")
        await driver.press("enter")
    assert len((home / "exports/games.csv").read_text("utf-8").splitlines()) == 2


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_whole_table_fits_the_summary_in_hungarian(new_virus_game, size):
    async with driving(new_virus_game(lines=["round"] * 12), size=size, lang="hu") as driver:
        await driver.press("b")
        await driver.sees("Következik: 1C")
        assert driver.text.count("sebesülés ") >= 3
        assert driver.app.screen.canvas.hidden_rows == 0
        await driver.press("c")
        await driver.click("4D Tisztogatás")
        await driver.click("Beírom")
        await driver.sees("4D Tisztogatás. Mindenki célja")
