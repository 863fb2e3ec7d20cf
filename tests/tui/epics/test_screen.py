"""Games played through the real screen, by keys and by taps."""

import threading
from contextlib import asynccontextmanager
from itertools import count

import pytest

from companion.epics.advisor import efforts
from companion.epics.episodes import rulebook_episodes
from companion.epics.odds import outlook
from companion.records.starting import start_game
from companion.seat import thinking
from companion.table import Table
from companion.tui.app import CompanionApp
from tests.epics.playing import at_turn, game, play, with_lives
from tests.tui.driving import Driver, rows_of

NARROW = (40, 36)


class Dashboard:
    def __init__(self, pilot):
        self.pilot, self.app, self.driver = pilot, pilot.app, Driver(pilot)

    @property
    def state(self):
        return self.app.table.state

    @property
    def rows(self):
        return rows_of(self.app.screen)

    async def text(self):
        """The screen, once the odds have arrived."""
        await self.driver.settle()
        await self.driver.until(lambda: not self.app.workers)
        await self.driver.settle()
        return "\n".join(self.rows)

    async def keys(self, keys):
        """Letters and digits one by one, with ⏎ for Enter; spaces are only for the reader."""
        await self.driver.press(" ".join(keys).replace("⏎", "enter"))

    async def close_dialog(self):
        await self.driver.settle()
        if self.app.screen.is_modal:
            await self.pilot.press("escape")

    async def tap(self, *labels):
        """Clicks the lowest place where each label stands alone."""
        for label in labels:
            await self.driver.settle()
            y, row = [(y, f" {row} ") for y, row in enumerate(self.rows) if f" {label} " in f" {row} "][-1]
            await self.pilot.click(offset=(row.index(f" {label} "), y))

    async def click_hero(self, name):
        await self.pilot.click("HeroList", offset=(6, [hero.name for hero in self.state.heroes].index(name)))
        await self.driver.settle()

    async def click_die(self, place):
        await self.driver.settle()
        y = self.app.screen.query_one("Tray").region.y + 4  # the numbers under the dice
        x = [x for x, char in enumerate(self.rows[y]) if char.isdigit()][place]
        await self.pilot.click(offset=(x, y))
        await self.driver.settle()


@pytest.fixture
def seat(tmp_path):
    numbers = count()

    @asynccontextmanager
    async def sit(start=None, size=(80, 24), lang="en"):
        path = start and tmp_path / f"game{next(numbers)}.db"
        if start:
            Table.create(path, "epics", start).close()
        async with CompanionApp(path, lang=lang).run_test(size=size) as pilot:
            await pilot.pause()
            yield Dashboard(pilot)

    return sit


async def test_a_whole_game_is_set_up_and_won_by_keys(seat):
    async with seat() as me:
        await me.keys("g")
        await me.keys("c")
        await me.tap("Ariel")
        assert "following the advisor" in await me.text()
        assert "3. a sum of 12 or more with 1" in await me.text()
        await me.keys("⏎")
        await me.keys("⏎ 1 2 621 6⏎")
        assert "Opening roll: 89.4%" in await me.text()
        await me.keys("33")
        assert "THE EVENT IS MET" in await me.text()
        await me.keys("s 65 n 1 5e s1 6 n 6 e1 6 s0")
        assert me.state.outcome == "won"
        await me.close_dialog()
        assert "W O N" in await me.text()
        assert (me.state.named("Malcolm").life, me.state.named("Kaylee").life) == (6, 5)


async def test_a_whole_game_is_lost_in_hungarian_and_undo_reopens_it(seat):
    async with seat(game("Safe"), lang="hu") as me:
        await me.keys("1" + "".join(f"{hero}n" for hero in range(1, 9)) + "9")
        text = await me.text()
        assert "ha Book pihen vagy meghal, vesztettetek" in text and "pihenő: vereség" in text
        await me.keys("n")
        assert me.state.outcome == "lost"
        await me.close_dialog()
        assert "VERESÉG" in await me.text()
        await me.keys("u")
        assert (me.state.outcome, me.state.hero) == (None, "Book")


@pytest.mark.long
async def test_a_game_is_played_by_the_mouse_alone(seat):
    async with seat(game("War Stories")) as me:
        await me.tap("War Stories", "Book", "faces", "[6]", "[5]", "cancel", "undo", "faces", "[2]", "[1]")
        assert me.state.thrown == [6, 2, 1]
        await me.click_die(0)
        await me.tap("keep marked", "faces", "[1]", "[1]", "keep all", "ability")
        await me.click_die(1)
        await me.tap("[5]", "solved")
        await me.click_hero("Book")
        assert (me.state.event_index, me.state.named("Book").life) == (1, 5)
        await me.tap("throw for me")
        assert len(me.state.dice) == 3


async def test_a_click_on_a_hero_takes_the_turn_or_answers_the_question(seat):
    async with seat(play(with_lives(game(), Jayne=2), "episode Serenity")) as me:
        await me.click_hero("Simon")
        assert me.state.hero == "Simon"
        await me.keys("123456⏎ e")
        await me.click_hero("Zoe")  # at full life, so no answer
        assert "Heal whom?" in await me.text()
        await me.click_hero("Jayne")
        assert (me.state.hero, me.state.named("Simon").life, me.state.named("Jayne").life) == ("Simon", 4, 3)


async def test_a_click_changes_a_die_of_a_half_entered_throw(seat):
    async with seat(play(game(), "episode Serenity; hero Zoe")) as me:
        await me.keys("661")
        await me.click_die(1)
        await me.keys("5 234")
        assert me.state.thrown == [6, 5, 1, 2, 3, 4]


@pytest.mark.long
async def test_each_of_fourteen_episodes_has_its_key(seat):
    names = [episode.name for episode in rulebook_episodes()]
    async with seat(game(",".join(names))) as me:
        for key, name in zip("1234567890bcdf", names, strict=True):
            await me.keys(key)
            assert me.state.episode == name
            await me.keys("u")


@pytest.mark.parametrize(
    ("hero", "keys", "line"),
    [
        ("Malcolm", "e 2", "use 2"),
        ("Zoe", "3 e 2", "use 3 down"),
        ("Wash", "1 2 e", "use 1 2"),
        ("Kaylee", "e 2 1", "use remove 1"),
        ("Simon", "1 e 5", "use Jayne 1"),
        ("River", "e 9 1 6", "use as Book 1 to 6"),
        ("Inara", "3 3 3 1 r", "reroll 1"),
    ],
)
async def test_keys_make_the_same_move_as_the_line(seat, hero, keys, line):
    start = at_turn(hero, Jayne=2)
    async with seat(start) as me:
        await me.keys(keys)
        assert me.state == play(start, line)


async def test_a_refusal_shows_its_rule(seat):
    async with seat(at_turn("Zoe")) as me:
        await me.keys("6e1")
        text = await me.text()
        assert "Ruling: a 6 cannot go up" in text and "§zoe" in text


async def test_advice_comes_on_request_and_can_be_taken(seat):
    async with seat(play(game(), "episode Serenity; hero Zoe; roll 666611")) as me:
        assert "best chance" not in await me.text()
        await me.keys("a")
        assert "Set aside four 6s, and throw 2 dice again. That gives the best" in await me.text()
        assert "already over: Zoe" in " ".join((await me.text()).split())
        await me.pilot.press("space")
        assert (me.state.dice, me.state.to_throw) == ([6, 6, 6, 6], 2)


async def test_tips_come_on_request_and_stay_through_a_restart_and_a_new_game(seat):
    start = play(game(), "episode Serenity; hero Zoe; roll 666611")
    for at_first in (False, True, False):
        async with seat(start) as me:
            assert ("Best: keep" in await me.text()) == at_first
            await me.keys("h")
            assert ("Best: keep" in await me.text()) != at_first


async def test_the_advisor_prepares_for_each_event_unasked(seat):
    # Behind whatever an earlier test left that thread to do.
    thinking._THINKER.submit(efforts.starts.cache_clear).result()
    async with seat(play(game(), "episode Serenity")) as me:
        await me.text()
        assert efforts.starts.cache_info().currsize == len(set(me.state.current.parsed()))


async def test_keys_do_not_wait_for_the_odds_and_late_odds_are_dropped(seat, monkeypatch):
    release = threading.Event()
    start = at_turn("Zoe")
    monkeypatch.setattr(outlook, "sure_odds", lambda state: release.wait(30) and state.hero and "stale")
    async with seat(start) as me:
        await me.keys("h n")
        assert me.state.hero is None
        release.set()
        assert "stale" not in await me.text()


@pytest.mark.parametrize(
    ("size", "lang"), [((80, 24), "en"), ((80, 24), "hu"), ((120, 40), "hu"), (NARROW, "hu")]
)
async def test_everything_is_on_one_screen(seat, size, lang):
    start = play(game("Shindig"), "episode Shindig; hero Wash; dice 11111166")
    async with seat(start, size, lang) as me:
        await me.keys("h")
        text = await me.text()
        expected = {
            "en": ["2 dice off", "Sure for 1 life", "menu"],
            "hu": ["2 kocka nem jó", "Biztos út", "menü"],
        }
        for wanted in [*(hero.name for hero in start.heroes), "≤ 12", "%", *expected[lang]]:
            assert wanted in text


async def test_set_up_options_reach_the_game_and_a_broken_episode_file_is_reported(seat, home):
    (home / "episodes").mkdir(parents=True)
    (home / "episodes" / "bad.toml").write_text("[")
    (home / "episodes" / "good.toml").write_text(
        'format = 1\n[[episodes]]\nname = "[b]Mine"\nevents = ["[1] 1+"]'
    )
    async with seat() as me:
        await me.keys("g")
        await me.pilot.press(*"pprh+")
        assert "bad.toml" in await me.text()
        await me.pilot.press(*["pagedown"] * 2)
        await me.tap("[b]Mine")
        await me.keys("⏎")
        state = me.state
        assert (state.players, state.reward, state.episode_heal) == (3, False, True)
        assert (len(state.episodes), state.episodes[-1].name) == (6, "[b]Mine")


async def test_set_up_starts_from_the_last_games_players_and_its_buttons_can_be_clicked(seat):
    start_game("epics", game(players=3))
    async with seat() as me:
        await me.keys("g")
        assert "[3]" in await me.text()
        await me.tap("4  5")
        assert "[4]" in await me.text()
