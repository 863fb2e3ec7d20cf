import csv
import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.records.results import gather
from companion.records.statistics import inert
from companion.records.virus.mission_files import mission_from
from companion.records.virus.missions import save_mission
from companion.store.campaign import campaign_path, load_chronicle
from companion.store.rescue import rescue
from companion.table import Table
from tests.records.conftest import attempts

SAMPLE = Path(__file__).parents[1] / "formats/v1/campaign.toml"


def test_each_group_has_its_own_story_whatever_the_seats(cli, play):
    play("1A", "Jennie=Anna,Adam=Béla", won=False)
    play("1A", "Ruth=bela,Robert=Anna", options=["--harder"])
    play("X2", "Adam", won=False)
    solo, pair = cli("campaign", "--json")
    assert (attempts(solo), solo["next"]) == ({"X2": ["lost"]}, "1A")
    assert (attempts(pair), pair["next"], pair["not_entered"]) == ({"1A": ["lost", "won"]}, "1B", 11)
    [new] = cli("campaign", "next", "--players", "Adam=Anna,Ruth=Béla", "--json")
    assert (new["mission"], new["difficulty"]) == ("1B", "harder")
    assert [(each["name"], each["nickname"]) for each in new["players"]] == [
        ("Ruth", "bela"),
        ("Robert", "Anna"),
    ]
    cli("campaign", "--players", "Robert", status=2)


def test_the_campaign_guesses_no_mission_and_skips_none(cli, play):
    def enter(code):
        save_mission(mission_from({"id": code, "name": "Ours", "goals": {"kind": "saved", "count": 1}}))

    for mission in ("1A", "1B", "1C", "2A", "2B"):
        play(mission)
    assert "only the name is known" in cli("campaign")
    enter("4D")
    cli("campaign", "next", status=2)
    assert "add it from your sheet" in cli.err
    enter("3A")
    assert cli("campaign", "--json")[0]["next"] == "3A"


def test_an_undo_takes_a_win_back_even_if_an_older_copy_has_it(cli, play):
    game = play()
    shutil.copy(game, game.with_stem("copy"))
    assert attempts(cli("campaign", "--json")[0]) == {"1B": ["won"]}
    cli("do", "undo", "--game", game)
    assert attempts(cli("campaign", "--json")[0]) == {}
    cli("do", "redo", "--game", game)
    assert attempts(cli("campaign", "--json")[0]) == {"1B": ["won"]}


def test_the_story_outlasts_the_games_file(cli, play):
    game = play()
    cli("stats")
    cli("games", "--delete", game)
    assert attempts(cli("campaign", "--json")[0]) == {"1B": ["won"]}


@pytest.mark.parametrize(
    "content",
    ["format = 4\n", "format = 3\n", "format = 2\n", "format = 1\n[[resu", "format = 1\nresults = [1]", ""],
)
def test_a_bad_campaign_file_is_told_of_and_left_as_it_is(cli, play, content):
    play()
    campaign_path().write_text(content)
    assert attempts(cli("campaign", "--json")[0]) == {"1B": ["won"]}
    assert "campaign.toml" in cli.err
    assert campaign_path().read_text() == content


@pytest.mark.parametrize("cut", [False, True])
def test_a_rescued_copy_can_take_the_files_place(play, cut):
    play("1A"), play("1B")
    gather()
    text = campaign_path().read_text("utf-8")
    campaign_path().write_text(
        text[: text.rindex('"won"') + 6] if cut else text.replace('"won"', '"wo', 1), "utf-8"
    )
    rescue(campaign_path()).copy.replace(campaign_path())
    won = [result.mission for result in load_chronicle().results if result.outcome == "won"]
    assert won == ["1A" if cut else "1B"]


WRITER = """
import sys
from companion.records.result_edits import note_on
from companion.store.campaign import change_chronicle, load_chronicle
first = load_chronicle().results[0]
print(flush=True), input()
for n in range(15):
    change_chronicle(lambda chronicle: chronicle.add(note_on(first.key, f"{sys.argv[1]}{n}")))
"""


def test_two_processes_keep_each_others_results(play):
    play()
    gather()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert len(load_chronicle().results[0].notes) == 30


def test_the_first_format_still_opens(cli, home):
    home.mkdir()
    shutil.copy(SAMPLE, campaign_path())
    [campaign] = cli("campaign", "--json")
    assert (attempts(campaign), campaign["players"][0]["nickname"]) == ({"DEMO": ["lost"]}, "Éva")


def test_win_rates_cover_both_games_and_leave_out_unfinished_ones(cli, play):
    play("1B", "Adam,Ruth"), play("1B", "Adam", won=False), play("1A", "Ruth")
    cli("new", "virus", "--players", "Adam")
    [new] = cli("new", "epics", "--episodes", "Serenity", "--players", "2", "--heroes", "Zoe", "--json")
    with Table(Path(new["file"])) as table:
        for line in ["episode Serenity", *["hero Zoe", "force solved"] * 8]:
            table.run(line)
        assert table.state.outcome == "won"
    rates = cli("stats", "--json")[0]["rates"]
    assert {(rate["game"], rate["key"]): (rate["won"], rate["played"]) for rate in rates} == {
        ("virus", "virus"): (2, 3),
        ("virus", "1A"): (1, 1),
        ("virus", "1B"): (1, 2),
        ("virus", "Adam"): (1, 2),
        ("virus", "Ruth"): (2, 2),
        ("virus", "1"): (1, 2),
        ("virus", "2"): (1, 1),
        **{("epics", key): (1, 1) for key in ("epics", "1", "Serenity", "Zoe", "2")},
    }
    assert "67%" in cli("stats")
    assert len(cli("summary", "--json")[0]["series"][""]["life"]) == len(new["episodes"][0]["events"]) + 1


def test_no_name_becomes_a_formula(cli, play, tmp_path):
    play(players="Adam==1+1;@SUM(A1)")
    cli("stats", "--csv", tmp_path / "games.csv")
    text = (tmp_path / "games.csv").read_text("utf-8-sig")
    assert [row["names"] for row in csv.DictReader(io.StringIO(text))] == ["'=1+1;'@SUM(A1)"]
    assert [inert(cell) for cell in ("-2", " +x", 'a,"=b', "Anna-Mari")] == [
        "'-2",
        "' +x",
        "a,'\"=b",
        "Anna-Mari",
    ]
