import io
from pathlib import Path

import pytest

from companion.core.errors import InputError
from companion.records.virus.box_check import Doubt, box_offer, doubts, question, settle
from companion.records.virus.card_lists import users_box
from companion.records.virus.missions import find_mission, preview

SAMPLE = Path(__file__).parents[1] / "formats/v2/box.toml"
CROWBAR, RUTH = Doubt("card", "Crowbar", "prepare"), Doubt("deck", "Ruth", "deck")


def test_one_pass_leaves_no_question_mark(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("a\n" * len(doubts())))
    assert "Every ? is settled" in cli("box", "check")
    assert not any(item.unconfirmed for item in (*users_box().cards, *users_box().characters))
    assert all(
        "?" not in cli("new", "virus", "--players", "Ruth", "--mission", code) for code in ("1A", "1B", "2B")
    )


@pytest.mark.long
def test_every_answer_can_be_given_and_shows_as_the_value_afterwards():
    for doubt in doubts():
        for answer in question(doubt).answers[::-1]:
            settle(doubt, answer.typed)
            assert doubt not in doubts()
            if doubt.kind != "deck" and answer.typed not in ("", "none"):
                assert str(question(doubt).assumed) == str(answer.label)


def test_ruth_is_offered_the_fan_programs_three_survivors():
    asked = question(RUTH)
    assert "Both fan programs give Ruth 3 Survivors" in str(asked.remark)
    settle(RUTH, next(answer.typed for answer in asked.answers if "no Raid" in str(answer.label)))
    deck = users_box().character["Ruth"].deck
    assert (deck.count("Survivor"), "Raid" in deck, len(deck)) == (3, False, 9)


def test_a_slip_is_asked_again_and_a_skipped_value_stays_open(cli, monkeypatch):
    before = doubts()
    monkeypatch.setattr("sys.stdin", io.StringIO("2 Run\n\n3\nq\n"))
    assert cli("box", "check", "--json") == [{"left": len(before) - 1}]
    assert "9 cards" in cli.err
    assert (doubts()[0], users_box().card[before[1].subject].effect.amount) == (RUTH, 3)


@pytest.mark.parametrize(
    "doubt", [CROWBAR, Doubt("mission", "1A", "goal 1"), Doubt("mission", "2B", "rules")]
)
@pytest.mark.parametrize("typed", ["soon", "999", "-1"])
def test_a_value_that_cannot_be_settles_nothing(doubt, typed):
    with pytest.raises(InputError):
        settle(doubt, typed)
    assert doubt in doubts()


def test_it_is_offered_once():
    assert [bool(box_offer()) for _ in range(2)] == [True, False]


def test_a_friend_gets_cards_and_missions_and_keeps_their_own(cli, tmp_path, monkeypatch):
    cli("box", "export", status=2)
    settle(CROWBAR, "2"), settle(RUTH), settle(Doubt("mission", "1A", "goal 1"), "6")
    cli("box", "export", file := tmp_path / "box.toml")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "friend"))
    settle(CROWBAR, "3")
    added = {"added": {"characters": ["Ruth"], "missions": ["1A"]}, "replaced": []}
    assert cli("box", "import", file, "--json") == [
        {"corrections": 1, "missions": 1, "kept": ["Crowbar"]} | added
    ]
    assert (users_box().card["Crowbar"].prepare, find_mission("1A").goals[0].count) == (3, 6)
    assert "Feszítővas" in cli("box", "import", file, "--lang", "hu")
    cli("box", "import", file, "--replace")
    assert users_box().card["Crowbar"].prepare == 2
    assert "nothing new" in cli("box", "import", file)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: (
            text.replace("cards.Crowbar", "Card.crowbar").replace("missions", "Missions").encode("cp1250")
        ),
    ],
)
def test_the_first_format_opens_however_it_was_saved(cli, tmp_path, spoil):
    (tmp_path / "box.toml").write_bytes(spoil(SAMPLE.read_text("utf-8")))
    cli("box", "import", tmp_path / "box.toml")
    assert (users_box().card["Crowbar"].prepare, find_mission("1A").name.hu) == (2, "Káosz")
    assert "6 prepared" in str(preview(find_mission("1A")))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("format = 1", "format = 2", "newer"), ("count = 6", "count = 0", "missions[1].goals[1].count"),
     ("Crowbar", "Crowbat", "Crowbar"), ("prepare = 2", "prepare = -2", "prepare")],
)  # fmt: skip
def test_an_unsound_file_imports_nothing(cli, tmp_path, home, old, new, cause):
    (tmp_path / "box.toml").write_text(SAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    cli("box", "import", tmp_path / "box.toml", status=2)
    assert cause in cli.err
    assert not home.exists()
