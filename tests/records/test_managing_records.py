import csv
import shutil
from pathlib import Path

import pytest
import tomli_w

from companion.records.starting import last_result, sequels, start_game
from companion.store.campaign import campaign_path, load_chronicle
from companion.store.rescue import rescue
from companion.table import Table
from tests.records.conftest import attempts

FORMATS = Path(__file__).parents[1] / "formats"
PAIR = "Jennie=Anna,Adam=Béla"


def stories(cli, *options):
    return [(each["number"], attempts(each)) for each in cli("campaign", *options, "--json")]


def names(cli):
    return [result["names"] for result in cli("results", "--json")]


def test_a_player_is_renamed_in_results_saved_games_and_the_open_one(cli, play):
    cli("games", "--delete", play("1A", PAIR))
    play("1B", PAIR)
    ended = [result["ended"] for result in cli("results", "--json")]
    [new] = cli("campaign", "next", "--json")
    with Table(Path(new["file"])) as table:
        assert "in 3 games" in cli("rename", " bela", "Bence")
        assert table.run("Bence save").kind == "legal"
    assert names(cli) == [["Anna", "Bence"]] * 2
    assert [result["ended"] for result in cli("results", "--json")] == ended
    assert stories(cli, "--players", "Anna,Bence") == [(1, {"1A": ["won"], "1B": ["won"]})]
    assert "Bence" in cli("summary")


def test_renaming_joins_a_mistyped_name_to_its_campaign(cli, play):
    play("1A", PAIR), play("1B", "Jennie=Ana,Adam=Béla")
    cli("rename", "Ana", "Anna")
    assert stories(cli) == [(1, {"1A": ["won"], "1B": ["won"]})]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("Anna", "bela", "is taken"), ("Anna", "Adam", "is taken"), ("Zoe", "Cili", "Anna or Béla"),
     ("Anna", " ", "new name"), ("Anna", "x" * 25, "24")],
)  # fmt: skip
def test_an_unfit_name_changes_nothing(cli, play, old, new, cause):
    play("1A", PAIR), play("1A", "Ruth=Anna")
    cli("rename", old, new, status=2)
    assert cause in cli.err
    assert names(cli) == [["Anna", "Béla"], ["Anna"]]


def test_with_a_game_named_only_that_one_is_renamed(cli, play):
    first, _ = play("1A", "Adam"), play("1B", "Adam")
    cli("rename", "Adam", "Cili", "--game", first)
    assert names(cli) == [["Cili"], [""]]


def test_a_removed_result_stays_away_whatever_copy_turns_up(cli, play, tmp_path):
    game = play()
    cli("export", tmp_path / "game.txt")
    [result] = cli("results", "--json")
    cli("results", "remove", result["id"][:2], status=2)
    cli("results", "remove", result["id"][:6].upper())
    cli("import", tmp_path / "game.txt")
    cli("note", "Not really won", "--game", game)
    assert (cli("results", "--json"), cli("stats", "--json")) == ([], [{"rates": []}])
    assert game.exists()


def test_missions_played_without_the_app_move_the_campaign_on(cli):
    cli("results", "add", "1A", "won", status=2)
    cli("results", "add", "1a", "Győzelem", "--players", PAIR, "--date", "2024. 3. 1.", "--note", "At Ida's")
    cli("results", "add", "1B", "lost", "--rounds", "7")
    cli("results", "add", "3c", "won", "--players", "anna,bela", "--date", "2024-01-01")
    [campaign] = cli("campaign", "--json")
    assert (attempts(campaign), campaign["next"]) == ({"1A": ["won"], "1B": ["lost"], "3C": ["won"]}, "1B")
    assert "round 0" not in cli("campaign")
    assert "2024-03-01 ✓ won · 1A Chaos · Anna, Béla · without the app\n        At Ida's" in cli("results")
    for bad in (
        ["9Z", "won"],
        ["1A", "drawn"],
        *(["1A", "won", "--date", day] for day in ("2999-01-01", "1.3.2024")),
    ):
        cli("results", "add", *bad, status=2)


def test_a_group_starts_again_and_goes_back(cli, play):
    play("1A", PAIR)
    assert cli("campaign", "new", "--name", "Hard run", "--json")[0]["next"] == "1A"
    play("1A", PAIR, won=False)
    assert stories(cli) == [(2, {"1A": ["lost"]}), (1, {"1A": ["won"]})]
    assert cli("campaign", "use", "1", "--json")[0]["next"] == "1B"
    play("1B", "Ruth=Béla,Robert=Anna")
    cli("results", "add", "1A", "won", "--campaign", "hard run")
    assert stories(cli) == [(1, {"1A": ["won"], "1B": ["won"]}), (2, {"1A": ["lost", "won"]})]
    cli("campaign", "next", "--campaign", "2")
    cli("do", "Anna wound brain")
    assert stories(cli)[0] == (2, {"1A": ["lost", "won"], "1B": ["lost"]})
    cli("campaign", "use", "3", status=2)


def test_a_game_under_way_stays_in_the_campaign_it_began_in(cli):
    cli("new", "virus", "--players", "Adam")
    cli("campaign", "new"), cli("campaign", "new")
    cli("do", "wound brain")
    assert stories(cli) == [(2, {}), (1, {"1A": ["lost"]})]
    cli("campaign", "delete", "--campaign", "1", status=2)
    cli("campaign", "delete")
    assert stories(cli) == [(1, {"1A": ["lost"]})]


def test_a_swapped_player_carries_the_story_on_and_their_own_stays_apart(cli, play):
    play("1C", "Jennie=Anna,Ruth=Cili", won=False), play("1A", PAIR)
    cli("campaign", "swap", "Béla", "Anna", status=2)
    cli("campaign", "swap", "bela", "Cili")
    [new] = cli("campaign", "next", "--json")
    assert (new["mission"], [(each["name"], each["nickname"]) for each in new["players"]]) == (
        "1B",
        [("Jennie", "Anna"), ("Adam", "Cili")],
    )
    assert [story for _, story in stories(cli)] == [{"1A": ["won"]}, {"1C": ["lost"]}]
    assert names(cli)[1] == ["Anna", "Béla"]
    assert cli("campaign", "join", "Dani", "--json")[0]["players"][2] == {
        "name": "Robert",
        "nickname": "Dani",
    }
    cli("campaign", "join", "Ede", status=2)
    assert len(cli("campaign", "swap", "Anna", "--json")[0]["players"]) == 2


def test_notes_outlast_their_game_and_can_still_be_added(cli, play):
    game = play()
    cli("note", "Close", "one")
    [result] = cli("results", "--json")
    cli("note", "[b]Second", "--result", result["id"])
    assert "Close one\n[b]Second" in cli("summary")
    cli("games", "--delete", game)
    cli("new", "virus", "--players", "Ruth", "--game", game)
    cli("note", "Third", "--result", result["id"])
    assert cli("results", "--json")[0]["notes"] == ["Close one", "[b]Second", "Third"]
    assert cli("note", "--json") == [{"notes": []}]


@pytest.mark.parametrize("first_format", [False, True])
def test_a_copied_folder_never_reaches_into_the_original(
    cli, play, home, tmp_path, monkeypatch, first_format
):
    games = [play("1A", PAIR), play("1B", PAIR)]
    cli("stats")
    if first_format:
        rows = [
            result.model_dump(exclude={"key", "game_id", "casual", "campaign", "notes"})
            | {"id": result.game_id, "stamp": ""}
            for result in load_chronicle().results
        ]
        campaign_path().write_text(tomli_w.dumps({"format": 1, "results": rows}), "utf-8")
    copy = shutil.copytree(home, tmp_path / "copy")
    (copy / "games" / games[0].name).unlink()
    cli("do", "undo", "--game", games[0])
    originals = [game.read_bytes() for game in games]
    monkeypatch.setenv("COMPANION_HOME", str(copy))
    cli("rename", "Anna", "Cili")
    assert [game.read_bytes() for game in games] == originals
    assert stories(cli) == [(1, {"1A": ["won"], "1B": ["won"]})]
    assert str(tmp_path) not in campaign_path().read_text("utf-8")


def test_the_first_format_is_migrated_whole(cli, home):
    home.mkdir()
    shutil.copy(FORMATS / "v1/campaign.toml", campaign_path())
    before = load_chronicle().results
    cli("results", "add", "1A", "won")
    assert campaign_path().read_text("utf-8").startswith("format = 3")
    assert [result for result in load_chronicle().results if not result.by_hand] == before


@pytest.mark.parametrize("damaged", [False, True])
def test_the_second_format_opens_and_is_rescued_with_its_campaigns(cli, home, damaged):
    home.mkdir()
    campaign_path().write_bytes(
        (FORMATS / "v2/campaign.toml").read_bytes() + b"\n[[results]]\nid = '" * damaged
    )
    if damaged:
        rescue(campaign_path()).copy.replace(campaign_path())
    assert stories(cli) == [(2, {"1A": ["won"]}), (1, {"1A": ["lost"]})]
    assert [fact.result for fact in load_chronicle().facts.values() if fact.kind == "removed"] == [
        "e307b00e9198c370"
    ]


def test_hungarian_excel_gets_semicolons_and_a_script_keeps_its_commas(cli, play, tmp_path, monkeypatch):
    play(players="Adam=Kis; Béla")
    monkeypatch.setenv("LANG", "hu_HU.UTF-8")
    cli("stats", "--csv", tmp_path / "games.csv")
    [row] = csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    assert (row["names"], row["outcome"]) == ("Kis; Béla", "won")
    assert cli("stats", "--csv", "-").startswith("game,started")
    assert cli("stats", "--csv", "-", "--lang", "hu").startswith("game;started")


@pytest.mark.parametrize(
    ("won", "offered"), [(True, {"next": "1B", "rematch": "1A"}), (False, {"rematch": "1A"})]
)
def test_what_follows_a_game_keeps_its_players(play, won, offered):
    with Table(play("1A", PAIR, won, ["--harder"])) as table:
        found = sequels(table)
    starts = {sequel.id: sequel.begin() for sequel in found}
    assert {key: start.mission.id for key, start in starts.items()} == offered
    with Table(start_game("virus", starts["rematch"])) as table:
        assert sequels(table) == []
    assert (last_result("virus").names, last_result("virus").difficulty) == (("Anna", "Béla"), "harder")


def test_firefly_epics_is_dealt_again_or_replayed(cli):
    [new] = cli("new", "epics", "--episodes", "Serenity", "--players", "2", "--no-reward", "--json")
    with Table(Path(new["file"])) as table:
        for line in ["episode Serenity", *["hero Zoe", "force solved"] * 8]:
            table.run(line)
        dealt, again = (sequel.begin() for sequel in sequels(table))
    assert (len(dealt.episodes), dealt.players, dealt.reward) == (1, 2, False)
    assert ([episode.name for episode in again.episodes], again.solved) == (["Serenity"], [])
