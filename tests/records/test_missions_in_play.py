"""Each thing that the format can say takes effect at the table."""

import pytest

from companion.core.errors import InputError
from companion.records.virus.mission_files import mission_from
from tests.virus.playing import ALL_ZOMBIE_CARDS, Playing, zombie_cards


def game(players="Adam", difficulty="normal", **keys):
    document = {"id": "T", "name": "Test", "goals": {"kind": "saved", "count": 9}, **keys}
    return Playing(players, mission_from(document), difficulty)


def briefing(playing):
    return str(playing.rules.briefing(playing.state))


@pytest.mark.parametrize(
    ("zombies", "players", "difficulty", "deck"),
    [
        ("", "Adam,Ruth", "normal", [1, 1]),
        (6, "Adam", "normal", [1, 1, 1, 1, 1, 2]),
        ([0, 3, 4], "Adam", "normal", []),
        ([0, 3, 4], "Adam,Ruth", "harder", [1, 1, 1, 1]),
    ],
)
def test_starting_wave_and_zombies(zombies, players, difficulty, deck):
    shown = game(players, difficulty, wave=3, starting_zombies=zombies).shown()
    assert (shown["wave"], shown["zombies_in_deck"], shown["draw_pile"]) == (3, deck, 9 + len(deck))


def test_harder_cannot_ask_for_a_fifteenth_zombie_card():
    keys = {"starting_zombies": 13, "setup": {"zombies_in_area": [1]}}
    assert game(**keys).shown()["zombie_pile"] == []
    with pytest.raises(InputError, match="needs 15 zombie cards"):
        game(difficulty="harder", **keys)


def test_changes_to_the_layout():
    playing = game(
        setup={
            "add_to_deck": "Medkit, Dog",
            "remove_from_deck": "2 Run",
            "in_play": "Rifle",
            "prepared": "Survivor",
            "scouted": "Car",
            "no_starting_card": True,
            "zombies_in_area": [4],
        }
    )
    assert "(8 with zombies): Run, 2 Survivor, Safe House, Dog, Raid, Medkit." in briefing(playing)
    assert playing.play_area() == {"Rifle": (False, 0), "Survivor": (True, 0)}
    assert playing.shown()["scouted"] == ["Car"]
    playing.do("retrieve Car; scout 4")
    assert [card["size"] for card in playing.shown()["attacking"]] == [4]
    assert zombie_cards(playing.shown()) == ALL_ZOMBIE_CARDS


def test_a_card_left_in_the_box_is_in_nobodys_deck_or_play_area():
    playing = game(setup={"remove_from_area": "Dog, Machete"}, banned_cards="Raid")
    assert "Draw pile (9 with zombies): 3 Run, 3 Survivor, Safe House, Raid." in briefing(playing)
    assert playing.play_area() == {}
    assert {playing.check(f"play {card}").kind for card in ("Dog", "Machete", "Raid")} == {"illegal"}


@pytest.mark.parametrize(
    ("goals", "short", "enough"),
    [
        ({"kind": "saved", "count": 2}, "save", "save"),
        ({"kind": "prepared", "count": 1, "types": "weapon"}, "prepare Dog", "prepare Machete"),
        ({"kind": "prepared", "count": 1, "cards": "Kutya"}, "prepare Machete", "prepare Dog"),
        ({"kind": "kills", "count": 1}, "draw 1; remove 1", "reshuffle; draw 1; kill 1"),
        ({"kind": "wave", "count": 2}, "", "reshuffle"),
        ({"kind": "rounds", "count": 2}, "", ""),
        ({"kind": "text", "text": "Find the radio"}, "", "goal yes"),
        ([{"kind": "saved", "count": 1}, {"kind": "text", "text": "Radio"}], "goal yes", "save"),
    ],
)
def test_each_goal_wins_when_it_is_met_and_not_before(goals, short, enough):
    playing = game(goals=goals)
    playing.do(f"{short}; round")
    assert playing.state.outcome is None
    playing.do(f"{enough}; round")
    assert playing.state.outcome == "won"


@pytest.mark.parametrize(
    ("failure", "short", "enough"),
    [
        ({"kind": "rounds", "count": 2}, "round", "round"),
        ({"kind": "wave", "count": 3}, "reshuffle; round", "reshuffle"),
        ({"kind": "wounds", "count": 2}, "wound leg", "wound arm"),
        ({"kind": "text", "text": "the Dog is destroyed"}, "round", "fail"),
    ],
)
def test_each_failure_loses_when_it_comes_and_not_before(failure, short, enough):
    playing = game(failures=failure)
    assert "All lose if" in briefing(playing)
    playing.do(short)
    assert playing.state.outcome is None
    playing.do(enough)
    assert playing.state.outcome == "lost"


def test_limits_on_saving():
    playing = game(saving={"most_per_safe_house": 1, "destroys_weapon": True, "free_card": False})
    assert playing.check("save 2").kind == playing.check("reward").kind == "illegal"
    assert [offer.line for offer in playing.do("prepare Machete; save").offers] == ["Adam destroy Machete"]
    assert game().check("save 2").kind == "legal"


def test_each_reminder_comes_at_its_own_moment_in_the_players_language():
    moments = ("setup", "round", "reshuffle", "save")
    playing = game(
        reminders=[{"when": when, "text": {"en": f"<{when}>", "hu": f"«{when}»"}} for when in moments]
    )
    told = [playing.rules.briefing(playing.state), *(playing.do(when).message for when in moments[1:])]
    for moment, message in zip(moments, told, strict=True):
        assert [when for when in moments if f"<{when}>" in str(message)] == [moment]
        assert f"«{moment}»" in message.render("hu")


@pytest.mark.parametrize(
    ("mission", "lines"),
    [
        ("X1", "retrieve Perimeter Trap; prepare Perimeter Trap;" + "round;" * 8),
        ("X2", "save 2; save 2; retrieve Car; prepare Car; round"),
        ("X3", "goal yes; round"),
    ],
)
def test_the_extra_missions_can_be_won(mission, lines):
    playing = Playing("Adam", mission)
    playing.do(lines)
    assert playing.state.outcome == "won"
