"""The next step, the pads, and what stays on offer."""

import random
import time

import pytest

from companion.seat.effects import BREAK_SECONDS
from tests.seat.playing import actions_in


def lit(view):
    return [action.id for action in view.actions if action.lit]


def offers(view):
    return [offer.label for offer in view.notice.offers]


def rows(view):
    return {row.label: row.text for row in view.prompt.rows}


def tap(sitter, label):
    view = sitter.look()
    assert sitter.seat.act(next(each for each in actions_in(view.board) if each.label == label).id, view.seq)
    return sitter.look()


def key_of(sitter, label):
    return next(action.key for action in sitter.look().actions if action.label == label)


@pytest.mark.parametrize(
    ("lines", "words", "controls"),
    [
        ([], "Draw 5", ["draw"]),
        (["wound leg"], "entering wounds", ["round"]),
        (["round"], "entering wounds", ["round"]),
        (["draw 1"], "Fight 1 attacking zombie", ["leg", "arm", "kill_all", "run"]),
        (["wound leg", "draw 1"], "Fight", ["arm", "kill_all"]),
        (["wound leg", "wound arm", "draw 1"], "ends the game", ["kill_all"]),
        (["draw 1", "kill all"], "Play your cards", ["round"]),
        (["draw", "round"], "enter the zombie cards", ["draw"]),
        (["hand Run, Run, Run, Dog, Raid", "round"], "enter your hand", ["hand"]),
        (
            ["hand Run, Run, Run, Dog, Safe House"],
            "your 5 cards",
            ["card:Adam play Dog", "card:Adam play Safe House", "scout", "round"],
        ),
        (["hand Run, Run, Run, Dog, Raid", *["scout"] * 5], "end the round", ["round"]),
        (["prepare Survivor", "play Safe House"], "reward", ["save", "scout"]),
        (["round", "round"], "Reshuffle", ["reshuffle"]),
        (["draw", "round", "draw", "round", "reshuffle"], "Draw 5", ["draw"]),
        (["save 4"], "to win", ["round"]),
    ],
)
def test_one_line_says_what_to_do_and_its_key_is_lit(new_virus_game, sit, lines, words, controls):
    path = new_virus_game("Adam", "1C" if "save 4" not in lines else "1B", lines)
    view = sit(path).look()
    assert words in view.todo
    assert set(lit(view)) - {"offer"} == set(controls)


def test_the_whole_tables_seat_is_sent_to_whoever_holds_the_round_up(new_virus_game, sit):
    table = sit(new_virus_game(lines=["Ruth draw 1", "Jennie draw"]))
    assert (table.look().todo[:11], lit(table.look())) == ("Ruth: Fight", ["select:2"])
    assert "Ruth" in sit(table.table.path, "Jennie").look().todo


def test_the_draw_pad_shows_the_cards_that_are_in_the_deck(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["add 3"]))
    shown = [each.label for each in adam.press("d").prompt.choices if each.face and each.group == "main"]
    assert shown == ["1-zombie card", "3-zombie card"]
    assert [each.face for each in adam.press("3").prompt.choices if each.face and each.likely] == [1]
    assert sum(bool(each.face and each.likely) for each in adam.press("space").prompt.choices) == 4


def test_run_has_a_key_and_is_refused_on_a_wounded_leg(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["add 2 3", "draw 1 2 3"]))
    adam.press("j 3")
    assert ([card.size for card in adam.player().attacking], adam.player().deck.in_discard) == ([1, 2], [3])
    assert adam.press("l 1 j").notice.kind == "illegal"


def test_the_wave_disc_records_only_a_reshuffle_that_is_due(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert tap(adam, "reshuffle").prompt.title.startswith("No reshuffle seems due")
    assert adam.player().wave == 1
    adam.press("escape n n space")
    assert tap(adam, "reshuffle").prompt is None
    assert adam.player().wave == 2


def test_a_pile_that_would_be_a_guess_is_not_stated(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round", "reshuffle"] * 2 + ["round", "round"]))
    view = adam.press("r")
    pile = view.board.players[0].zombie_pile
    assert (pile.cards, pile.unknown, view.board.players[0].shuffled_in) == ((), "not tracked", None)
    assert "top 4" in view.notice.steps[0].text and not any(step.expect for step in view.notice.steps)
    assert "too few" not in pile.note.text
    assert adam.press("= 1 1 1 1").board.players[0].zombie_pile.cards[:2] == (2, 2)


def test_my_cards(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["scout Rifle", "retrieve Rifle", "scout Lab", "play Dog"]))
    lists = " | ".join(f"{label}: {text}" for label, text in rows(adam.press("p")).items())
    assert "Raid" in lists and "Chainsaw" in lists
    assert rows(adam.press("s"))["7% · 14% · 21%"].count("facility") == 1
    assert adam.press("escape h").prompt.rows[0].share > 0


def test_a_first_card_is_laid_out_from_my_cards_and_then_each_has_a_key(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert adam.look().board.players[0].cards == ()
    key = next(each.key for each in actions_in(adam.press("p").prompt) if each.label == "play Survivor")
    adam.press(f"{key} {key}")
    adam.press(key_of(adam, "play Safe House"))
    assert "reward" in adam.look().todo


def test_the_list_for_a_scouted_card_is_the_area_deck(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["scout Rifle"]))
    labels = [choice.label for choice in adam.press("q").prompt.choices]
    assert len(labels) == 29 + 2 and not {"Rifle", "Run", "Dog", "Machete"} & set(labels)
    adam.press("'another' 'Dog'")
    assert adam.look().notice.kind in ("illegal", "depends")


def test_after_a_break_the_layout_is_offered_and_no_instruction_comes_back(new_virus_game, sit, monkeypatch):
    path = new_virus_game("Adam", lines=["wound leg", "round", "round", "reshuffle"])
    assert sit(path).look().notice.steps
    later = time.time() + BREAK_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    adam = sit(path)
    view = adam.look()
    assert (view.notice.steps, view.log, offers(view)) == ((), (), ["lay the table out again"])
    view = adam.press("space")
    assert view.prompt.title == "Adam: lay out round 3" and "leg" in " ".join(rows(view).values())
    assert adam.press("p").prompt.title == "Adam: pack away"
    assert "lay the table out again" not in offers(adam.press("escape s"))


def test_an_empty_rifles_key_loads_it(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["prepare Rifle", "hand Run, Run, Run, Dog, Raid"]))
    adam.press(key_of(adam, "load Rifle"))
    assert adam.player().play_area[-1].ammo == 1
    assert "under" in adam.said and "Discard" not in adam.said
    adam.press("space 'Dog'")
    assert adam.player().play_area[-1].loaded == ["Dog"]


def test_the_crowbars_free_use_outlasts_a_friends_move(new_virus_game, sit):
    path = new_virus_game("Robert,Adam", lines=["Adam draw 1", "Robert prepare Crowbar"])
    robert, adam = sit(path, "Robert"), sit(path, "Adam")
    adam.press("q 'Rifle'")
    assert any("Crowbar" in label for label in offers(robert.look()))
    tap(robert, "use Crowbar")
    robert.press("'Adam'")
    assert robert.player(1).attacking == []
    assert "Crowbar" in [entry.card for entry in robert.player().play_area]


def test_a_reward_stays_on_offer_after_the_pubs_heal(new_virus_game, sit):
    lines = ["wound leg", "set Pub prepared", "prepare Survivor", "play Safe House", "use Pub"]
    ruth = sit(new_virus_game("Ruth", lines=lines), "Ruth")
    assert "reward" in ruth.look().todo and len(offers(ruth.look())) == 2
    assert offers(ruth.press("space 1")) == []
    assert ruth.player().saved == 1


def test_survive_is_worked_out_again_when_a_friend_enters_their_hand(new_virus_game, sit):
    lines = ["Jennie wound leg", "Jennie wound arm", "Jennie hand Run, Run, Run, Safe House zombies 1"]
    path = new_virus_game("Jennie,Adam", lines=lines)
    jennie, adam = sit(path, "Jennie"), sit(path, "Adam")
    assert "Adam" in jennie.press("y").prompt.title
    before = jennie.press("escape").notice.text
    adam.press("t r s s s d")
    assert not before.startswith("Yes") and jennie.look().notice.text.startswith("Yes")
    hers, his = jennie.press("enter enter"), adam.press("y enter enter")
    assert "waiting for Adam" in hers.prompt.title and "1." not in hers.notice.text
    assert "1. Adam" in his.notice.text
    while adam.look().prompt:
        adam.press("enter")
    assert jennie.player().attacking == []


def test_the_player_picks_what_gasoline_prepares(new_virus_game, sit):
    lines = ["prepare Machete", "prepare Shotgun ammo 0", "prepare Gasoline"]
    adam = sit(new_virus_game("Adam", lines=[*lines, "retrieve Chainsaw", "retrieve Car"]))
    choices = adam.press(key_of(adam, "use Gasoline")).prompt.choices
    adam.press(next(each.key for each in choices if "Chainsaw" in each.label) + " enter")
    assert {entry.card for entry in adam.player().play_area if not entry.prepared} == {"Chainsaw"}
    assert adam.look().board.players[0].warning is None


def test_a_second_draw_is_a_correction_or_a_new_round(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["add 2 3", "draw 2"]))
    left = adam.table.game.show(adam.table.state)["players"][0]["draw_pile_expected"]
    assert "correction" in adam.press("d 3 enter").prompt.title
    adam.press("enter")
    assert [card.size for card in adam.player().attacking] == [3]
    assert adam.table.game.show(adam.table.state)["players"][0]["draw_pile_expected"] == left
    adam.press("d 1 enter n")
    assert (adam.table.state.round, [card.size for card in adam.player().attacking]) == (2, [1])
    assert adam.press("u").board.round == "round 1"


def test_a_typed_second_draw_and_a_second_hand_are_asked_about_too(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["hand Run, Run, Run, Dog, Raid", "play Dog"]))
    adam.seat.enter("draw 1")
    assert "correction" in adam.look().prompt.title
    adam.press("escape t n enter")
    assert (adam.table.state.round, adam.player().drawn) == (2, 1)


@pytest.mark.parametrize("keys", ["u", "space 2"])
def test_each_takes_back_their_own_part_of_a_shared_reshuffle(new_virus_game, sit, keys):
    path = new_virus_game(lines=["round"])
    jennie, adam, ruth = (sit(path, name) for name in ("Jennie", "Adam", "Ruth"))
    jennie.press("n space")
    adam.press(keys)
    assert [jennie.player(index).wave for index in range(3)] == [2, 1, 2]
    ruth.press("u")
    assert [jennie.player(index).wave for index in range(3)] == [2, 1, 1]


def test_the_second_to_end_a_round_is_asked(new_virus_game, sit):
    path = new_virus_game("Jennie,Adam")
    jennie, adam = sit(path, "Jennie"), sit(path, "Adam")
    jennie.press("n")
    adam.look()
    adam.now = 4
    assert adam.press("n").prompt.title == "Round 1 has only just ended."
    assert adam.press("enter").board.round == "round 2"
    assert adam.press("n space").board.round == "round 3"
    assert offers(jennie.press("u")) == ["strike that move, and keep the later ones"]
    assert jennie.press("space").board.round == "round 2"


@pytest.mark.parametrize(
    ("keys", "reached"),
    [("n n", 2), ("n n enter", 2), ("n n space", 3), ("n s n", 3), ("n u n", 2)],
)
def test_a_round_key_pressed_twice_ends_one_round(new_virus_game, sit, keys, reached):
    keyboard = sit(new_virus_game("Jennie,Adam"))
    keyboard.press(keys)
    assert keyboard.table.state.round == reached


def test_a_round_in_which_nothing_was_entered_ends_without_a_question(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    adam.press("n")
    adam.now = 20
    assert adam.press("n").board.round == "round 3"


def test_a_hand_of_four_leads_to_the_zombie_that_came_with_it(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", "1B", ["hand Run, Run, Dog, Raid"]))
    assert adam.look().todo == "That is 4 of your 5 cards. Enter the zombie cards that you drew."
    assert adam.press("d 1 enter").todo.startswith("Fight 1")
    assert len(adam.player().hand) == 4


def test_hand_entry_goes_on_after_the_reshuffle_that_it_waited_for(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    adam.press("t r r s s h d")
    player = adam.player()
    assert (player.wave, player.saved, player.wounds, len(player.hand)) == (2, 0, [], 5)


def test_the_last_wound_is_offered_when_the_round_cannot_end(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["wound leg", "wound arm", "draw 1"]))
    adam.press("n space")
    assert adam.press("'third_wound'").outcome == "lost"


def test_a_second_copy_in_hand_has_a_key_of_its_own(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["hand Survivor, Survivor, Run, Run, Run", "play Survivor"]))
    assert key_of(adam, "prepare Survivor") != key_of(adam, "play Survivor")
    assert all(card.action.key for card in adam.look().board.players[0].cards if card.label == "Survivor")


def test_ruths_pub_is_in_play_in_2b(new_virus_game, sit):
    ruth = sit(new_virus_game("Ruth", "2B"))
    assert "Pub" not in [choice.label for choice in ruth.press("q").prompt.choices]
    assert [entry.card for entry in ruth.player().play_area] == ["Pub"]
    assert not any("Pub" in line and "scout" in line for line in str(ruth.table.briefing()).splitlines())


@pytest.mark.parametrize("seed", [0, 1, 2, 23, 26])
def test_whoever_presses_only_what_is_lit_is_never_stuck(new_virus_game, sit, seed):
    """Each way of entering in turn. A question is answered at random, among its likely answers."""
    rng, opening = random.Random(seed), [["wound leg"], [], ["hand Run, Dog, Survivor, Survivor, Safe House"]]
    sitter = sit(new_virus_game("Adam", "1B", [f"Adam {line}" for line in opening[seed % 3]]))
    for _ in range(150):
        sitter.now += 5
        view = sitter.look()
        if view.outcome or sitter.table.state.round > 5:
            return
        if view.prompt:
            ways = [
                each for each in view.prompt.choices if each.likely and each.key not in ("backspace", "space")
            ]
        else:
            ways = [each for each in (*view.actions, *view.notice.offers) if each.lit]
            if view.notice.kind == "illegal":
                ways = list(view.notice.offers) or ways
        assert view.todo and ways, (view.todo, view.notice)
        assert sitter.seat.act(rng.choice(ways).id, view.seq)
    pytest.fail(f"Going round in circles: {view.todo} {view.notice}")


def test_the_cards_stay_on_the_board_when_the_play_area_is_as_it_began(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["prepare Survivor", "play Safe House"]))
    view = adam.look()
    assert "Machete" in [card.label for card in view.board.players[0].cards]
    assert "reward" in view.todo and view.todo not in view.notice.text
