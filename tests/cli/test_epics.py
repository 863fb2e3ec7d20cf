import json
import random

import pytest

from companion.cli.main import main


@pytest.fixture
def run(capsys):
    """Runs a command with --json, and returns its exit status and last reply."""

    def command(*arguments):
        status = main([*arguments, "--json"])
        return status, json.loads(capsys.readouterr().out.splitlines()[-1])

    return command


def test_a_seeded_deal_is_repeatable(run):
    deals = [run("new", "epics", "--deal", "8", "--seed", seed)[1]["episodes"] for seed in "778"]
    assert deals[0] == deals[1] != deals[2]
    assert len(deals[0]) == 8


def test_options_reach_the_game(run):
    run(
        "new",
        "epics",
        "--players",
        "2",
        "--heroes",
        "zoe,wash",
        "--episodes",
        "serenity, ARIEL",
        "--no-reward",
    )
    _, table = run("show")
    assert [episode["name"] for episode in table["episodes"]] == ["Serenity", "Ariel"]
    assert (table["reward"], table["episode_heal"]) == (False, False)
    assert [run("do", line)[0] for line in ("episode Ariel", "hero Wash", "hero Wosh", "hero Zoe")] == [
        0,
        1,
        2,
        0,
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ("new", "epics", "--deal", "15"),
        ("new", "epics", "--deal", "4", "--players", "0"),
        ("new", "epics", "--episodes", "Nowhere"),
        ("new", "epics", "--episodes", "Safe", "--deal", "2"),
        ("new", "epics", "--episodes", "Safe", "--seed", "2"),
        ("odds", "[13] 20+"),
        ("odds", "[2] 7+", "--kept", "6,6,6"),
        ("odds", "[2] 7+", "--kept", "7"),
        ("simulate", "epics", "--games", "0"),
    ],
)
def test_bad_input(run, arguments):
    status, reply = run(*arguments)
    assert (status, reply["verdict"]) == (2, "error")


def test_odds(run, capsys):
    assert run("odds", "[6] 32+") == (0, {"event": "[6] 32+", "opening_roll": pytest.approx(0.3926505019)})
    assert run("odds", "[3] 18+", "--kept", "6,6")[1]["opening_roll"] == pytest.approx(1 / 6)
    main(["odds", "[6]", "32+", "--lang", "hu"])
    assert "39,3%" in capsys.readouterr().out


def test_a_game_keeps_its_own_copy_of_a_players_episode(run, home):
    file = home / "episodes" / "mine.toml"
    file.parent.mkdir(parents=True)
    file.write_text('format = 1\n[[episodes]]\nname = "[b]Mine"\nevents = ["[2] 7+"]\n')
    run("new", "epics", "--episodes", "[b]Mine")
    file.unlink()
    for line in ("episode [b]mine", "hero Zoe", "dice 3 4", "solved"):
        assert run("do", line)[0] == 0
    assert run("show")[1]["outcome"] == "won"


@pytest.mark.long
def test_following_the_advice_ends_the_game(run):
    dice = random.Random(1)
    _, table = run("new", "epics", "--episodes", "Ariel,Safe")
    while not table["outcome"]:
        faces = " ".join(dice.choices("123456", k=table["to_throw"]))
        line = f"roll {faces}" if faces else run("do", "advise")[1]["line"]
        assert run("do", line)[1]["verdict"] == "legal"
        _, table = run("show")
    assert table["outcome"] == "won"


def test_a_simulation_is_repeatable(run):
    arguments = ("simulate", "epics", "--deal", "2", "--games", "3", "--seed", "5", "--player", "advisor")
    status, summary = run(*arguments)
    assert (status, summary["games"], summary["wins"]) == (0, 3, 3)
    assert summary["win_rate"]["low"] < 0.5
    assert run(*arguments)[1] == summary


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    main(["simulate", "epics", "--deal", "1", "--games", "2", "--player", "greedy"])
    assert "Greedy [###############...............] 1/2" in capsys.readouterr().err


def test_a_seat_cannot_end_another_players_turn(run):
    run("new", "epics", "--players", "2", "--episodes", "Ariel")
    for line in ("episode Ariel", "hero Zoe"):
        run("do", "--seat", "1", line)
    status, reply = run("do", "--seat", "2", "rest")
    assert (status, reply["rules"], run("show")[1]["hero"]) == (1, ["epics.turn"], "Zoe")
    assert run("do", "--seat", "1", "rest")[0] == 0
