"""The coach through the seat: only on request, in slices, and never in the way."""

from functools import partial

import pytest

from companion.virus.coach import advice, chances, review
from tests.seat.pages.browsing import Visitor
from tests.seat.playing import actions_in

HAND = "hand Run, Survivor, Safe House, Dog zombies 1"


@pytest.fixture(autouse=True)
def little_thought(monkeypatch):
    for module, name in ((advice, "advising"), (chances, "chances"), (review, "reviewing")):
        thinking = getattr(module, name)
        monkeypatch.setattr(module, name, partial(thinking, work=240))


def choices(view):
    return {choice.id.removeprefix("answer:"): choice for choice in view.prompt.choices}


def one_slice(seat):
    job = seat.next_job()
    return seat.finish(job, job.think.work())


def test_nothing_is_advised_or_thought_about_unasked(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=[HAND]))
    assert (adam.seat.view().prompt, adam.seat.has_work()) == (None, False)


def test_the_first_slice_answers_and_any_key_ends_the_thinking(new_virus_game, sit):
    seat = sit(new_virus_game("Adam", lines=[HAND])).seat
    seat.act("advice", seat.view().seq)
    assert one_slice(seat)
    view = seat.view()
    assert (view.prompt.title, "best" in choices(view), seat.has_work()) == ("Advice so far…", True, True)
    assert seat.act("leg", view.seq)
    assert (seat.has_work(), seat.view().prompt, seat.table.state.players[0].wounds) == (False, None, ["leg"])


@pytest.mark.parametrize("choice", ["best", "runner-up"])
def test_the_advice_and_its_runner_up_are_each_made_with_one_key(new_virus_game, sit, choice):
    adam = sit(new_virus_game("Adam", lines=[HAND]))
    view = adam.press(".")
    assert view.prompt.title == "Advice" and "%" in view.notice.text
    after = adam.press(choices(view)[choice].key)
    assert adam.table.seq == 2 or after.prompt.kind == "list"  # a scouted card is named first


def test_the_plan_is_recorded_with_one_key_and_taken_back_with_one(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", "1B", lines=[HAND]))
    before, view = adam.table.state, adam.press(".")
    steps = int(choices(view)["plan"].label.split()[2])
    assert f"{steps}.\xa0" in view.notice.text
    asks_for_a_card = bool(adam.press("space").prompt)
    assert (adam.table.seq - 1, adam.player().attacking) == (steps - asks_for_a_card, [])
    adam.press("escape u" if asks_for_a_card else "u")
    assert adam.table.state == before


def test_a_seat_of_ones_own_records_only_its_own_part(new_virus_game, sit):
    lines = [f"Adam {HAND}", "Jennie hand Run, Survivor, Survivor, Pistol zombies 1"]
    adam = sit(new_virus_game("Jennie,Adam", "1B", lines=lines), "Adam")
    adam.press(". space")
    assert {played.move.player for played in adam.table.moves()[2:]} == {"Adam"}


def test_a_friends_move_renews_the_advice_but_a_new_round_ends_it(new_virus_game, sit):
    path = new_virus_game("Jennie,Adam")
    adam, jennie = sit(path, "Adam"), sit(path, "Jennie")
    first = adam.press(".").prompt
    jennie.press("l")
    assert adam.look().prompt.id != first.id
    jennie.press("n")
    assert (adam.look().prompt, adam.look().alert) == (None, "")


def test_with_no_hand_it_says_what_to_aim_for_and_leads_on_to_one(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert set(choices(adam.press("."))) == {"hand", "outlook"}
    assert "best" in choices(adam.press("t 1 r s h d"))


def test_a_typed_pair_is_compared(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=[HAND]))
    adam.seat.enter("advise leg arm")
    found = choices(adam.look())
    assert {"leg" in found[name].label for name in ("best", "runner-up")} == {True, False}


def test_how_are_we_doing(new_virus_game, sit):
    view = sit(new_virus_game("Adam", lines=["set wave 6"])).press("%")
    assert "%" in view.notice.text and "Still" not in view.notice.text


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_a_finished_game_offers_its_review(new_virus_game, sit, lang):
    adam = sit(new_virus_game("Adam", "1B", lines=["wound leg", "round", "save 4", "round"]), lang=lang)
    assert not adam.seat.has_work() and len(adam.look().notice.offers) == 1
    sheet = adam.press("space").prompt
    assert len([row for row in sheet.rows if row.share is not None]) == 2
    assert [action.key for action in actions_in(sheet)] == ["escape"]


def test_the_summary_leads_to_the_review_and_back(new_virus_game):
    me = Visitor(game=new_virus_game("Adam", "1B", lines=["wound leg", "round"])).show("summary")
    assert "review" not in me.buttons
    me.win().show("summary").press("review")
    assert "0%" in me.text
    while job := me.lobby.next_job():
        job()
        me.lobby.refresh()
    assert "Round  1" in me.text and "Round  2" in me.text
    assert "rematch" in me.press("close").buttons


def test_cards_left_in_hand_put_no_doubt_on_a_win(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", "1B", lines=["save 4", "hand Run, Run, Run, Dog, Raid"]))
    verdict = adam.table.run("round")
    assert (verdict.kind.value, adam.table.state.outcome) == ("legal", "won")
