"""The commands that scripts rely on."""

import argparse
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from companion import __version__
from companion.cli.main import build_parser, main
from companion.store.campaign import load_chronicle
from tests.running import COMMAND, Stream, replies, run


@pytest.fixture
def companion(capsys, monkeypatch):
    """Runs a command with --json, and returns its exit status and its replies."""

    def call(*arguments, stdin=b"", encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding))
        status = main([*map(str, arguments), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return call


@pytest.fixture
def started(companion):
    assert companion("new", "virus", "--players", "Jennie,Adam", "--mission", "1a")[0] == 0
    return companion


def test_show(started):
    started("do", "-", stdin=b"Adam wound leg\nAdam draw 1\n")
    _, (shown,) = started("show")
    assert (shown["game"], shown["round"], shown["outcome"]) == ("virus", 1, None)
    assert (
        shown["players"][1].items()
        >= {
            "name": "Adam",
            "wounds": ["leg"],
            "saved": 0,
            "wave": 1,
            "zombie_pile": [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4],
            "zombies_in_deck": [1],
            "attacking": [{"size": 1, "killed": 0, "discarded": 0}],
            "play_area": [{"card": "Machete", "prepared": False, "ammo": 0}],
        }.items()
    )
    assert started("do", "show")[1] == started("show", "--lang", "hu")[1] == [shown]


@pytest.mark.parametrize(
    ("line", "status", "verdict"),
    [
        ("Adam save", 0, "legal"),
        ("Adam reshuffle", 0, "depends"),
        ("Adam draw 4", 1, "illegal"),
        ("Adam", 2, "error"),
    ],
)
def test_exit_status_and_what_is_recorded(started, line, status, verdict):
    before = started("show")
    assert started("check", line) == (checked := started("do", f"check {line}"))
    assert started("show") == before
    assert started("do", line) == checked
    assert (checked[0], checked[1][0]["verdict"]) == (status, verdict)
    assert (started("show") != before) == (status == 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_standard_input_as_people_save_it(started, encoding):
    status, answers = started(
        "do", "-", stdin="  ÁDÁM  sebesülés láb \r\n\r\nAdam fut\r\nAdam save".encode(encoding)
    )
    assert (status, [answer["verdict"] for answer in answers]) == (1, ["legal", "illegal", "legal"])


@pytest.mark.parametrize("sent_as", ["cp852", "utf-8"])
def test_standard_input_in_the_code_page_of_a_windows_console(started, sent_as):
    _, [answer] = started(
        "do", "-", stdin="note Árvíztűrő tükörfúrógép\r\n".encode(sent_as), encoding="cp852"
    )
    assert answer["message"] == "Note: Árvíztűrő tükörfúrógép"


def test_help_is_translated_in_colour_too(monkeypatch):
    coloured = "\x1b[1;34musage: \x1b[0mcompanion\n\n\x1b[1;34moptions:\x1b[0m\n"
    monkeypatch.setattr(argparse.ArgumentParser, "format_help", lambda _: coloured)
    text = build_parser("hu").format_help()
    assert text.startswith("\x1b[1;34mhasználat: ") and "options" not in text


def test_an_overlong_line_is_refused_and_the_run_goes_on(started):
    status, answers = started("do", "-", stdin=b"Adam save" + b" " * 100_000 + b"3\nAdam save\n")
    assert (status, [answer["verdict"] for answer in answers]) == (2, ["error", "legal"])
    assert "500 characters" in answers[0]["message"]


def test_each_reply_comes_at_once_and_is_on_disk(new_virus_game):
    path = new_virus_game("Adam")
    with Stream(path) as stream:
        assert stream.say("save")["verdict"] == "legal"
        assert replies(run("show", "--json", "--game", path))[0]["players"][0]["saved"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "virus", "--players", "Bob"], "no character 'Bob'"),
        (["new", "virus", "--players", "Adam,Ruth,Robert,Jennie"], "not 4"),
        (["new", "virus", "--players", "Adam", "--mission", "9Z"], "9Z"),
        (["new", "virus", "--players", "Adam", "--easier", "--harder"], "not allowed with"),
        (
            ["new", "virus", "--players", "Adam", "--mission", "free", "--wave", "x"],
            "'x' is not a whole number",
        ),
        (["new"], "required"),
        (["show"], "no game yet"),
        (["show", "--game", "nowhere"], "no such file"),
        (["--game", "."], "is a folder"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(companion, home, arguments, cause):
    status, (reply,) = companion(*arguments)
    assert (status, reply["verdict"]) == (2, "error")
    assert cause in reply["message"]
    assert "\n" not in reply["message"]
    assert not home.exists()


def test_new_never_overwrites(companion, tmp_path):
    (path := tmp_path / "mine").write_text("precious")
    assert companion("new", "virus", "--players", "Adam", "--game", path)[0] == 2
    assert path.read_text() == "precious"


def test_the_default_game_is_the_last_one_used(started, tmp_path):
    first = started("games")[1][0]["file"]
    started("new", "virus", "--players", "Ruth", "--game", tmp_path / "a #1?.db")
    assert started("show")[1][0]["players"][0]["name"] == "Ruth"
    started("do", "Adam save", "--game", first)
    assert started("show")[1][0]["players"][1]["saved"] == 1


def test_games_are_listed_and_deleted(started, tmp_path):
    _, (listed,) = started("games")
    assert "1A Chaos · Jennie, Adam" in listed["title"]
    (other := tmp_path / "notes.txt").write_text("keep")
    assert started("games", "--delete", other)[0] == 2
    assert started("games", "--delete", listed["file"])[0] == 0
    assert started("games") == (0, [])
    assert other.exists()


def test_a_result_outlasts_a_game_played_and_removed_by_hand(companion, tmp_path):
    companion("new", "virus", "--players", "Adam", "--game", tmp_path / "game")
    companion("do", "wound brain")
    (tmp_path / "game").unlink()
    assert [result.outcome for result in load_chronicle().results] == ["lost"]


def test_log_marks_house_rules(started):
    started("do", "-", stdin=b"force Adam draw 4\nundo\n")
    assert [(entry["kind"], entry["forced"]) for entry in started("log")[1]] == [
        ("move", True),
        ("undo", True),
    ]


def test_ask_needs_no_game(companion):
    status, answers = companion(
        "ask", "-", stdin="wepon limit\nlehet két járművem?\nbest pizza in town\n".encode()
    )
    assert status == 0
    found = [[match["rule"] for match in answer["matches"]][:1] for answer in answers]
    assert found == [["virus.weapon-limit"], ["virus.vehicle-limit"], []]


@pytest.mark.parametrize("question", ["can Adam play Run?", "futhat Ádám?"])
def test_a_question_about_a_move_gets_the_referees_verdict(started, question):
    started("do", "Adam wound leg")
    status, (answer,) = started("ask", question)
    assert (status, answer["verdict"], answer["matches"][0]["rule"]) == (0, "illegal", "virus.leg")
    assert "verdict" not in started("ask", "can I run with a hurt leg?")[1][0]


def test_language_follows_the_option_then_the_locale(started, monkeypatch):
    monkeypatch.setenv("LANG", "hu_HU.UTF-8")
    assert "megment" in started("check", "Adam save")[1][0]["message"]
    assert "saves" in started("check", "Adam save", "--lang", "EN")[1][0]["message"]


def test_bad_input_is_explained_in_hungarian(companion):
    assert "hiányzik: --players" in companion("new", "virus", "--lang", "hu")[1][0]["message"]
    assert "nincs ilyen fájl" in companion("show", "--game", "nowhere", "--lang", "hu")[1][0]["message"]


def test_names_stay_text():
    shown = run("new", "virus", "--players", "Adam=\x1b[31m[bold]x[/],Ruth=../x {who} 🧟").stdout.decode()
    assert "\x1b" not in shown
    assert "[31m[bold]x[/] (Adam)" in shown
    assert "../x {who} 🧟 saves 1" in run("do", "../x {who} 🧟 save").stdout.decode()


def test_help_and_version():
    assert run("--version").stdout.decode().strip() == f"companion {__version__}"
    assert "szabály keresése" in run("--help", "--lang", "hu").stdout.decode()


def test_commands_do_not_load_the_dashboard(new_virus_game):
    loaded = run(
        "check", "Adam save", "--game", new_virus_game(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert b"pydantic" in loaded.stderr
    assert b"textual" not in loaded.stderr
    assert b"numpy" not in loaded.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_script_with_cr_line_ends(started, encoding):
    status, answers = started("do", "-", stdin="Adam save\rAdam save\r\rkör\r".encode(encoding))
    assert (status, len(answers), started("show")[1][0]["round"]) == (0, 3, 2)


def test_a_question_may_be_a_long_post(started):
    post = ("We played last night and argued about it for a while.\n" * 40)[
        :1950
    ] + "\nWhat is the weapon limit?"
    on_one_line = post.replace("\n", " ").encode()
    for arguments, stdin in (
        (["ask", post], b""),
        (["do", f"ask\n{post}"], b""),
        (["ask", "-"], on_one_line),
    ):
        status, (answer,) = started(*arguments, stdin=stdin)
        assert (status, "matches" in answer) == (0, True)
    for arguments in (["ask", post * 2], ["do", f"ask {post * 2}"]):
        status, (answer,) = started(*arguments)
        assert status == 2
        assert re.search("2,?000", answer["message"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["export"], ["show"], ["show", "--json"], ["--help"]])
def test_output_that_cannot_be_written(new_virus_game, arguments):
    command = [*COMMAND, *arguments, "--game", new_virus_game()]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment)
    assert (done.returncode, done.stderr) == (2, b"The output could not be written: the disk is full.\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs preexec_fn")
@pytest.mark.parametrize(("arguments", "closed"), [(["show"], 1), (["do", "-"], 0), (["do", "Adam save"], 2)])
def test_a_closed_stream_is_an_empty_one(new_virus_game, arguments, closed):
    command = [*COMMAND, *arguments, "--game", new_virus_game()]
    done = subprocess.run(command, capture_output=True, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr) == (0, b"")


def test_argparse_speaks_hungarian_only_for_this_program(companion):
    (reply,) = companion("ask", "x", "--about", "chess", "--lang", "hu")[1]
    assert "--about: 'chess' nem választható" in reply["message"]
    assert build_parser("hu").format_help().startswith("használat: ")
    assert argparse.ArgumentParser().format_help().startswith("usage: ")


def test_a_line_that_only_asks_is_printed_without_a_verdict(new_virus_game):
    path = new_virus_game("Adam", lines=["wound leg", "add 2", "add 3", "draw 2 3", "hand Run, Run, Dog"])
    lines = run("do", "-", "--game", path, stdin=b"survive\ncheck save\nundo\n").stdout.decode().splitlines()
    assert [line.startswith(("Legal", "Depends")) for line in lines] == [False, True, True]
    assert lines[0].startswith("No")
