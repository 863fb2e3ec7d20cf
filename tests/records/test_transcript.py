import random
import re
from pathlib import Path

import pytest

from companion.core.errors import InputError
from companion.records.results import read_game
from companion.records.summary import summarise
from companion.records.transcript import export_game, import_game
from companion.store.saved_games import games_folder
from companion.table import Table

SAMPLES = Path(__file__).parents[1] / "formats/v1"
VIRUS, EPICS = (SAMPLES / f"exported-{game}.txt" for game in ("virus", "epics"))


@pytest.fixture
def imported(tmp_path):
    def imported(text, encoding="utf-8"):
        (tmp_path / "game.txt").write_bytes(text.encode(encoding))
        return Table(import_game(tmp_path / "game.txt"))

    return imported


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        ("virus --players Adam=Őz,Ruth --mission X2", ["Adam wound leg", "force Adam play Run", "Ruth save"]),
        ("epics --episodes Serenity", ["episode Serenity", "hero Zoe", "roll 6 6 1 2 3 4", "keep 6 6"]),
    ],
)
def test_a_game_comes_back_whole(cli, tmp_path, new, lines):
    original, copy = tmp_path / "original.sqlite", tmp_path / "copy.sqlite"
    cli("new", *new.split(), "--game", original)
    for line in [*lines, "undo", "redo", "undo"]:
        cli("do", line, "--seat", "Anna")
    cli("export", tmp_path / "game.txt")
    cli("import", tmp_path / "game.txt", "--game", copy)
    with Table(original) as first, Table(copy) as second:
        assert second.journal.header == first.journal.header
        assert second.journal.entries() == first.journal.entries()
        assert second.run("redo").data["line"] == lines[-1]
    cli("import", tmp_path / "game.txt", "--game", original, status=2)
    cli("export", tmp_path / "game.txt", status=2)


def test_the_first_format_still_opens_however_it_was_saved(imported):
    with imported(VIRUS.read_text("utf-8").replace("\n", "\r\n"), "utf-16") as table:
        assert (table.state.outcome, table.state.players[0].saved) == ("lost", 2)
        assert table.state.mission.name.hu == "Hosszú éjszaka"
    with imported(EPICS.read_text("utf-8")) as table:
        assert table.run("redo").data["line"] == "solved"


def test_no_move_is_judged_again(imported):
    with imported(VIRUS.read_text("utf-8").replace("Adam wound leg", "a verb of another version")) as table:
        assert table.state.players[1].wounds[0] == "leg"


def test_no_escape_or_unknown_rule_gets_in(imported):
    text = VIRUS.read_text("utf-8").replace('"Éva"', r'"\u001b[2J"').replace("Éva", "\x1b[2J")
    with imported(text.replace("virus.wounds", "virus.nothing")) as table:
        assert table.state.players[0].nickname == "\ufffd[2J"
        again = export_game(table, "en")
    assert "\x1b" not in again and "u001b" not in again and "virus.nothing" not in again


@pytest.mark.parametrize(
    ("sample", "sound", "unsound", "told"),
    [
        (VIRUS, "companion game", "a letter", "not an exported game"),
        (VIRUS, "format 1", "format 99", "newer companion"),
        (VIRUS, "end: 7", "", "cut off"),
        (VIRUS, "end: 7", "end: 8", "line"),
        (VIRUS, "game: virus", "game: ../virus", "line 5"),
        (VIRUS, '"name": "Adam"', '"name": "Nobody"', "line 5"),
        (VIRUS, '"Chainsaw"', '"Bazooka"', "line 5"),
        (VIRUS, '"saved"], 0, 2', '"saved"], 0, "2"', "line 20"),
        (VIRUS, '"saved"], 0, 2', '"saved"], 1, 2', "line 20"),
        (VIRUS, '"zombies_in_area": [2, 2]', '"zombies_in_area": [4, 4, 4]', "line 5"),
        (VIRUS, "4 undo", "4 redo", "line 25"),
        (EPICS, '"hero"], null, "Zoe"', '"hero"], null, "Nobody"', "line 15"),
        (EPICS, "[6] 32+", "[6] nonsense", "line 5"),
    ],
)
def test_an_unsound_file_imports_nothing(imported, sample, sound, unsound, told):
    with pytest.raises(InputError, match=f"game.txt.*{told}"):
        imported(sample.read_text("utf-8").replace(sound, unsound))
    assert not games_folder().exists()


@pytest.mark.parametrize(("sample", "line"), [(VIRUS, "round"), (EPICS, "rest")])
@pytest.mark.long
def test_any_changed_value_is_refused_or_can_be_played_on(imported, sample, line):
    text, chance, opened = sample.read_text("utf-8"), random.Random(1), 0
    values = list(re.finditer(r'"[^"\n]*"|\d+|null|true|false|\[\]', text))
    for value in chance.sample(values, 150):
        other = chance.choice(["0", "-1", "7", "1e999", "null", "true", "[]", "{}", '"x"', '["x"]', "[9]"])
        try:
            table = imported(text[: value.start()] + other + text[value.end() :])
        except InputError:
            continue
        with table:
            opened += 1
            summarise(table), read_game(table.path)
            for each in ("show", "undo", line, "undo", "undo"):
                table.run(each).message.in_all_languages()
    assert 0 < opened < 150


@pytest.mark.parametrize("new", ["virus --players Adam,Ruth --mission 2B", "epics --deal 3 --seed 1"])
def test_every_state_that_play_reaches_is_accepted(cli, imported, tmp_path, new):
    chance = random.Random(2)
    cli("new", *new.split(), "--game", tmp_path / "played.sqlite")
    with Table(tmp_path / "played.sqlite") as table:
        for _ in range(150):
            line = _random_line(table, chance)
            table.run(
                "undo" if table.state.outcome else chance.choice([line] * 8 + ["undo", f"force {line}"])
            )
        assert table.seq > 40
        with imported(export_game(table, "hu")) as copy:
            assert copy.journal.entries() == table.journal.entries()


def _random_line(table, chance):
    if table.game.id == "epics":
        if table.state.hero and table.state.to_throw:
            return "roll " + " ".join(chance.choices("123456", k=table.state.to_throw))
        return chance.choice(table.game.completions(table.state, "", "en") or ["undo"])
    moves = (
        "draw 1,draw 1 2,kill 1,discard 1,attack leg,heal leg,reshuffle,scout 2,return 1,save,hand Run Dog"
    )
    cards = [f"{verb} {card}" for verb in ("prepare", "use", "destroy") for card in ("Cure", "Pistol")]
    return chance.choice(
        ["round", f"{chance.choice(['Adam', 'Ruth'])} {chance.choice(moves.split(',') + cards)}"]
    )


@pytest.mark.parametrize(
    "lines", [["force save 1001"], ["force save 9999"] * 11, ["set round 9999", "round"]]
)
def test_whatever_can_be_played_imports(imported, new_virus_game, lines):
    with Table(new_virus_game("Adam", "2A", lines)) as table, imported(export_game(table, "en")) as copy:
        assert copy.state == table.state


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp852", "cp1250", "cp1252", "ascii"])
@pytest.mark.parametrize("released", [True, False])
def test_text_mangled_by_a_code_page_is_refused(imported, new_virus_game, code_page, released):
    with Table(new_virus_game("Adam=Őz", lines=["save"])) as table:
        text = VIRUS.read_text("utf-8") if released else export_game(table, "en")
    for mangled in (text.encode().decode(code_page, "replace"), text.encode("ascii", "replace").decode()):
        with pytest.raises(InputError, match="lost its accented letters"):
            imported(mangled, "utf-16")


def test_a_code_page_that_has_every_letter_does_no_harm(imported, new_virus_game):
    with Table(new_virus_game("Adam=Őz", lines=["save"])) as table:
        text = export_game(table, "hu")
    with imported(text, "cp1250") as copy:
        assert copy.state.players[0].nickname == "Őz"
    with pytest.raises(InputError, match="lost its accented letters"):
        imported(text.replace("Ő", "O").replace("ő", "o"), "cp1250")


def test_a_strike_that_does_not_add_up_is_refused(imported, new_virus_game):
    with Table(new_virus_game("Adam", lines=["save", "save 2", "strike 1"])) as table:
        text = export_game(table, "en")
    assert '"saved"], 0, 2' in text
    with pytest.raises(InputError, match="line"):
        imported(text.replace('"saved"], 0, 2', '"saved"], 0, 7'))
