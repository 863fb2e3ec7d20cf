"""Phones at the table: real Chromium, touching a real `companion serve`."""

import contextlib
import re
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from companion.store.campaign import load_chronicle
from companion.table import Table
from tests.web.phone import Phone
from tests.web.serving import lines, served

SMALL = {"width": 360, "height": 640}
UNREACHED = ("Failed to load resource",)


@pytest.fixture
def link(game):
    with served(game) as (_, printed):
        yield printed


def throw(player, faces):
    player.tap(*(f".six button:nth-child({face})" for face in faces))


def assert_clean(link, *phones):
    for each in phones:
        assert each.errors == []
        assert {urlsplit(address).netloc for address in each.addresses} == {urlsplit(link).netloc}


@contextlib.contextmanager
def restarted(link, *phones):
    """The browser itself reports each attempt to reach a server that is down; nothing else may appear."""
    for each in phones:
        each.sees(re.compile("No connection|Nincs kapcsolat"), "#line:visible")
    with served(None, "--port", str(urlsplit(link).port)) as (_, same_link):
        assert same_link == link
        for each in phones:
            each.rest()
            each.errors[:] = [error for error in each.errors if not error.startswith(UNREACHED)]
        yield
        assert_clean(link, *phones)


def test_after_the_virus_from_set_up_to_a_win_and_the_next_mission(phone):
    with served(None) as (_, link):
        jennie, adam = phone(link, color_scheme="dark"), phone(f"{link}&lang=hu", **SMALL)
        jennie.press("plays-Adam")
        assert jennie.flaws() == []
        jennie.press("start").sees("Jennie:", "#sheet").do("back").tap("Jennie")
        adam.sees("Jennie:", "#sheet").do("back").tap("Adam", "leg", "reshuffle")
        assert adam.flaws() == []
        jennie.tap("draw", "answer:1", "answer:done")
        assert jennie.flaws() == []
        jennie.tap("kill_all")
        assert_clean(link, jennie, adam)
    with restarted(link, jennie, adam):
        for player in (adam, jennie):
            player.tap(".goal button")
        adam.tap("round").sees("Győztetek")
        jennie.sees("You win").find("next").wait_for()
        assert jennie.flaws() == []
        jennie.tap("next")
        adam.sees("1B", "#top").do("back").tap("save")
        jennie.sees("Adam saves 1")
    assert [result.outcome for result in load_chronicle().results if result.mission == "1A"] == ["won"]


def test_firefly_epics_from_set_up_to_a_win_and_a_rematch(phone):
    with served(None) as (_, link):
        first, second = phone(link), phone(f"{link}&lang=hu", color_scheme="dark", **SMALL)
        first.press("game=epics", "players=2", "clear", "episode-War Stories", "start")
        first.do("back").tap("1", "own", '.hero:has-text("Zoe")')
        second.sees("War Stories", "#sheet").do("back").tap("2", "own", '.hero:has-text("Book")')
        for player, hero in ((first, "Zoe"), (second, "Book")):
            player.sees(hero, ".hero:has(.mine)")
        first.sees("Your turn", ".todo").tap(".episodes button")
        second.sees("War Stories", "#top").tap('.hero:has-text("Wash")').find(
            ".notice.illegal"
        ).wait_for()  # out of turn
        first.tap('.hero:has-text("Zoe")')
        throw(first, "61")
        assert first.flaws() == []
        first.tap(".die:nth-child(2)", '.keys button:has([data-face="6"])')  # one die was entered wrongly
        throw(first, "6")
        first.tap("solved", "rest")
        assert_clean(link, first, second)
    with restarted(link, first, second):
        second.sees("Te jössz", ".todo").tap('.hero:has-text("Book")')
        throw(second, "666")
        assert second.flaws() == []
        throw(second.tap("solved"), "666")
        second.tap("solved")
        second.sees("Győztetek").tap("rematch")
        first.sees("0/1", "#top")
    assert "won" in [result.outcome for result in load_chronicle().results]


def test_a_double_tap_is_one_move_whatever_comes_under_the_finger(phone, link, game):
    adam = phone(f"{link}&seat=Adam", **SMALL)
    for what in ("reshuffle", "round", "leg", "save"):
        point = adam.centre(what)
        adam.touch(point).rest().touch(point, after=150).sees("counted as one", "#remark")
    point = adam.centre("return")  # which puts the sizes where it was
    adam.touch(point).rest().touch(point, after=150).rest().sees("Back to the zombie pile", "#dock")
    adam.tap("answer:cancel")
    point = adam.centre("save")
    adam.touch(point).rest().touch(point, after=500).rest()
    assert lines(game) == ["Adam reshuffle", "round 1", "Adam wound leg", *["Adam save"] * 3]


def test_on_a_slow_network_no_tap_is_doubled_or_lost_in_silence(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    with adam.slow_network():
        adam.touch(adam.centre("round")).touch(adam.centre("round"))
    adam.rest().sees("counted as one", "#remark").tap("draw")
    with adam.slow_network():
        adam.touch(adam.centre("answer:1")).touch(adam.centre("answer:1"), after=200)
    adam.rest().tap("answer:done")
    assert lines(game) == ["round 1", "Adam draw 1 1"]


def test_taps_with_no_answer_are_said_to_wait_and_land_once_even_after_a_reload(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    adam.page.evaluate("hold()")
    adam.touch(adam.centre("save")).touch(adam.centre("leg")).page.evaluate("waitOut()")
    adam.sees(re.compile("Waiting.*: save, leg"), "#line")
    expect(adam.find(".menu")).to_be_in_viewport(ratio=1)
    adam.find(".menu").click(trial=True)  # nothing covers it
    adam.page.reload()
    adam.rest()
    expect(adam.page.locator("#line")).to_be_hidden()
    assert lines(game) == ["Adam save", "Adam wound leg"]


def test_a_waiting_tap_that_is_given_up_or_overtaken_is_said_to_be_dropped(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    adam.page.route("**/phone?*", lambda route: route.abort())
    adam.page.evaluate("stream.onerror()")
    adam.touch(adam.centre("save")).touch(adam.centre("#line button")).sees("Dropped: save", "#line")
    adam.touch(adam.centre("leg")).sees("Waiting", "#line")
    Table(game).run("Adam wound leg")
    adam.page.unroute_all()
    adam.rest().sees("Dropped: leg", "#line")
    assert lines(game) == ["Adam wound leg"]


def test_a_tap_on_what_a_neighbour_has_just_replaced_does_nothing(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    point = adam.centre("hand")
    with Table(game) as table:
        table.run("Jennie wound brain")
    adam.find("rematch").wait_for()
    adam.touch(point, after=100).sees("The screen changed", "#remark")
    assert lines(game) == ["Jennie wound brain"]


def test_a_neighbours_move_does_not_spoil_a_tap_on_what_stayed_in_place(phone, link, game):
    adam = phone(f"{link}&seat=Adam", **SMALL).tap("reshuffle")  # which pushes the board under the moves
    with Table(game) as table:
        for saved, what in enumerate(("leg", "arm", "save"), 1):
            point = adam.centre(what)
            adam.page.evaluate("clock += 1000")
            table.run("Jennie save")
            adam.sees(str(saved), ".neighbour .saved").touch(point, after=100).rest()
    assert lines(game)[2::2] == ["Adam wound leg", "Adam wound arm", "Adam save"]


def test_a_neighbours_board_is_only_looked_at_and_back_never_leaves_the_seat(phone, link, game):
    adam = phone(link).tap("Adam", "Jennie").sees("Jennie", "#sheet")
    assert adam.page.locator("#sheet .player button").count() == 0
    assert adam.flaws() == []
    for _ in range(10):
        adam.back()
    adam.tap("leg", "return").back()
    expect(adam.find("leg")).to_be_visible()
    assert adam.page.url == link
    assert lines(game) == ["Adam wound leg"]


def test_a_reload_or_a_sleep_comes_back_to_my_own_instruction(phone, link, game):
    adam = phone(link).tap("Adam", "reshuffle")
    instruction = adam.page.locator(".steps").inner_text()
    with Table(game) as table:
        table.run("Jennie reshuffle")
        adam.page.reload()
        adam.rest().sees("Adam reshuffles", "#now")
        assert adam.page.locator(".steps").inner_text() == instruction
        # As after a sleep: both ends still think the line open, and nothing gets through.
        adam.page.evaluate("() => { stream.close = stream.onerror = stream.onmessage = () => {}; }")
        table.run("Adam wound arm")
    adam.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    adam.sees("wounded", ".wound.arm").sees("Adam", "#spoken")


def test_the_screen_is_kept_awake_where_the_browser_can(phone, link):
    script = (
        "navigator.wakeLock.request = async (kind) => ({ released: false, kind: (window.locked = kind) });"
    )
    assert phone(link, script=script).page.evaluate("locked") == "screen"


def test_asking_and_filtering_with_the_phones_keyboard(phone, link, game):
    adam = phone(f"{link}&seat=Adam&lang=hu", **SMALL).do("more").tap("card", ".filter")
    adam.page.keyboard.type("SORETES")
    expect(adam.page.locator(".list button:visible")).to_have_text([re.compile("Sörétes")])
    assert adam.flaws() == []
    adam.do("back").do("ask").page.keyboard.insert_text("can Adam play Run?")
    adam.find(".answer .offer").wait_for()
    assert adam.flaws() == []
    adam.tap(".answer .offer")
    assert lines(game) == ["Adam play Run"]


@pytest.mark.parametrize(
    ("width", "height", "text"), [(360, 640, 100), (640, 360, 100), (820, 1180, 100), (360, 640, 200)]
)
def test_an_instruction_is_whole_on_every_screen(phone, link, width, height, text):
    adam = phone(f"{link}&seat=Adam&lang=hu", width=width, height=height)
    adam.page.add_style_tag(content=f"html {{ font-size: {text}% !important; }}")
    places = adam.centre("round")
    adam.tap("reshuffle")
    assert adam.flaws() == []
    if text == 100:
        expect(adam.page.locator(".steps")).to_be_in_viewport(ratio=1)
        assert adam.centre("round") == places
    else:
        expect(adam.page.locator(".said")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height", "text"), [(640, 360, 100), (360, 640, 200)])
def test_the_dice_and_their_moves_fit_sideways_and_with_large_text(phone, new_game, width, height, text):
    with served(new_game("epics", "--episodes", "Shindig")) as (_, link):
        player = phone(f"{link}&lang=hu", width=width, height=height)
        player.page.add_style_tag(content=f"html {{ font-size: {text}% !important; }}")
        player.tap(".episodes button", '.hero:has-text("Zoe")')
        assert player.flaws() == []


def test_an_entered_hand_and_the_play_area_need_no_scrolling_on_a_small_phone(phone, link, game):
    with Table(game) as table:
        for line in ("Adam draw 1", "Adam hand Run, Survivor, Survivor, Dog"):
            table.run(line)
    adam = phone(f"{link}&seat=Adam&lang=hu", **SMALL)
    for what in (".attacker", ".card.hand", ".card.sideways"):
        expect(adam.find(what)).to_be_in_viewport(ratio=1)


def test_one_phone_for_the_whole_table_changes_player_above_the_board(phone, link, game):
    everyone = phone(f"{link}&seat=table", **SMALL).tap("leg")
    expect(everyone.find("select:1")).to_be_in_viewport(ratio=1)
    everyone.tap("select:1", "save")
    assert everyone.flaws() == []
    assert lines(game) == ["Jennie wound leg", "Adam save"]


def test_a_full_table_says_so_and_seats_the_next_when_one_leaves(phone, link, browser):
    address = link.replace("/?", "/phone?")
    crowd = [urlopen(f"{address}&tab={number}") for number in range(8)]
    ninth = Phone(browser)
    ninth.page.goto(link)
    ninth.sees("all 8 seats are taken", "#line")
    for each in crowd:
        each.close()
    ninth.sees("Pick your seat")
