"""After the Virus through the seat alone."""

import json
import shutil

import pytest

from companion.seat.view import as_json
from companion.virus.language.moves import Move
from tests.seat.playing import actions_in, enquire


def keyed(view):
    return {action.label: action.key for action in view.actions if action.group == "shortcut"}


def test_a_whole_game(new_virus_game, sit):
    table = sit(new_virus_game("Jennie,Adam", "1B"))
    table.press("d 1 1 enter x s s 2 d 1 enter l s n")
    assert (table.player(1).wounds, table.player(1).attacking) == (["leg"], [])
    table.press("1 s 2 h s s n")
    assert "Jennie" in table.said and "Adam" in table.said
    table.press("space")
    assert [table.player(index).wave for index in (0, 1)] == [2, 2]
    won = table.press("s 1 s n")
    assert (won.outcome, won.notice.kind) == ("won", "won")
    assert json.loads(json.dumps(as_json(won)))["board"]["players"][1]["saved"]["value"] == 4


def test_a_death_gets_no_tick(new_virus_game, sit):
    assert sit(new_virus_game("Adam")).press("b").notice.kind == "lost"


def test_a_key_acts_for_the_selected_player_whatever_the_names(new_virus_game, sit):
    table = sit(new_virus_game("Adam=Ruth!,Ruth"))
    table.press("2 s")
    table.seat.enter("wound leg")
    assert [(each.saved, each.wounds) for each in table.table.state.players] == [(0, []), (1, ["leg"])]


@pytest.mark.parametrize(
    "move",
    [
        Move("wound", "Adam", words=("nose",)),
        Move("wound", "Ruth", words=("leg",)),
        Move("wound", "Adam"),
        Move("dance", "Adam"),
        Move("save", "Adam", numbers=(-1,)),
        Move("save", "Adam", numbers=("1",)),
        Move("draw", "Adam", numbers=(5,)),
        Move("play", "Adam", cards=("Bazooka",)),
        Move("prepare", "Adam", cards=("Shotgun",), ammo=-1),
        "wound leg",
    ],
    ids=str,
)
def test_a_malformed_move_is_an_error(new_virus_game, sit, move):
    table = sit(new_virus_game("Adam")).table
    assert (table.play(move).kind, table.seq) == ("error", 0)


def test_the_wound_to_heal_is_asked_for_only_when_there_is_a_choice(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["wound leg", "wound arm"]))
    assert [choice.label for choice in adam.press("h").prompt.choices] == ["leg", "arm"]
    adam.press("a")
    assert adam.player().wounds == ["leg"]
    adam.press("h")
    assert adam.player().wounds == []


def test_the_goal_is_ticked_and_unticked(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert [adam.press("g").board.players[0].goal.text[0] for _ in range(2)] == ["☑", "☐"]


def test_the_limit_is_asked_for_until_it_is_met(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["prepare Machete", "prepare Chainsaw"]))
    assert [choice.label for choice in adam.press("a").prompt.choices] == [
        "destroy Machete",
        "destroy Chainsaw",
    ]
    assert adam.press("escape n").notice.kind == "illegal"
    assert adam.press("space 2").board.players[0].warning.text == "arm: 1 weapon at most"


def test_the_common_moves_keep_their_places(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    views = [adam.press(keys) for keys in ("", "l", "d 1 enter", "t r enter", "b")]
    assert len({tuple(each.id for each in view.actions if each.group == "main") for view in views}) == 1


def test_a_hand_is_five_picks_and_then_the_menu(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    listed = [choice.label for choice in adam.press("t").prompt.choices if choice.likely]
    assert listed == ["[1]", "Run", "Survivor", "Safe House", "Dog", "Raid", "another card"]
    keys = keyed(adam.press("1 r s s h"))
    assert (adam.player().hand, adam.player().drawn, adam.table.seq) == (
        ["Run", "Survivor", "Survivor", "Safe House"],
        1,
        1,
    )
    survivor = keys["play Survivor"]
    assert keyed(adam.press(survivor))["prepare Survivor"] == survivor
    adam.press(f"{keys['play Run']} {survivor}")
    assert adam.player().attacking == []
    assert [(entry.card, entry.prepared) for entry in adam.player().play_area][1:] == [("Survivor", True)]


def test_the_last_cards_of_a_hand_follow_by_themselves(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["hand Run, Run, Run, Dog, Raid", "round"]))
    adam.press("t enter")
    assert (sorted(adam.player().hand), adam.player().drawn) == (["Safe House", *["Survivor"] * 3], 1)


@pytest.mark.parametrize(
    ("lines", "card", "verb"),
    [
        (["play Survivor", "prepare Survivor"], "Survivor", "play"),
        (["play Survivor"], "Survivor", "prepare"),
        ([], "Rifle", "scout"),
        (["scout Rifle"], "Rifle", "retrieve"),
        (["prepare Machete", "draw 1"], "Machete", "use"),
        (["wound leg"], "Run", "play"),
    ],
)
def test_a_picked_cards_likely_move(new_virus_game, sit, lines, card, verb):
    adam = sit(new_virus_game("Adam", lines=lines))
    assert adam.key(adam.press(f"c '{card}'"), "enter").label == verb


def test_a_reshuffle_that_gave_other_cards_is_put_right_in_two_keys(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["set wave 4", "set draw-pile 2"]))
    step = adam.press("r").notice.steps[0]
    assert "top 5" in step.text and step.expect == (1, 1, 1, 1, 2)
    assert adam.press("=").prompt.choices[0].label == "1+1+1+1+1"
    adam.press("a")
    assert (adam.player().wave, adam.player().zombie_pile) == (5, [2, 2, 2, 2, 3, 3, 3, 4, 4])
    adam.press("u u r = 1 1 2 2 2")
    assert adam.player().zombie_pile == [2, 3, 3, 3, 4, 4]


def test_a_slip_in_naming_the_cards_taken_keeps_the_question_open(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    assert adam.press("r = 1").prompt.title == "Off the zombie pile 1/2: 1 _"
    assert adam.press("enter").notice.kind == "illegal"
    adam.press("1 2")
    assert (adam.player().wave, adam.player().zombie_pile[0]) == (2, 2)
    adam.press("= 1 1")
    assert (adam.player().wave, adam.player().zombie_pile[:3]) == (2, [1, 1, 2])


def test_several_who_reshuffle_are_told_in_one_sentence_and_offered_one_count(new_virus_game, sit):
    table = sit(new_virus_game(lines=["Ruth set wave 2", "round"]))
    notice = table.press("n space").notice
    assert notice.text == "Jennie and Adam reshuffle: wave 2. Ruth reshuffles: wave 3."
    assert [offer.label for offer in notice.offers] == ["count the draw pile"]
    assert table.press("space 2 1 3 enter").board.players[1].draw_pile.note.text == "13 cards"


def test_one_of_several_reshuffles_is_put_right(new_virus_game, sit):
    table = sit(
        new_virus_game(
            "Jennie,Adam,Ruth",
            lines=["Adam add 1 1", "Adam return 1", "Ruth add 1 1", "Ruth return 1", "round"],
        )
    )
    view = table.press("n space")
    checks = [step for step in view.notice.steps if step.not_so]
    assert [step.expect for step in checks] == [(1, 1), (1, 2)]
    assert [step.text[:13] for step in view.notice.steps] == [
        "Jennie: Move ",
        "Adam and Ruth",
        "Shuffle the d",
    ]
    assert [step.expect for step in sit(table.table.path, "Ruth").look().notice.steps] == [(1, 2), ()]
    table.press("= 2 1 1")
    assert [table.player(index).zombie_pile[:4] for index in range(3)] == [
        [2, 2, 2, 2],
        [2, 2, 2, 2],
        [2, 2, 2, 3],
    ]


def test_what_is_due_or_was_missed_stays_on_offer(new_virus_game, sit):
    table = sit(new_virus_game(lines=["Ruth add 1", "Ruth return 1"]))
    assert table.press("n n space 2 r").notice.offers[0].label == "reshuffle: Jennie and Ruth"
    assert [offer.label for offer in table.press("n space 1").notice.offers] == ["Ruth missed a reshuffle"]
    assert table.press("3 r").notice.steps[0].text.startswith("Move no cards")
    assert table.press("=").prompt.title == "Ruth: match the table"
    assert [table.player(index).wave for index in range(3)] == [2, 2, 2]


def test_a_count_is_offered_while_the_deck_is_shuffled(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    assert adam.press("r").board.players[0].draw_pile.note.text.startswith("about")
    assert adam.press("space 1 3 enter").board.players[0].draw_pile.note.text == "13 cards"


def test_matching_the_table(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert adam.press("e 1 escape").board.players[0].zombie_pile.cards[:6] == (1, 1, 1, 1, 1, 2)
    adam.press("e f 4 l t 1 enter y 'Dog' p s 3 enter")
    player = adam.player()
    assert (player.zombie_pile.count(4), player.wounds, player.saved) == (1, ["leg"], 3)
    assert ([card.size for card in player.attacking], player.play_area[-1].prepared) == ([1], True)
    assert adam.look().prompt.kind == "sheet"


def test_a_refused_entry_leaves_the_match_sheet_open(new_virus_game, sit):
    view = sit(new_virus_game("Adam")).press("e z 4 4 4 enter")
    assert (view.notice.kind, view.prompt.title) == ("illegal", "Adam: match the table")


def test_a_slip_in_the_starting_deck_keeps_what_was_typed(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    view = adam.press("e c")
    adam.seat.act(view.prompt.choices[0].id, view.seq, "3 Run, Dgo")
    assert (adam.look().prompt.value, "dgo" in adam.look().prompt.note) == ("3 Run, Dgo", True)


def test_a_hand_waits_for_a_reshuffle_that_is_surely_due(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    assert adam.press("t r").prompt.title.startswith("Adam's hand 0/5")
    assert adam.player().wave == 2


def test_an_undone_move_is_named_without_its_instructions(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    assert adam.press("r u").notice.text == "Taken back: Adam reshuffles."
    assert "Move the top 2" in adam.press("U").notice.text


def test_a_hand_entered_again_takes_five_keys_and_replaces_the_first(new_virus_game, sit):
    adam = sit(new_virus_game("Adam"))
    assert adam.press("t 1 r r s d t").prompt.choices[0].likely  # the zombie card
    adam.press("r r s s s")
    assert (adam.player().hand, adam.player().attacking) == (["Run"] * 2 + ["Survivor"] * 3, [])
    assert (adam.player().saved, len(adam.table.moves())) == (0, 1)


def test_a_tap_on_an_attacker_answers_which_card_the_weapon_hits(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["add 3", "draw 1 3", "prepare Shotgun ammo 2"]))
    adam.seat.enter("use Shotgun")
    view = adam.look()
    assert (view.notice.kind, view.notice.text, view.notice.offers) == ("info", "Which zombie card?", ())
    adam.seat.act(view.board.players[0].attackers[1].action.id, view.seq)
    assert (adam.player().attacking[1].killed, adam.player().play_area[-1].ammo) == (1, 1)


def test_a_slip_in_retyping_a_move_is_never_offered_as_a_new_one(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["save"]))
    view = adam.press("v 'saves' 'Type'")
    adam.seat.act(view.prompt.choices[0].id, view.seq, "sav 2")
    assert (adam.look().prompt.value, adam.look().notice.offers) == ("sav 2", ())


def test_a_hand_entered_after_a_card_was_played_asks_for_what_is_left(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["hand Run, Run, Dog, Survivor zombies 1", "play Run"]))
    assert adam.press("t enter").prompt.title.startswith("Adam's hand 0/3")


def test_the_steps_of_a_way_out_go_on_when_another_seat_takes_one(new_virus_game, sit):
    path = new_virus_game("Adam", lines=["add 2 3", "draw 2 3", "hand Run, Survivor, Survivor"])
    first, second = sit(path), sit(path)
    steps = [each.press("y enter enter").prompt.title for each in (first, second)]
    first.press("enter")
    assert (steps[1], second.look().prompt.title) == ("Step 1/4", "Step 1/3")


def test_raising_the_wave_offers_the_missed_reshuffles(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["round", "round"]))
    assert adam.press("e w 3 enter").prompt.choices[0].label == "make up 2 missed reshuffles"
    board = adam.press("enter escape").board.players[0]
    assert (board.wave.value, adam.player().deck.zombies) == (3, [1, 1, 1, 1, 1, 2])
    assert "RESHUFFLE" not in board.zombie_pile.note.text


def test_a_past_move_is_changed_or_struck_from_the_log(new_virus_game, sit):
    table = sit(new_virus_game(lines=["Adam wound leg", "Ruth save", "round", "Jennie save"]))
    table.press("v 'Adam' 'Ruth'")
    assert [table.player(index).wounds for index in (1, 2)] == [[], ["leg"]]
    table.press("v 'round' 'Strike'")
    assert (table.table.state.round, table.player(0).saved) == (1, 1)
    assert not any(line.startswith("Round 2") for line in table.look().log)
    table.press("u")
    assert table.table.state.round == 2


def test_a_strike_that_later_moves_rest_on_is_refused_and_can_take_them_too(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["wound leg", "save", "heal leg"]), lang="hu")
    view = adam.press("v")
    adam.seat.act(view.prompt.choices[-1].id, view.seq)
    refusal = adam.press("'Törlöm'").notice
    assert refusal.kind == "illegal" and "heal" not in refusal.text
    adam.press("space")
    assert (adam.player().saved, len(adam.table.moves())) == (1, 1)


def test_survive_spoils_nothing_until_asked_and_records_each_step(new_virus_game, sit):
    adam = sit(new_virus_game("Adam", lines=["add 2", "add 3", "draw 2 3"]))
    assert adam.press("y").prompt.title == "Adam, what is in your hand?"
    answer = adam.press("t r s s").notice.text
    assert answer.startswith("Yes, with one wound") and "Machete" not in answer.split("\n")[0]
    view = adam.press("enter enter")
    while view.prompt:
        view = adam.press("enter")
    assert (adam.player().attacking, len(adam.player().wounds)) == ([], 1)


def test_an_answered_question_offers_its_move_while_it_holds(new_virus_game, sit):
    path = new_virus_game(lines=["Adam draw 1"])
    adam = sit(path, "Adam")
    asked = enquire("can I run?", adam.seat)
    assert (asked.ruling.text[:3], adam.table.seq) == ("Yes", 1)
    sit(path).press("2 x")
    assert not adam.seat.act(asked.take.id, asked.seq)


@pytest.mark.long
@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_action_of_a_view_can_be_taken_and_shown(new_virus_game, sit, lang):
    lines = [
        "Adam prepare Shotgun ammo 1",
        "Adam scout Rifle",
        "round",
        "Adam draw 1",
        "Adam hand Run, Dog",
        "Adam wound arm",
    ]
    path = new_virus_game(lines=lines)
    for number, wanted in enumerate({action.id for action in actions_in(sit(path, "Adam").look())}):
        adam = sit(shutil.copy(path, path.with_name(f"copy-{number}")), "Adam", lang)
        assert adam.seat.act(wanted, adam.look().seq), wanted
        assert as_json(adam.look())["lang"] == lang


@pytest.mark.parametrize(("begun", "left"), [("t r s", "1/5: Run"), ("d 1 1", "[1]")])
def test_undo_takes_back_what_is_half_entered_before_any_move(new_virus_game, sit, begun, left):
    table = sit(new_virus_game("Jennie", "1B"))
    view = table.press(f"a {begun}")
    table.seat.act("undo", view.seq)
    assert table.player().wounds == ["arm"]
    assert table.look().prompt.title.count(left) == 1
    assert "Survivor" not in table.look().prompt.title
