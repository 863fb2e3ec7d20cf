"""What was entered binds, and what was not is never passed over in silence."""

import pytest

from tests.virus.playing import Playing

TWO_WEAPONS = "prepare Machete; prepare Rifle"
ONE_HEAL = "prepare Pub; wound leg; wound arm; play Safe House"


def played(game, lines):
    playing = Playing(*game.split("/"))
    playing.do(lines)
    return playing


@pytest.mark.parametrize(
    ("game", "before", "move", "kind"),
    [
        ("Adam/1B", "draw 1 1 1 1; play Run", "play Run", "illegal"),
        ("Adam/2A", "prepare Machete; play Safe House; destroy Machete", "save", "legal"),
        ("Adam/2A", "prepare Machete; play Safe House; destroy Machete; save", "save", "illegal"),
        ("Adam/2A", "prepare Machete; play Safe House; destroy Machete; round", "save", "depends"),
        ("Adam/2B", "round; round; reshuffle", "draw 2", "depends"),
        ("Adam/2B", "round; round; reshuffle", "draw 3", "illegal"),
        ("Adam/2B", "round", "draw 2", "illegal"),
        ("Adam/1B", "draw 1 1 1 1; scout", "play Dog", "illegal"),
        ("Ruth/1B", "draw 1 1 1; scout; play Shotgun", "prepare Pub", "illegal"),
        ("Adam/1B", "draw 1 1 1; play Run", "play Run", "legal"),
        ("Adam/1C", "draw 1; scout; scout; scout", "scout", "depends"),
        ("Adam/1C", "draw 1; scout; scout; scout; scout", "scout", "illegal"),
        ("Adam/1C", "scout; scout; scout; scout; scout", "scout", "depends"),
        ("Adam/1C", "draw 1; prepare Blockbuster; scout", "play Run", "depends"),
        ("Adam/1C", "confirm Blockbuster; draw 1; prepare Blockbuster; scout", "play Run", "illegal"),
        ("Adam/1C", "draw 1; scout", "hand 3 Run, Dog", "depends"),
        ("Adam/1C", "", "save 6", "legal"),
        ("Adam/1C", "prepare Survivor; play Safe House", "save", "legal"),
        ("Adam/1C", "prepare Survivor; play Safe House", "save 6", "depends"),
        ("Adam/1C", "prepare Survivor; play Safe House; save", "save", "depends"),
        ("Adam/1C", "hand 3 Run, Dog, Raid", "save 3", "depends"),
        ("Adam/1C", "wound leg", "heal", "depends"),
        ("Adam/1C", "wound leg; hand 3 Run, Dog, Raid", "heal", "depends"),
        ("Adam/1C", ONE_HEAL, "heal leg", "legal"),
        ("Adam/1C", f"{ONE_HEAL}; heal leg", "heal arm", "depends"),
        ("Adam/1C", f"{ONE_HEAL}; heal leg", "use Pub", "depends"),
        ("Adam/1C", f"{ONE_HEAL}; use Pub leg", "heal arm", "depends"),
        ("Adam/1C", "draw 1; prepare Pub; play Safe House; attack leg", "use Pub", "depends"),
        ("Adam/2A", "", "hand VIP", "illegal"),
        ("Adam/2A", "", "scout VIP", "illegal"),
        ("Adam/2A", "", "set VIP sideways", "illegal"),
        ("Adam/X1", "", "scout Car", "illegal"),
        ("Adam/X1", "", "reward MC", "illegal"),
        ("Adam/2B", "hand Run; scout Pub; scout Tunnel", "scout Lab", "legal"),
        ("Adam/2B", "hand Run; scout Pub; scout Rifle", "scout Car", "illegal"),
        ("Adam/1C", "prepare Car; prepare MC; correct MC type equipment", "round", "legal"),
        ("Adam/1C", "prepare Car; prepare Gasoline; correct Gasoline type vehicle", "round", "illegal"),
        ("Adam/1C", f"{TWO_WEAPONS}; prepare Crowbar; correct Crowbar type trap", "round", "legal"),
        ("Adam/1C", f"{TWO_WEAPONS}; wound arm; heal; correct Rifle type trap", "round", "legal"),
        ("Adam/1C", "prepare Car; prepare MC; force round", "round", "legal"),
    ],
)  # fmt: skip
def test_verdict(game, before, move, kind):
    assert played(game, before).check(move).kind == kind


def test_the_table_shows_a_debt_as_the_cards_now_read(adam):
    adam.do("prepare Car; prepare MC; correct MC type equipment")
    assert adam.shown()["must_destroy"] == []


@pytest.mark.parametrize(
    ("game", "loss", "lapses"),
    [
        ("Ruth/1C", "destroy Pub", True),
        ("Adam/1C", "destroy Lab", True),
        ("Adam/1C", "discard Tunnel", True),
        ("Adam/1C", "draw 1; use Dog", False),
        ("Adam/1C", "play Safe House", False),
        ("Ruth/1C", "set Pub gone", True),
        ("Ruth/1C", "set Pub sideways", True),
        ("Adam/1C", "draw 1; attack prevented", False),
        ("Adam/1A", "draw 1; attack prevented", True),
        ("Adam/1C", "wound leg; heal leg", False),
        ("Adam/1A", "wound leg; heal leg", True),
        ("Adam/1A", "draw 1; use Dog", True),
        ("Adam/1A", "play Safe House", True),
        ("Adam/1A", "save", True),
        ("Adam/1A", "draw 1; play Run", False),
        ("Adam/1A", "draw 1; use Machete", False),
        ("Adam/free", "destroy Car", True),
        ("Adam/free", "save", False),
    ],
)
def test_a_tick_lapses_when_a_card_that_may_have_counted_is_lost(game, loss, lapses):
    playing = played(game, "save 6; goal yes")
    asked_again = any(offer.move.verb == "goal" for offer in playing.do(loss).offers)
    assert asked_again == lapses
    assert playing.do("round").after.outcome == (None if lapses else "won")


@pytest.mark.parametrize(
    ("game", "move", "reminded"),
    [
        ("Adam/1A", "draw 1; kill 1", True),
        ("Adam/1A", "draw 1; discard-card 1", True),
        ("Adam/1A", "return 1", True),
        ("Adam/1A", "wound arm", True),
        ("Adam/1A", "wound leg", False),
        ("Adam/1A", "draw 1; use Machete", False),
        ("Adam/1A", "goal no; draw 1; kill 1", False),
        ("Adam/1C", "draw 1; kill 1", False),
        ("Adam/1C", "wound arm", False),
    ],
)
def test_a_move_that_may_hide_a_lost_card_keeps_the_tick_and_reminds_of_it(game, move, reminded):
    playing = played(game, "save 6; goal yes")
    assert ("untick the goal" in str(playing.do(move).message)) == reminded
    assert playing.do("round").after.outcome == (None if "goal no" in move else "won")


@pytest.mark.parametrize(
    ("before", "move", "names"),
    [
        ("wound leg", "heal leg", "Pub, Food or Medkit"),
        (f"{ONE_HEAL}; use Pub leg", "heal arm", "Food or Medkit"),
        ("", "save", "Safe House"),
        ("draw 1", "kill 1", "Machete"),
        ("draw 1", "discard-card 1", "Run"),
    ],
)
def test_a_question_about_a_bare_move_says_which_cards_do_it(before, move, names):
    game = played("Adam", before)
    verdict = game.rules.judge(game.state, game.rules.read(game.state, move), asking=True)
    assert verdict.kind == "depends"
    assert names in str(verdict.condition)


def test_ammo_goes_under_the_weapon_and_is_not_discarded():
    steps = [str(step.text) for step in played("Ruth", "").do("prepare Shotgun ammo 2").steps]
    assert steps == ["Put 2 cards from your hand under the Shotgun as ammo."]


def test_a_card_that_is_said_to_lie_sideways_cannot_be_used():
    verdict = played("Adam", "draw 1").check("use Machete sideways")
    assert (verdict.kind, verdict.rules[0]) == ("illegal", "virus.use")


@pytest.mark.parametrize(
    ("drawn", "move", "left"),
    [
        ("1 1 2", "use Flamethrower on 1 2", [(1, 0)]),
        ("1 2 2", "kill 3 on 2 1", [(2, 0)]),
        ("1 1 2", "kill 3 on 1 1 2", [(2, 1)]),
        ("1 1 2", "kill 2 on 1", [(2, 0)]),
    ],
)
def test_each_size_named_is_one_card(drawn, move, left):
    game = played("Adam", f"add 1 2 2; draw {drawn}; {move}")
    assert [(card.size, card.killed) for card in game.state.players[0].attacking] == left


def test_each_choice_of_cards_that_is_offered_does_what_it_says():
    game = played("Adam", "add 1 2; draw 1 1 2")
    assert [offer.line for offer in game.check("kill 3").offers] == [
        "Adam kill 3 on 1 1 2",
        "Adam kill 3 on 2 1",
    ]


def test_a_helper_is_told_whose_pile_the_card_goes_to():
    game = played("Adam,Ruth", "Ruth draw 1")
    assert "to Ruth's discard pile" in str(game.check("Adam play Run at Ruth").message)
    assert "Ruth's 1 goes on top" in str(game.check("Adam use Dog at Ruth").message)


@pytest.mark.parametrize(("before", "kind"), [("", "illegal"), ("round", "depends")])
def test_an_unentered_tunnel_waives_a_cost_only_if_it_could_have_been_paid_for(before, kind):
    game = played("Adam", f"{before}; add 1 1; draw 1 1 1; play Dog; play Survivor")
    assert game.check("prepare Survivor").kind == kind


@pytest.mark.parametrize(
    "lines", ["set zombie-pile 4; reshuffle took 4", "hand 1", "set attacking", "set wounds"]
)
def test_an_empty_list_gets_a_sentence_of_its_own(lines):
    assert ": nincs" not in Playing("Adam").do(lines).message.render("hu")
