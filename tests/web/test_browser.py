"""Phones at the table: real Chromium, touching a real `companion serve`."""

import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from companion.table import Table
from companion.virus.cards import printed_box
from tests.web.phone import Phone
from tests.web.serving import lines, served

SMALL = {"width": 360, "height": 640}


@pytest.fixture
def link(game):
    with served(game) as (_, printed):
        yield printed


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


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
def test_a_tap_on_what_a_neighbour_has_just_replaced_does_nothing(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    point = adam.centre("hand")
    with Table(game) as table:
        table.run("Jennie wound brain")
    adam.find("rematch").wait_for()
    adam.touch(point, after=100).sees("The screen changed", "#remark")
    assert lines(game) == ["Jennie wound brain"]


@pytest.mark.long
def test_a_neighbours_move_does_not_spoil_a_tap_on_what_stayed_in_place(phone, link, game):
    adam = phone(f"{link}&seat=Adam", **SMALL).tap("reshuffle")  # which pushes the board under the moves
    with Table(game) as table:
        for saved, what in enumerate(("leg", "arm", "save"), 1):
            point = adam.centre(what)
            adam.page.evaluate("clock += 1000")
            table.run("Jennie save")
            adam.sees(str(saved), ".neighbour .saved").touch(point, after=100).rest()
    assert lines(game)[2::2] == ["Adam wound leg", "Adam wound arm", "Adam save"]


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.long
def test_the_screen_is_kept_awake_where_the_browser_can(phone, link):
    script = (
        "navigator.wakeLock.request = async (kind) => ({ released: false, kind: (window.locked = kind) });"
    )
    assert phone(link, script=script).page.evaluate("locked") == "screen"


@pytest.mark.long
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


@pytest.mark.long
def test_an_unclear_question_shows_its_verdict_once_a_reading_is_picked(phone, link):
    adam = phone(f"{link}&seat=Adam", **SMALL).do("ask")
    adam.page.keyboard.insert_text("can I reload the puska?")  # which is two cards
    adam.find(".reading summary").wait_for()
    expect(adam.page.locator(".reading .said:visible")).to_have_count(0)
    adam.page.locator(".reading summary").first.click()
    expect(adam.page.locator(".reading .said:visible")).to_contain_text("cannot be reloaded")
    assert adam.flaws() == []


@pytest.mark.long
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


@pytest.mark.long
@pytest.mark.parametrize(("width", "height", "text"), [(640, 360, 100), (360, 640, 200)])
def test_the_dice_and_their_moves_fit_sideways_and_with_large_text(phone, new_game, width, height, text):
    with served(new_game("epics", "--episodes", "Shindig")) as (_, link):
        player = phone(f"{link}&lang=hu", width=width, height=height)
        player.page.add_style_tag(content=f"html {{ font-size: {text}% !important; }}")
        player.tap(".episodes button", '.hero:has-text("Zoe")')
        assert player.flaws() == []


@pytest.mark.long
def test_an_entered_hand_and_the_play_area_need_no_scrolling_on_a_small_phone(phone, link, game):
    with Table(game) as table:
        for line in ("Adam draw 1", "Adam hand Run, Survivor, Survivor, Dog"):
            table.run(line)
    adam = phone(f"{link}&seat=Adam&lang=hu", **SMALL)
    for what in (".attacker", ".card.hand", ".card.sideways"):
        expect(adam.find(what)).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_one_phone_for_the_whole_table_changes_player_above_the_board(phone, link, game):
    everyone = phone(f"{link}&seat=table", **SMALL).tap("leg")
    expect(everyone.find("select:1")).to_be_in_viewport(ratio=1)
    everyone.tap("select:1", "save")
    assert everyone.flaws() == []
    assert lines(game) == ["Jennie wound leg", "Adam save"]


@pytest.mark.long
def test_a_full_table_says_so_and_seats_the_next_when_one_leaves(phone, link, browser):
    address = link.replace("/?", "/phone?")
    crowd = [urlopen(f"{address}&tab={number}") for number in range(8)]
    ninth = Phone(browser)
    ninth.page.goto(link)
    ninth.sees("all 8 seats are taken", "#line")
    for each in crowd:
        each.close()
    ninth.sees("Pick your seat")


def test_the_keyboard_is_raised_by_the_tap_itself_and_leaves_its_field_in_sight(phone, link):
    adam = phone(f"{link}&seat=Adam", **SMALL)
    with adam.slow_network():
        adam.touch(adam.centre(".ask"))
        expect(adam.page.locator("input:focus")).to_have_count(1)
        adam.page.keyboard.type("le")
    adam.rest().page.keyboard.type("g")
    expect(adam.rest().page.locator("#sheet input:focus")).to_have_value("leg")
    adam.do("back").do("menu").tap("setup").press("mission=free").find('[name$=":goal"]').focus()
    adam.page.set_viewport_size({"width": 360, "height": 330})
    expect(adam.page.locator("input:focus")).to_be_in_viewport(ratio=1)
    adam.page.locator("input:focus").click(trial=True)  # nothing covers it


@pytest.mark.long
def test_going_back_from_a_rule_leaves_its_topic_open(phone, link):
    adam = phone(f"{link}&seat=Adam", **SMALL).do("ask").tap("#sheet details:last-child summary")
    place = adam.centre("#sheet details[open] button")
    adam.do("rule").find(".rule").wait_for()
    assert adam.do("back").centre("#sheet details[open] button") == place


@pytest.mark.long
def test_a_copy_of_a_tab_gets_a_connection_of_its_own(phone, link, game):
    adam = phone(f"{link}&seat=Adam")
    with adam.page.expect_popup() as opened:  # it inherits the session's storage, as a duplicate does
        adam.page.evaluate("void open(location.href)")
    expect(opened.value.locator("#top")).to_contain_text("Adam")
    tab = "sessionStorage['companion-tab']"
    adam.page.wait_for_function(f"(other) => {tab} !== other", arg=opened.value.evaluate(tab))
    adam.rest().tap("leg")
    expect(opened.value.locator(".wound.leg")).to_contain_text("wounded")


@pytest.mark.long
def test_no_hungarian_card_name_is_broken_in_mid_word(phone, new_game):
    longest = sorted(
        printed_box().card.values(), key=lambda card: -max(map(len, card.label.render("hu").split()))
    )
    game = new_game("virus", "--players", "Jennie,Adam,Ruth")
    for card in longest[:8]:
        Table(game).run(f"force Adam prepare {card.label}")
    assert len(Table(game).state.player("Adam").play_area) > 4
    with served(game) as (_, link):
        for width, height, seat in ((360, 640, "Adam"), (768, 1024, "table")):
            page = phone(f"{link}&seat={seat}&lang=hu", width=width, height=height)
            assert page.split_words(".card") == []
            page.tap('.moves [data-id="hand"]')
            assert page.split_words("button, button *") == []
