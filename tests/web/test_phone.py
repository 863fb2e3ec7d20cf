"""What a phone does with its messages, with no server and no browser."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import companion.web
from companion import games
from companion.cli.main import main
from companion.core.text import Catalog
from companion.seat.options import Question
from companion.seat.pages import summary
from companion.store.campaign import load_chronicle
from companion.store.saved_games import remember_game, table_game
from companion.table import Table
from companion.web.room import Room
from tests.third_game.tally.game import State
from tests.web.pages import DirectPage
from tests.web.serving import lines


def serve(game, follow=False):
    """Gives the way to open a page at the game."""
    room = Room(game, lambda: None, follow=follow)
    return lambda seat="", **hello: DirectPage(room, seat=seat, **hello)


@pytest.fixture
def sit(game):
    return serve(game)


def test_a_phone_needs_neither_the_network_nor_an_event_loop():
    code = "import sys, companion.web.screen, companion.web.pages; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"aiohttp", "asyncio", "ifaddr"}


def test_two_taps_on_one_view_are_one_move(sit, game):
    adam = sit("Adam")
    for tap in [adam.message("act", "save"), adam.message("act", "save")]:
        adam.deliver(tap)
    assert "counted as one" in adam.reply["remark"]
    assert lines(game) == ["Adam save"]


@pytest.mark.parametrize("message", [{"do": "act", "id": "save"}, {"do": "enter", "text": "save"}])
@pytest.mark.parametrize("arrived", [False, True])
def test_a_move_that_waited_through_a_crash_lands_once(sit, game, message, arrived):
    adam = sit("Adam")
    tap = adam.message(**message)
    if arrived:
        adam.deliver(tap)
    for _ in range(2):
        assert not adam.reopened(Room(game, lambda: None, follow=False)).deliver(tap).reply["dropped"]
    assert len(lines(game)) == 1


def test_a_tap_from_before_a_restart_is_dropped_in_words_if_play_has_gone_on(sit, game):
    tap = sit("Adam").message("act", "round")
    Table(game).run("round")
    after = serve(game)("Adam").deliver(tap)
    assert after.reply["dropped"]
    assert after.reply["remark"]
    assert lines(game) == ["round"]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_typed_move_never_lands_in_the_next_game(game, restarted):
    adam = serve(game, follow=True)("Adam")
    tap = adam.message("enter", text="wound leg")
    assert main(["new", "virus", "--players", "Jennie,Adam"]) == 0
    adam = adam.reopened(Room(None, lambda: None, follow=True)) if restarted else adam.look()
    assert adam.deliver(tap).reply["remark"] == "Another game has begun since."
    assert lines(game) == lines(table_game()) == []


def test_a_typed_move_never_lands_at_another_seat(sit, game):
    page = sit("Adam")
    tap = page.message("enter", text="wound leg")
    assert page.send("sit", "Jennie").deliver(tap).reply["dropped"]
    assert lines(game) == []


def test_a_tap_that_meets_a_fault_is_not_tried_for_ever(sit, monkeypatch):
    page = sit("Adam")
    tap = page.message("act", "leg")
    monkeypatch.setattr(page.phone.seat, "act", None)
    with pytest.raises(TypeError):
        page.deliver(tap)
    assert "fault" in page.deliver(tap).reply["remark"]


def test_a_game_that_is_deleted_under_the_phones_is_said_to_be_gone(sit, game):
    adam = sit("Adam")
    game.unlink()
    assert "no such file" in str([adam.send("act", "leg").reply, adam.parts["now"]])
    assert "cannot be read" in sit("Jennie").parts["now"]


def test_brackets_in_a_name_are_not_drawn_as_a_card(new_game):
    page = serve(new_game("virus", "--players", "Jennie=Ann [3],Adam", "--mission", "1C"))("Jennie")
    named = ""
    for action in ("reshuffle", "draw", "answer:1", "answer:cancel", "hand", "answer:cancel", "log"):
        named += "".join(page.send("act", action).parts.values())
    assert "Ann [3]" in named
    assert "Ann <span" not in named


def test_what_was_never_offered_does_nothing(sit, game):
    page = sit("Adam")
    for do in (
        "act",
        "sit",
        "also",
        "select",
        "board",
        "rule",
        "sequel",
        "why",
        "page",
        "press",
        "fill",
        "columns",
        "none",
    ):
        page.send(do, "no such thing")
    assert (page.seats, lines(game)) == (["Adam"], [])


def test_an_open_summary_is_not_made_again_at_each_move(sit, monkeypatch):
    adam, jennie = sit("Adam").send("page", "summary"), sit("Jennie")
    monkeypatch.setattr(summary, "summarise", None)
    jennie.send("act", "save")
    assert 'class="columns"' in adam.look()


def test_a_damaged_last_game_is_named_above_the_set_up(game):
    game.write_bytes(game.read_bytes()[:200])
    page = serve(None, follow=True)()
    assert "damaged" in page.parts["now"]
    assert ':start"' in page


def test_a_neighbours_moves_do_not_spoil_a_tap_that_is_on_its_way(sit, game):
    adam, jennie = sit("Adam"), sit("Jennie")
    seen = adam.last["seen"]["Adam"]
    for _ in range(10):
        jennie.send("act", "save")
    adam.send("act", "leg", seen=seen)
    assert lines(game)[-1] == "Adam wound leg"


def test_names_and_questions_stay_text(new_game):
    goal = "<img src=x>{{ 7*7 }}"
    options = ("--players", 'Jennie=<i>"Ann,Adam', "--mission", "free", "--goal", goal)
    page = (serve(new_game("virus", *options)))("Adam")
    for do, about in [
        ("board", "Jennie"),
        ("page", "briefing"),
        ("page", "summary"),
        ("page", "setup"),
        ("page", "games"),
        ("seats", ""),
    ]:
        page.send(do, about)
        assert "&lt;i&gt;&#34;Ann" in page.parts["sheet"]
        assert '<i>"' not in page
    assert "&lt;img src=x&gt;{{ 7*7 }}" in page
    page.send("ask")
    page.send("question", text='"><img src=x>')
    assert "<img" not in page


def test_a_phone_names_no_path_and_changes_no_other_file(sit, game, home, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    own_mission = Path(__file__).parents[1] / "formats" / "v1" / "mission.toml"
    page = sit("Adam")
    page.send("page", "setup")
    before = files()
    for do, about in [("lang", "hu"), ("theme", "companion-light"), ("page", "../virus"), ("rule", "../x")]:
        page.send(do, about)
    page.send("page", "setup")
    page.on_page("fill", "mission", str(own_mission))
    assert re.search(r':mission" value="(\w+)" checked', page.parts["sheet"])[1] == "1A"
    for line in ("confirm Crowbar", "correct Crowbar prepare 2", "force confirm Crowbar"):
        page.send("enter", text=line)
    assert files() == before


def test_phones_follow_the_laptop_unless_the_game_was_named(game):
    following = (serve(game, follow=True))("Adam")
    staying = (serve(game))("Adam")
    assert main(["new", "virus", "--players", "Jennie,Adam", "--mission", "1C"]) == 0
    assert "1C" in following.look()
    assert following.seats == ["Adam"]
    staying.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]


def test_phones_stay_when_a_command_only_looks_at_another_game(new_virus_game):
    old, game = new_virus_game("Ruth", "1B"), new_virus_game("Adam", "1A")
    adam = (serve(game, follow=True))("Adam")
    assert main(["summary", "--game", str(old)]) == 0
    adam.look()
    adam.send("act", "leg")
    assert lines(game) == ["Adam wound leg"]
    remember_game(old, at_table=True)
    assert "Crowd of Dead" in adam.look()


@pytest.mark.parametrize("at_once", [False, True])
def test_phones_leave_a_deleted_game_and_follow_a_new_one_of_its_name(game, at_once):
    adam = (serve(game, follow=True))("Adam")
    game.unlink()
    if not at_once:
        assert ':start"' in adam.look()
    assert main(["new", "virus", "--players", "Adam", "--mission", "1B", "--game", str(game)]) == 0
    assert 'data-id="save"' in adam.look()
    assert "Crowd of Dead" in adam.parts["top"]


def test_a_result_reaches_the_records_and_leaves_them_when_it_is_undone(sit):
    adam = sit("Adam")
    adam.send("act", "brain")
    assert 'class="notice lost"' in adam
    assert "✓" not in adam.parts["now"]
    assert 'data-id="rematch"' in adam.look()
    assert [result.outcome for result in load_chronicle().results] == ["lost"]
    adam.send("act", "undo")
    assert [result.outcome for result in load_chronicle().results] == ["unfinished"]


def test_two_phones_that_ask_for_a_rematch_start_one(sit, home):
    pages = [sit("Adam"), sit("Jennie")]
    pages[0].send("act", "brain")
    taps = [page.look().message("sequel", "rematch") for page in pages]
    for page, tap in zip(pages, taps, strict=True):
        assert page.deliver(tap).last["entries"] == 0
    assert len(list((home / "games").glob("*.sqlite"))) == 1


@pytest.mark.parametrize("follow", [False, True])
def test_any_phone_takes_back_a_start_and_all_return_to_their_seats(game, home, follow):
    sit = serve(game, follow)
    adam, jennie = sit("Adam").send("act", "brain"), sit("Jennie")
    adam.send("sequel", "rematch")
    assert 'data-do="take-back"' in jennie.look().send("back")
    jennie.send("take-back")
    assert [(page.look().last["entries"], page.seats) for page in (adam, jennie)] == [
        (1, ["Adam"]),
        (1, ["Jennie"]),
    ]
    assert not list((home / "games").glob("*.sqlite"))


def test_a_tap_on_a_page_from_before_a_restart_is_dropped(home):
    late = (page := serve(None, follow=True)()).message("press", f"{page.phone.lobby.view.serial}:start")
    assert serve(None, follow=True)().deliver(late).reply["dropped"]
    assert not (home / "games").exists()


def test_a_set_up_that_cannot_start_says_why(home):
    page = (serve(None, follow=True))()
    for character in ("Adam", "Robert", "Ruth"):
        page.on_page("fill", f"plays-{character}", "yes")
    assert "1 to 3 players, not 4" in page.on_page("press", "start")
    assert not (home / "games").exists()


def test_a_move_sends_a_neighbour_only_the_lines_that_changed(sit):
    adam, jennie = sit("Adam"), sit("Jennie")
    for saved in (1, 2):
        jennie.send("act", "save")
        assert adam.look().last["entries"] == saved
    assert set(adam.last["parts"]) == {"others", "log"}


def test_a_long_way_to_survive_has_a_line_for_each_step_and_is_no_move_in_the_log(new_game):
    game = new_game("virus", "--players", "Jennie,Adam,Ruth", "--mission", "1C")
    with Table(game) as table:
        draws = ("Adam draw 1 1", "Ruth draw 1 1 1", "Jennie draw 1")
        for line in (*draws, "Adam hand Run, Survivor, Dog", "Ruth hand Shotgun, Raid"):
            assert table.run(line).kind.allowed
    adam = (serve(game))("Adam")
    for action in ("survive", "answer:hint", "answer:steps"):
        assert f'data-id="{action}"' in adam.look()
        adam.send("act", action)
    assert len(re.findall(r"^\d+\. ", adam.parts["now"], re.MULTILINE)) > 4
    adam.send("act", "log")
    assert re.findall(r'data-id="answer:(\w+)"', adam.parts["sheet"]) == list("54321")


def test_a_typed_move_that_was_refused_is_there_to_be_mended(sit):
    adam = sit("Adam")
    for line, kept in (("wound nose", "wound nose"), ("wound leg", "")):
        adam.send("enter", text=line)
        assert f'name="text" value="{kept}"' in adam.send("line")


def test_the_rules_list_is_of_the_game_being_played(new_game):
    page = (serve(new_game("epics", "--deal", "1")))()
    page.send("ask")
    assert 'data-id="epics.' in page
    assert 'data-id="virus.' not in page


def test_a_game_with_no_page_of_its_own_is_played_all_the_same(tmp_path):
    games.register("tally", "tests.third_game")
    try:
        Table.create(tmp_path / "tally", "tally", State()).close()
        page = (serve(tmp_path / "tally"))()
        for points in (2, 2, 1):
            assert f'data-id="score-{points}"' in page
            page.send("act", f"score-{points}")
        assert "You win" in page.look()
        assert 'class="columns"' in page.send("page", "summary")
    finally:
        games.unregister("tally")


def test_a_prompt_for_text_takes_what_is_typed(sit):
    page, typed = sit("Adam"), []
    page.phone.seat.do(Question("A note", kind="text", value='"old"', typed=typed.append))
    assert 'value="&#34;old&#34;"' in page.look().parts["sheet"]
    page.send("act", re.search('data-do="act" data-id="(.*?)"', page.parts["sheet"])[1], text="new")
    assert typed == ["new"]


def test_the_templates_ask_only_for_texts_that_exist():
    folder = Path(companion.web.__file__).parent
    asked = [
        (game, key)
        for template in folder.rglob("*.html")
        for game, key in re.findall(
            r"""\b(?:say\(|own\(["'](\w+)["'], )["']([\w.]+\w)["']""", template.read_text("utf-8")
        )
    ]
    assert len(asked) > 50
    assert [
        key for game, key in asked if key not in Catalog(str(folder / game / "__init__.py")).entries("en")
    ] == []
