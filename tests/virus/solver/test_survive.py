from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.core.text import LANGUAGES
from companion.replies import as_json
from companion.table import Table
from companion.virus.solver.plan import survive
from companion.virus.state import InPlay
from tests.virus.playing import Playing
from tests.virus.solver.late_games import late_position
from tests.virus.solver.positions import BOX, score, solved

ONE_WOUND = "add 2; add 3; draw 2 3; hand Run, Survivor, Survivor"
DEATH = "wound leg; add 2; add 3; draw 2 3; hand Run, Run, Dog"


def asked(lines, players="Adam", mission="1C", prepared=()):
    """`prepared` lies ready from an earlier round, before the first player."""
    game = Playing(players, mission)
    first = game.state.players[0]
    first.play_area = [entry for entry in first.play_area if entry.card not in prepared]
    first.play_area += [InPlay(card=name, prepared=True, ammo_round=1) for name in prepared]
    game.do(lines)
    return solved(game.state, game.rules.box)


def lines_of(plan):
    return [move.line for move in plan.moves]


def assumed(plan):
    return " ".join(map(str, plan.assumptions))


def test_the_headline_spoils_nothing_and_the_hint_one_card():
    plan = asked(ONE_WOUND)
    assert (plan.wounds, plan.dies, plan.complete, plan.lacking) == (1, False, True, ())
    assert str(plan.headline) == "Yes, with one wound"
    assert plan.headline.render("hu") == "Igen, egy sebesüléssel"
    assert str(plan.hint) == "Look at your Machete."
    assert list(map(str, plan.keep)) == ["Adam needs Run from the hand: pay costs with the other cards."]


def test_kills_are_spread_so_that_each_whole_card_effect_has_its_card():
    plan = asked("add 1 2 2; draw 1 1 2 2; hand Run", prepared=("Flamethrower", "Cure"))
    assert (plan.wounds, plan.complete) == (0, True)


def test_death_says_by_how_much_and_what_it_assumed():
    plan = asked(DEATH)
    assert (plan.wounds, plan.dies, plan.complete, plan.moves) == (None, True, True, ())
    assert str(plan.headline) == "No: Adam is two zombies short"
    assert "nobody scouts" in assumed(plan)


def test_the_unseen_card_that_it_names_does_save_them():
    assert "An unseen card could still save you: MC" in assumed(asked(DEATH))
    assert not asked(f"{DEATH}; scout MC").dies


def test_no_unseen_card_is_promised_to_an_empty_hand():
    plan = asked("add 1 2 2 3; draw 1 1 2 2 3")
    assert plan.dies and plan.lacking == ()
    assert "unseen" not in assumed(plan)


def test_the_line_survive_replies_as_data_and_records_nothing(new_virus_game):
    with Table(new_virus_game("Adam", lines=ONE_WOUND.split(";"))) as table:
        before = table.seq
        reply = as_json(table.run("survive"), "hu")
        assert (reply["wounds"], reply["dies"], reply["complete"], table.seq) == (1, False, True, before)
        assert reply["headline"] == "Igen, egy sebesüléssel"
        assert all(table.run(line).kind.allowed for line in [*reply["lines"], "round"])


def test_it_kills_rather_than_discards_and_discards_rather_than_lose_a_card():
    assert lines_of(asked("draw 1; hand Run, Run, Run, Dog", prepared=["Machete"])) == ["Adam use Machete"]
    plan = asked("draw 1; hand Run, Run, Survivor, Survivor", "Robert")
    assert lines_of(plan) == ["Robert play Run"]


def test_it_does_not_spend_a_chainsaw_where_a_machete_will_do():
    plan = asked("draw 1; hand Run, Run, Survivor, Survivor", prepared=["Chainsaw"])
    assert lines_of(plan) == ["Adam prepare Machete", "Adam use Machete"]


def test_one_player_helps_another():
    plan = asked(
        "Ruth add 4; Ruth draw 4; Ruth hand Survivor, Survivor, Safe House, Raid; Ruth scout; Ruth scout;"
        "Ruth scout; Ruth scout; Adam hand Run, Survivor, Survivor, Survivor, Raid",
        "Adam,Ruth=Anna",
    )
    assert (plan.wounds, lines_of(plan)) == (0, ["Adam play Run at Ruth"])
    assert str(plan.hint) == "Look at Adam's Run. Adam helps Anna."


def test_the_pub_heals_between_wounds_and_every_survivor_is_saved():
    plan = asked(
        "wound leg; add 4; draw 4; hand Safe House, Raid, Survivor, Scout",
        prepared=["Pub", "Survivor", "Survivor", "Dog"],
    )
    assert (plan.dies, plan.wounds) == (False, 2)
    assert "Adam play Safe House, Survivor" in lines_of(plan)


def test_a_calm_player_heals_another_between_wounds_and_the_ruling_is_named():
    plan = asked(
        "Adam draw; Adam hand none; Ruth add 3; Ruth draw 3; Ruth hand none", "Adam,Ruth", prepared=["Food"]
    )
    assert (plan.wounds, plan.certain) == (3, False)
    assert "Food: Only if" in assumed(plan)


def test_an_effect_on_preparing_that_is_still_open_is_used():
    plan = asked("add 4; draw 4; hand MC, Survivor, Survivor, Raid; prepare MC")
    assert lines_of(plan) == ["Adam discard-card"]


def test_an_unknown_hand_is_asked_for_and_no_way_out_is_not_claimed():
    plan = asked("Adam draw; Ruth add 3; Ruth draw 3", "Adam,Ruth")
    assert plan.lacking == ("Ruth", "Adam")
    assert str(plan.headline) == "Not with the cards entered so far: Ruth is one zombie short"


def test_a_hand_that_cannot_change_the_answer_is_not_asked_for():
    plan = asked("Ruth draw; Adam draw 1; Adam hand Dog, Run, Run, Run", "Adam,Ruth")
    assert (plan.wounds, plan.lacking, plan.assumptions) == (0, (), [])


def test_a_draw_that_was_not_entered_qualifies_the_yes():
    plan = asked("Adam draw 1; Adam hand Dog, Run, Run, Run", "Adam,Ruth")
    assert str(plan.headline) == "Yes, without a wound, against the zombies entered"
    assert plan.lacking == ("Ruth",)


def test_a_card_that_may_have_been_paid_is_not_claimed_in_silence():
    plan = asked("add 3; draw 3; hand Run, Survivor, Survivor, Raid; scout")
    assert lines_of(plan) == ["Adam play Run"]
    assert "Only if Adam still holds Run" in assumed(plan)
    assert plan.lacking == ("Adam",)


def test_it_follows_corrections_and_names_unconfirmed_values():
    hand = "add 2; draw 2; hand Entrenchment, Survivor, Survivor, Raid"
    assert "Entrenchment" in assumed(asked(hand, "Ruth"))
    confirmed = asked(f"confirm Entrenchment; {hand}", "Ruth")
    assert (confirmed.wounds, confirmed.assumptions) == (0, [])
    assert asked(f"correct Entrenchment prepare 4; {hand}", "Ruth").wounds == 2


def test_an_unconfirmed_cost_that_is_out_of_reach_is_named():
    plan = asked("add 4 4; draw 1 4 4; hand Blockbuster, Survivor", "Ruth")
    assert plan.dies
    assert "the cost to prepare Blockbuster" in assumed(plan)


def test_a_card_with_an_effect_unknown_to_the_app_is_left_out_and_named():
    plan = asked(f"correct Machete effect none; {ONE_WOUND}")
    assert plan.wounds == 2
    assert "could not play Machete" in assumed(plan)


def test_a_missions_limit_on_wounds_loses_the_round():
    lines = "add 2; draw 2; hand Survivor, Safe House, Raid, Survivor; scout; scout; scout; scout"
    assert asked(lines).wounds == 2
    assert asked(lines, mission="X3").dies


def test_a_weapon_already_owed_is_destroyed_first():
    plan = asked("draw 1; wound arm", prepared=["Chainsaw", "Machete"])
    assert lines_of(plan) == ["Adam destroy Machete", "Adam use Chainsaw"]


def test_a_game_that_is_over_has_no_line():
    plan = asked("wound brain")
    assert (plan.dies, plan.moves, str(plan.headline)) == (True, (), "The game is over, and lost")


@pytest.mark.parametrize("looks", [0, 3, 20, 100])
@pytest.mark.parametrize("seed", [20, 87, 103])
def test_out_of_time_it_claims_only_what_is_so(seed, looks):
    state, left = late_position(seed, 3), iter(range(looks))
    hurried, full = survive(BOX, state, out_of_time=lambda: next(left, None) is None), solved(state)
    assert looks or not hurried.complete
    assert not hurried.dies or full.dies
    if hurried.wounds is not None:
        assert score(hurried) == score(full) if hurried.complete else score(hurried) >= score(full)
    if not hurried.complete:
        assert "ran out of time" in assumed(hurried)
        assert not str(hurried.headline).startswith("No:")


def test_searches_on_several_threads_share_nothing_and_change_no_state():
    states = [late_position(seed, 2) for seed in range(6)]
    before = [state.model_dump() for state in states]
    with ThreadPoolExecutor(3) as pool:
        plans = list(pool.map(solved, states))
    assert [plan.moves for plan in plans] == [solved(state).moves for state in states]
    assert [state.model_dump() for state in states] == before


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lines", ["", "draw", "draw 1", ONE_WOUND, DEATH])
def test_the_reply_opens_with_its_headline(lines, lang):
    game = Playing()
    game.do(lines)
    verdict = game.check("survive")
    assert verdict.after is None
    assert verdict.message.render(lang).splitlines()[0] == verdict.headline.render(lang)
