"""After the Virus through the real UI."""

import contextlib
import sqlite3

import pytest
from textual import events

from companion.seat.virus import rounds
from companion.table import Table
from companion.tui import keyboard
from companion.tui.widgets.canvas import width_of
from tests.tui.driving import driving


async def test_three_players_win_by_keys_alone():
    async with driving() as ui:
        await ui.press("2 4 down")
        await ui.sees("Shuffle 4? zombie cards")
        await ui.press("enter")
        await ui.sees("In play, sideways: Pub")
        await ui.press("enter")
        await ui.press("d 1 1 enter x s s 2 d 1 enter l s 3 z 1 s n")
        assert (ui.player(1).wounds, ui.player(1).attacking) == (["leg"], [])
        await ui.press("1 s s 2 h s s s n")
        await ui.sees("Reshuffle first: Jennie, Adam and Ruth.")
        await ui.press("3 r")
        await ui.sees("Move the top 2 zombie cards to your discard pile. should be ▐1▌▐1▌ = not so?")
        await ui.press("s s s")
        assert ui.app.table.state.outcome is None
        await ui.press("n")
        assert ui.app.table.state.outcome == "won"


async def test_three_players_lose_by_keys_alone_and_undo_after_a_restart(new_virus_game):
    path = new_virus_game()
    async with driving(path) as ui:
        await ui.press("2 d 1 1 1 enter l a")
        await ui.sees("NEXT WOUND KILLS")
        await ui.press("n")
        await ui.sees("Zombies still attack Adam: 1.")
        await ui.press("b")
        assert ui.app.table.state.outcome == "lost"
    async with driving(path) as ui:
        await ui.sees("ALL IS LOST")
        await ui.press("u")
        await ui.sees("NEXT WOUND KILLS")


async def test_set_up_names_a_fourth_player_and_takes_free_play():
    async with driving() as ui:
        await ui.press("2 3 4 enter")
        await ui.sees("1 to 3 players, not 4")
        assert ui.app.table is None
        await ui.press("3 4 e")
        await ui.click("own name")
        await ui.type("[b]Anna")
        await ui.click("Free play")
        await ui.press("tab backspace 3 tab backspace 2 enter enter")
        await ui.sees("1 [b]Anna (Jennie)")
        await ui.sees("goal: 2 saved")
        assert (ui.player().wave, ui.player().deck.zombies) == (3, [1, 1, 1])


async def test_all_14_cards_fit_a_narrow_board(new_virus_game):
    async with driving(
        new_virus_game(lines=["Jennie return 1 1 1", "Adam set wave 13", "Adam reshuffle"])
    ) as ui:
        assert ui.text.count("11111 2222 333 44") == 2


async def test_an_unequal_fight_asks_for_the_card(new_virus_game):
    async with driving(new_virus_game("Adam", lines=["set wave 9", "reshuffle", "draw 1 3"])) as ui:
        await ui.press("k 3 f d 3")
        await ui.sees("[1●] [3✖↓●]")
        await ui.press("l 3")
        await ui.sees("The 3 goes to the discard pile.")


async def test_cards_are_picked_by_letters_and_the_limit_is_asked_for(new_virus_game):
    async with driving(new_virus_game("Adam")) as ui:
        assert "Machete" not in ui.text
        await ui.press("c enter enter c s h o enter r 2")
        await ui.sees("Shotgun (2 ammo)")
        await ui.press("a")
        await ui.sees("1 destroy Machete 2 destroy Shotgun")
        await ui.press("escape n space 1")
        assert [entry.card for entry in ui.player().play_area] == ["Shotgun"]


async def test_may_i_records_nothing_and_links_to_its_rule(new_virus_game):
    async with driving(new_virus_game("Adam", lines=["wound leg"])) as ui:
        await ui.type("ican I run?")
        await ui.sees("No, that is not allowed. Adam has a leg wound")
        await ui.press("enter escape")
        assert ui.app.table.seq == 1
        await ui.press("c r u n enter enter")
        await ui.click("§leg")
        await ui.sees("virus.leg · page 7")


async def test_an_answered_move_is_made_with_one_key(new_virus_game):
    async with driving(new_virus_game("Adam", lines=["draw 1"])) as ui:
        await ui.press("?")
        ui.app.post_message(events.Paste("can I\nrun away?"))
        await ui.sees("tab make this move")
        await ui.press("tab")
        assert ui.player().attacking == []


async def test_a_paste_of_several_lines_stops_at_a_refusal_and_loses_nothing(new_virus_game):
    async with driving(new_virus_game("Adam")) as ui:
        await ui.press(":")
        ui.app.post_message(events.Paste("save\r\n\r\nwound leg\rplay Run\nsave 2\n"))
        await ui.press("enter")
        assert (ui.player().saved, ui.player().wounds) == (1, ["leg"])
        await ui.sees("cannot play Run")
        await ui.press("enter")
        assert ui.player().saved == 3


@pytest.mark.parametrize(
    ("keys", "saved"), [("S S U", 1), ("S S U U", 0), ("U", 0), ("s u U", 2), ("S U ctrl+r", 2)]
)
async def test_u_undoes_with_caps_lock_on(new_virus_game, keys, saved):
    already = "S S" not in keys
    async with driving(new_virus_game("Adam", lines=["save"] * already)) as ui:
        await ui.press(keys)
        assert ui.player().saved == saved


async def test_keys_for_a_question_that_has_just_lapsed_make_no_moves(new_virus_game, monkeypatch):
    monkeypatch.setattr(keyboard, "_PAUSE_SECONDS", 600)
    path = new_virus_game("Adam")
    async with driving(path) as ui:
        await ui.press("t s")
        with Table(path) as other:
            other.run("round")
        await ui.burst("s r a l")
        assert (ui.player().saved, ui.player().wave, ui.player().wounds) == (0, 1, ["leg"])


async def test_a_list_closes_when_its_question_lapses(new_virus_game):
    path = new_virus_game("Adam")
    async with driving(path) as ui:
        await ui.press("m")
        with Table(path) as other:
            other.run("round")
        await ui.sees("ROUND 2")
        assert not ui.app.screen.is_modal


async def test_hand_open_moves_and_a_reaction(new_virus_game):
    lines = ["prepare Weapon Skill", "round", "draw 1"]
    async with driving(new_virus_game("Jennie", lines=lines)) as ui:
        await ui.press("t p r enter")
        assert ui.player().hand == ["Pistol", "Run"]
        await ui.press("m p i s enter m p r e enter")
        await ui.sees("Weapon Skill reacts")
        await ui.press("space")
        assert ui.player().attacking == []


async def test_danger_takes_the_count_that_it_lacks(new_virus_game):
    lines = ["draw 1", "kill 1", "round", "draw", "round", "reshuffle"]
    async with driving(new_virus_game("Adam", lines=lines)) as ui:
        await ui.press("o d 1 0 enter")
        await ui.sees("0 22%")
        await ui.sees("1 56%")


async def test_correcting_a_number_and_a_card(new_virus_game):
    async with driving(new_virus_game("Ruth")) as ui:
        await ui.press("e w 1 2 enter m escape")
        assert ui.player().wave == 12
        await ui.press("c c r o w enter c p r e enter 2 enter")
        await ui.sees("prepare: 2 cards")
        await ui.press("e c enter")
        assert ui.app.table.game.box.character["Ruth"].unconfirmed == ()


async def test_mouse(new_virus_game):
    async with driving(new_virus_game()) as ui:
        await ui.click("3 Ruth")
        await ui.click("save", last=True)
        await ui.click("○ arm")
        assert (ui.player(2).saved, ui.player(0).wounds) == (1, ["arm"])
        await ui.click("✖ ARM")
        assert ui.player(0).wounds == []


async def test_the_goal_is_ticked_and_the_limit_settled_by_mouse(new_virus_game):
    async with driving(new_virus_game("Adam", lines=["prepare Car", "prepare MC", "save"])) as ui:
        await ui.click("destroy a vehicle!")
        await ui.click("2 destroy MC")
        await ui.click("☐ goal")
        assert (ui.player().destroyed, ui.player().goal_claimed) == (["MC"], True)


async def test_a_narrow_terminal_shows_the_selected_board(new_virus_game):
    async with driving(new_virus_game(), (40, 36), seat="Adam") as ui:
        assert "2 Adam" in ui.text and "Ruth" not in ui.text
        await ui.press("3")
        await ui.sees("3 Ruth")


async def test_another_seats_move_shows_and_leaves_a_dialog_alone(new_virus_game):
    path = new_virus_game()
    async with driving(path) as ui:
        with Table(path, seat="Ruth") as other:
            other.run("Ruth wound leg")
            await ui.sees("✖ LEG")
            await ui.press("d 1")
            other.run("Ruth wound arm")
            await ui.sees("✖ ARM")
            await ui.press("enter ? a m m")
            other.run("Ruth save")
            await ui.press("o")
            await ui.sees("virus.ammo")
        assert ui.player(0).drawn == 1


async def test_two_who_end_the_round_together_end_one(new_virus_game, monkeypatch):
    monkeypatch.setattr(rounds, "SAME_ROUND_SECONDS", 600)
    path = new_virus_game()
    async with driving(path, seat="Adam") as ui:
        with Table(path, seat="Ruth") as other:
            other.run("round")
        await ui.press("n")
        await ui.sees("It is round 2, not round 1")


async def test_an_unsaved_move_is_not_shown_as_made(new_virus_game):
    path = new_virus_game()
    async with driving(path) as ui:
        with contextlib.closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            await ui.press("l")
            await ui.sees("NOT SAVED")
            assert "✖ LEG" not in ui.text
        await ui.press("l")
        await ui.sees("✖ LEG")


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize(
    "keys", ["", "l", "l a", "l d 1 enter", "l a d 1 enter", "l d enter", "f", "e", "c p i s enter"]
)
async def test_every_key_and_message_fits_at_80x24(new_virus_game, lang, keys):
    async with driving(new_virus_game(), lang=lang) as ui:
        await ui.press(keys)
        lines = ui.app.screen.key_bar.draw(80, 2)
        assert len(lines) <= 2
        assert max(width_of(line) for line in lines) <= 81  # the last space may fall off
        assert not any("…" in row for row in ui.rows[1:16])


async def test_the_match_sheet_comes_back_after_each_of_its_questions(new_virus_game):
    async with driving(new_virus_game("Adam")) as ui:
        await ui.press("e")
        for question, answer, shown in (("s", "2 enter", "saved 2 s set"), ("w", "escape", "wave 1 w set")):
            await ui.sees("match the table")
            await ui.press(question)
            await ui.sees("WAVE")
            await ui.press(answer)
            await ui.sees(shown)


async def test_a_board_that_changed_while_hidden_is_drawn_anew(new_virus_game):
    async with driving(new_virus_game("Adam,Ruth"), size=(40, 30)) as ui:
        await ui.press("2")
        await ui.sees("2 Ruth")
        await ui.line("Adam wound leg")
        await ui.press("1")
        await ui.sees("✖ LEG")


async def test_cards_get_marks_only_where_words_have_no_room(new_virus_game):
    cards = ("Shotgun ammo 2", "Machete", "Entrenchment", "Crossfire", "Perimeter Trap", "Weapon Skill")
    async with driving(new_virus_game(lines=[f"Adam prepare {card}" for card in cards])) as ui:
        await ui.sees("Shotgun (2 ammo)")
        assert "· Adam" not in ui.text  # the log gives way to the board
        await ui.pilot.resize_terminal(80, 20)
        await ui.sees("▮Shotgun#2")
