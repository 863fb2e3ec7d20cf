"""The coach's advice, chances and review, held against the referee and the physical table."""

import json
import random
from functools import partial

import pytest

from companion.cli.main import main
from companion.core.text import LANGUAGES
from companion.virus.coach.advice import advise, advising
from companion.virus.coach.chances import chances, outlook
from companion.virus.coach.playing import carry_out, choices, favourite
from companion.virus.coach.review import reviewing
from companion.virus.coach.study import Study
from companion.virus.language.moves import Move
from companion.virus.mission import Mission
from companion.virus.solver.plan import survive
from tests.seeds import seeds
from tests.virus.coach.dealt_games import DealtGame, coach, first_thought, plain
from tests.virus.physical import BOX
from tests.virus.playing import MISSIONS, Playing

BRIEFLY = 400


def asked(lines, players="Adam", mission="1C", between=(), work=BRIEFLY):
    game = Playing(players, mission)
    game.do(lines)
    return advise(game.rules.box, game.state, game.state.players[0].name, between, work)


def dealt(seed):
    rng = random.Random(seed)
    mission = sorted(set(MISSIONS) - {"free"})[seed % 8]
    return DealtGame(rng.sample(sorted(BOX.character), 1 + seed % 3), mission, seed)


def in_step(game):
    for seat, player in zip(game.table.seats.values(), game.app.state.players, strict=True):
        assert (player.zombie_pile, player.saved, player.kills) == (seat.pile, seat.saved, seat.kills)


@pytest.mark.parametrize("seed", seeds(24, quick=2))
@pytest.mark.parametrize("coached", [True, False])
def test_following_the_lines_plays_a_physical_game_to_its_end(seed, coached):
    game = dealt(seed)
    game.play(coach if coached else plain(), in_step)
    assert game.table.outcome


def on_the_table(side):
    piles = (side.scouted, side.ready, side.sideways, side.hand + side.draw + side.discard, side.pile)
    ammo = {weapon.name: len(cards) for weapon, cards in side.loaded.items() if cards}
    markers = sorted(side.wounds), side.saved, side.kills, side.mob.horde, sorted(side.owed), len(side.hand)
    return (
        [sorted(card.name or str(card.size) for card in pile) for pile in piles][: 5 - 2 * bool(ammo)],
        ammo,
        markers,
    )


@pytest.mark.parametrize("seed", seeds(40, quick=2))
def test_the_quick_model_moves_cards_as_the_referee_does(seed):
    compared = []

    def checked(box, state):
        study = Study(box, state)
        for option in study.options():
            if (
                option.deeds
                and option.move.verb not in ("scout", "reward")
                and option.move.words != ("brain",)
            ):
                game = study.position.as_entered()
                game.do(option.deeds[0])
                judged = study.after((option.move,)).position.as_entered()
                assert [*map(on_the_table, game.sides)] == [*map(on_the_table, judged.sides)], (
                    option.move.line
                )
                compared.append(option.move)
        return first_thought(box, state)

    dealt(seed).play(checked)
    assert compared


def test_the_coach_never_reads_the_order_of_a_pile():
    game = Playing("Adam", "2B")
    game.do("hand Run, Run, Survivor, Dog, Raid")
    study, thoughts = Study(game.rules.box, game.state), set()
    for seed in range(20):
        model = study.position.imagine(seed)
        deeds = favourite(model, choices(study.policy, model, 0))
        thoughts.add(study.as_move(model, deeds[0]))
        carry_out(study.policy, model, deeds)
    assert len(thoughts) == 1


def test_it_answers_at_once_improves_and_ends_the_same_each_time():
    game = Playing("Jennie,Adam")
    game.do("Jennie hand Run, Run, Survivor, Pistol zombies 1; Adam hand Run, Dog, Raid, Survivor zombies 1")
    first, *later, last = advising(game.rules.box, game.state, "Adam", work=BRIEFLY)
    assert first.move and not first.chance and len(later) > 1
    assert last.done and last.chance.games > later[0].chance.games
    assert str(last.message) == str(advise(game.rules.box, game.state, "Adam", work=BRIEFLY).message)
    game.do("; ".join(move.line for move in last.plan))


def test_killing_and_running_are_weighed_against_each_other():
    advice = asked("hand Run, Survivor, Dog zombies 1 1", mission="1B")
    assert "Run" in advice.move.cards + advice.runner_up.cards


def test_it_takes_a_win_that_is_there():
    game = Playing("Adam", "1B")
    game.do("set saved 3; hand Safe House, Survivor, Run, Run, Raid")
    advice = advise(game.rules.box, game.state, "Adam", work=BRIEFLY)
    while not game.state.outcome:
        game.do(advise(game.rules.box, game.state, "Adam", work=0).move.line.replace("scout", "scout Pub"))
    assert (advice.chance.rate, game.state.outcome, game.state.round) == (1, "won", 1)


def test_the_card_that_saves_is_not_paid_away():
    advice = asked(
        "set saved 2; hand Safe House, Survivor, Survivor, Run, Run; prepare Machete", mission="1B", work=0
    )
    assert (advice.move.line, advice.pay_with) == ("Adam prepare Survivor", ("Run",))


def test_it_finds_the_way_out_that_survive_finds():
    lines = (
        "wound arm; prepare Pub; prepare Survivor; round; add 1; draw 1 1; wound leg; hand Safe House, Dog"
    )
    advice = asked(lines, "Ruth", work=0)
    assert "brain" not in " ".join(move.line for move in advice.plan)
    assert "Ruth use Pub" in " ".join(move.line for move in advice.plan)


def test_nothing_saved_on_wave_six_is_called_hopeless():
    game = Playing()
    game.do("set wave 6")
    *_, chance = chances(game.rules.box, game.state, BRIEFLY)
    assert chance.high < 0.1
    assert "still needs 6 saved (at least 2 plays" in str(outlook(game.rules.box, game.state, chance))


def test_with_no_hand_it_says_what_to_buy_and_what_it_assumed():
    advice = asked("scout Chainsaw; scout Sure Aim; round")
    assert advice.move is None and advice.chance
    assert "go for Chainsaw" in str(advice.message)
    assert "only what was entered" in str(advice.message)


def test_it_compares_the_two_moves_named():
    retrieve = partial(Move, "retrieve", "Adam")
    options = retrieve(cards=("Sure Aim",)), retrieve(cards=("Pub",))
    lines = "set saved 6; scout Sure Aim; scout Pub; round; hand Run, Run, Survivor, Dog zombies"
    advice = asked(lines, between=options)
    assert {advice.move, advice.runner_up} == set(options)


@pytest.mark.parametrize(
    ("lines", "says"),
    [("wound leg; hand Run, Dog, Raid, Survivor zombies 1", "leg wound"), ("round", "Enter your hand")],
)
def test_it_weighs_no_fight_that_is_ruled_out_or_unseen(lines, says):
    advice = asked(lines, between=(Move("kill", "Adam"), Move("play", "Adam", cards=("Run",))))
    assert advice.move is None and says in str(advice.message)


def test_a_player_gets_their_own_move_first_and_no_round_while_a_friend_fights():
    hands = "Jennie hand Run, Run, Survivor, Pistol zombies 1; Adam hand Run, Dog, Raid, Survivor, Survivor"
    assert asked(hands, "Adam,Jennie", work=0).move.player == "Adam"
    waiting = asked("Jennie draw 1; Adam draw; Adam hand none", "Adam,Jennie", work=0)
    assert "round" not in [move.line for move in waiting.plan]


def test_a_goal_in_words_gets_advice_and_no_chance():
    game = Playing("Adam", "free")
    game.do("hand Run, Run, Survivor, Dog zombies 1")
    advice = advise(game.rules.box, game.state, "Adam", work=BRIEFLY)
    assert advice.move and advice.chance is None
    assert list(chances(game.rules.box, game.state)) == []


def own_mission(**parts):
    return Mission.model_validate({"id": "T", "name": {"en": "Test"}, **parts})


def test_a_goal_of_saving_a_named_card_is_played_for():
    mission = own_mission(
        goals=[{"kind": "saved", "cards": ["VIP"]}],
        failures=[{"kind": "lost", "cards": ["VIP"]}],
        setup={"prepared": ["VIP"], "wounds": ["leg"], "extra_zombies": [9]},
    )
    advice = asked("hand Safe House, Run, Run, Run, Raid", mission=mission)
    assert "Adam play Safe House" in [move.line for move in advice.plan]
    assert advice.chance.rate == 1


@pytest.mark.parametrize(("vital", "wounds"), [("Shotgun", 1), ("Car", 0)])
def test_a_card_that_must_not_be_lost_is_not_destroyed(vital, wounds):
    game = Playing("Jennie", own_mission(
        goals=[{"kind": "saved", "count": 9}],
        failures=[{"kind": "lost", "cards": [vital]}],
        setup={"prepared": ["Shotgun"]},
        reminders=[{"text": {"en": "It is dark."}}],
    ))  # fmt: skip
    game.do("draw 1; hand Survivor; set Shotgun ammo 0")
    found = survive(game.rules.box, game.state)
    assert found.wounds == wounds
    assert any("It is dark." in str(text) for text in found.assumptions)
    plan = advise(game.rules.box, game.state, "Jennie", work=BRIEFLY).plan
    assert not any(move.cards[:1] == (vital,) for move in plan)


def test_the_review_finds_a_thrown_game():
    game, history = Playing("Adam", "1B"), []
    game.do("set saved 3; set wave 5; hand Safe House, Survivor, Run, Run, Raid")
    for line in ("prepare Survivor", "play Safe House", "reward Sure Aim", "round"):
        history.append((game.state, game.rules.read(game.state, line)))
        game.do(line)
    *_, review = reviewing(game.rules.box, history, BRIEFLY)
    assert [(number, chance.rate) for number, chance in review.rounds] == [(1, 1)]
    assert [(it.made.verb, it.better.verb) for it in review.costliest] == [("reward", "save")]
    assert all(line.render(lang) for line in review.lines for lang in LANGUAGES)


def test_the_line_replies_as_the_contract_says_and_records_nothing():
    game = Playing("Adam", "1A")
    game.do("hand Run, Run, Survivor, Dog zombies 1")
    verdict = game.check("Adam advise")
    assert verdict.after is None and 0.5 < verdict.data["chance"] <= 1
    assert game.check(verdict.data["line"]).kind.allowed
    assert game.check("advise Dog").kind == "error"


def test_simulate_prints_both_players_and_repeats_itself(capsys):
    command = ["simulate", "virus", "--players", "Adam", "--mission", "1A", "--games", "20", "--json"]
    assert main(command) == main(command) == 0
    coached, plainly, *again = map(json.loads, capsys.readouterr().out.splitlines())
    assert (coached["player"], plainly["player"], coached["games"]) == ("coach", "plain", 20)
    assert coached["win_rate"]["low"] < coached["wins"] / 20 == coached["win_rate"]["mean"]
    assert again == [coached, plainly]
    assert main([*command[:4], "--mission", "free"]) == 2
