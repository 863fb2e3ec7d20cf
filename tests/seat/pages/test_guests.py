"""What a phone may do between games, and what it may not."""

import random

import pytest

from companion.records.results import gather
from companion.records.virus.missions import find_mission, list_missions
from companion.seat.pages.layout import OWNER, Button, Layout, Selector
from companion.seat.pages.page import Page
from companion.seat.pages.virus import editor
from companion.store.missions import mission_files
from tests.seat.pages.browsing import Visitor
from tests.seeds import seeds


def enter_mission(me, code, name="Night Watch"):
    return (
        me.press("new")
        .fill("id", code)
        .fill("name", name)
        .fill("starting wave", "2")
        .fill("saved", "4")
        .press("save")
    )


def test_a_mission_from_the_sheet_is_kept_picked_and_counts_in_the_campaign():
    assert (
        len([each for each in Visitor().press("new").lobby.view.layout.controls() if hasattr(each, "value")])
        == 5
    )
    me = enter_mission(Visitor(), "2c").press("start")
    assert (me.table.state.mission.id, me.table.state.players[0].wave) == ("2C", 2)
    assert "2C Night Watch ✓ won in round 1" in me.win().show("campaign").text


@pytest.mark.parametrize("code", ["1A", "1a", " 3B"])
def test_a_guest_overwrites_no_mission(code):
    enter_mission(Visitor(OWNER), "3B", "Mine")
    before = list_missions()
    me = enter_mission(Visitor(), code)
    assert "already" in me.text
    assert (list_missions(), me.lobby.view.wrong) == (before, me.control("id").id)


def test_a_guest_adds_missions_up_to_a_stated_number(monkeypatch):
    monkeypatch.setattr(editor, "MOST_MISSIONS_FROM_GUESTS", 1)
    me = enter_mission(enter_mission(Visitor(), "3A"), "3B")
    assert "until there are 1" in me.text
    assert len(mission_files()) == 1
    enter_mission(Visitor(OWNER), "3B")
    assert find_mission("3B").wave == 2


def test_a_stopped_game_is_gone_back_to():
    me = Visitor().seat(Ruth="Éva").press("start").play("save")
    me.show("setup").fill("game", "epics").press("start").show("games").press("Éva")
    assert (me.lobby.view, me.table.state.players[0].saved) == (None, 1)


def test_what_is_not_permitted_cannot_be_reached_by_its_id():
    owner = Visitor(OWNER).press("start").show("games")
    guest = Visitor(game=owner.table.path).show("games")
    (delete,) = set(owner.buttons) - set(guest.buttons)
    page = guest.lobby.view.serial
    guest.lobby.press(delete, page)
    for entry in ("box", "backup", "restore", "import", "export"):
        guest.show(entry)
    assert guest.lobby.view.serial == page


@pytest.mark.parametrize("seed", seeds(4, quick=1))
def test_whatever_a_guest_presses_nothing_is_lost_or_corrected(home, seed):
    owner = enter_mission(Visitor(OWNER), "3B").fill("mission", "1B").press("start").win()
    rng, me = random.Random(seed), Visitor(game=owner.table.path, lang=["en", "hu"][seed % 2])
    mission, game, (result,) = mission_files()[0], owner.table.path, gather().results
    text = mission.read_bytes()
    for _ in range(150):
        controls = list(me.lobby.view.layout.controls()) if me.lobby.view else []
        if not controls or rng.random() < 0.15:
            me.show(rng.choice([entry.id for group in me.lobby.entries().values() for entry in group]))
        elif isinstance(control := rng.choice(controls), Button):
            me.press(control.id)
        elif isinstance(control, Selector):
            me.fill(control.id, rng.choice(control.alternatives).value)
        else:
            me.fill(control.id, rng.choice(["", "3B", "2", "[b]x", "../x"]))
        assert me.lobby.view is None or me.text
    assert (mission.read_bytes(), game.exists()) == (text, True)
    assert result.id in [each.id for each in gather().results]
    assert not [*home.glob("*corrections*"), *home.glob("exports")]


def test_slow_work_answers_in_steps_and_only_while_it_is_wanted():
    class Estimating(Page):
        subject = "a"

        def layout(self):
            answer = self.desk.slow(self.subject, lambda: iter([self.subject, self.subject * 2]))
            return Layout(answer or "…", [])

    lobby, titles = Visitor().lobby, []
    lobby.do(lambda desk: desk.open(Estimating(desk)))
    while job := lobby.next_job():
        assert lobby.next_job() is None
        job()
        lobby.desk.pages[-1].subject = "b"
        lobby.refresh()
        titles.append(lobby.view.layout.title)
    assert titles == ["…", "b", "bb", "bb"]


def test_a_half_typed_mission_outlasts_a_game_that_another_phone_starts():
    me = Visitor().press("new").fill("id", "3A")
    me.lobby.arrive(Visitor().press("start").lobby.desk.here, briefing=True)
    assert me.control("id").value == "3A"
