import json
import random

import pytest

from companion.epics.advisor.advice import advise
from companion.epics.episodes import rulebook_episodes
from companion.epics.heroes import DATA, hero_cards
from companion.epics.setup import deal, new_game, win_chance
from companion.epics.simulation import PLAYERS, SimulatedGame, life_left, play_deal, win_rate
from companion.epics.simulation import play as play_out
from companion.epics.state import Episode
from tests.epics.playing import RULES, at_turn, game, play, with_lives
from tests.seeds import seeds

ODD_EVENTS = [
    "[2] (1)(2)(3)",
    "[4] (5)(5)",
    "(1)(1) -> 15+",
    "[1] 20+",
    "[3] 2-",
    "[2] 3- | 12+",
    "(6) -> @(6)",
]


def test_advice_records_nothing_and_gives_a_line_and_a_reason():
    verdict = RULES.judge_line(play(game(), "episode Serenity; hero Zoe; roll 6 6 6 6 1 1"), "tanács")
    assert (verdict.kind, verdict.after, verdict.data) == ("legal", None, {"line": "keep 6 6 6 6"})
    assert "%" in str(verdict.message)


def test_it_takes_the_hero_for_the_job():
    assert advise(play(game("Safe"), "episode Safe")).move.name in ("Wash", "River")


@pytest.mark.parametrize("hero", ["Malcolm", "Zoe", "Kaylee"])
def test_a_hero_picked_for_the_wrong_job_spends_no_life_on_it(hero):
    assert advise(play(game("Safe,Ariel"), f"episode Safe; hero {hero}")).move.line == "rest"


def test_a_reroll_that_cannot_be_enough_is_explained_as_a_step():
    advice = advise(play(game("Out of Gas,Ariel"), "episode Out of Gas; hero Malcolm"))
    assert advice.move.line == "reroll 6 6 6"
    assert str(advice.why).startswith("One reroll cannot meet the event")


@pytest.mark.parametrize(
    ("state", "plan"),
    [
        (play(game("Safe"), "episode Safe"), "The plan: "),
        (
            at_turn("Book", "6 1 1", "[3] 18+", **dict.fromkeys(hero_cards(), 0) | {"Book": 3}),
            "Then Book turns a 1 to 6",
        ),
        (play(at_turn("Jayne", "6 6 6 6 1 1", "[6] 36+"), "rest"), "Wash flips two 1s"),
    ],
    ids=["hero", "ability", "handed over"],
)
def test_advice_names_its_plan(state, plan):
    assert plan in str(advise(state).why)


def test_a_die_kept_for_an_ability_is_said_to_be_so():
    state = with_lives(new_game([Episode(name="Ones", events=["[8] @(1)"])]), Jayne=0, Zoe=0)
    advice = advise(play(state, "episode Ones; hero Wash; roll 6 6 2 3 3 4 4 5"))
    assert 6 in advice.move.faces
    assert "if the rest fall well, Wash flips" in str(advice.why)


def test_advice_on_a_throw_also_covers_its_being_the_end_result():
    advice = advise(play(game(), "episode Serenity; hero Malcolm; roll 6 6 6 6 6 1"))
    assert advice.move.line == "keep 6 6 6 6 6"
    assert "If the throwing is already over: Malcolm " in str(advice.why)


def test_a_plan_may_take_dice_away():
    state = at_turn("Kaylee", "5 5 6 6", "[4] (5)(5)")
    assert "Then Kaylee takes away a 6, and the event is met" in str(advise(state).why)


def test_it_keeps_a_life_while_free_rolls_are_likely_to_do():
    assert advise(at_turn("Book", "1 1 1", "[3] 12+")).move.line == "rest"


def test_the_last_hero_spends_the_last_life():
    state = at_turn("Book", "6 6 1", "[3] 18+", **dict.fromkeys(hero_cards(), 0) | {"Book": 2})
    assert advise(state).move.line == "use 1 to 6"


def test_simon_rerolls_by_passing_life_to_river():
    assert advise(at_turn("Simon", "6 6 1", "[3] 18+", River=1)).move.line == "use River 1"


def test_inara_stands_up_the_only_hero_who_can_finish():
    state = at_turn("Kaylee", "6", "[1] 12+", River=0)
    assert advise(play(state, "rest; hero Inara")).move.name == "Kaylee"


def test_it_warns_for_kaylee_and_gives_her_the_reward():
    state = with_lives(game(), Kaylee=1, Book=2)
    assert advise(state).move.line == "episode Ariel"
    advice = advise(play(state, "episode Serenity; hero Zoe; dice 666666"))
    assert advice.move.line == "solved Kaylee"
    assert "Kaylee is about to die" in str(advice.why)


@pytest.mark.parametrize("seed", seeds(20, quick=2))
@pytest.mark.parametrize("player", PLAYERS)
def test_every_move_is_legal_until_the_game_ends(player, seed):
    """With worn crews, several players and events unlike the rulebook's. A refused move raises."""
    rng = random.Random(seed)
    episodes = [Episode(name="Odd", events=rng.sample(ODD_EVENTS, 2)), *deal(rulebook_episodes(), 1, seed)]
    players = rng.choice([1, 2, 9])
    owned = rng.sample(list(hero_cards()), players) if players > 1 else []
    state = new_game(episodes, players=players, owned=owned, reward=seed % 2 == 0, episode_heal=seed % 3 == 0)
    for hero in state.heroes:
        hero.life = rng.randint(hero.owner == 1, hero.full_life)
    assert play_out(state, PLAYERS[player], rng).outcome


@pytest.mark.long
def test_the_advisor_loses_at_most_half_as_often_as_the_greedy_player():
    def losses(player):
        return sum(
            not play_deal(PLAYERS[player], 0, game, 8, reward=False, episode_heal=False).won
            for game in range(4)
        )

    assert 2 * losses("advisor") <= losses("greedy") > 0


def test_intervals():
    results = [SimulatedGame(True, 10), SimulatedGame(True, 14)] * 4 + [SimulatedGame(False, 0)] * 2
    assert win_rate(results) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert life_left(results) == pytest.approx((12, 10.518, 13.482), abs=1e-3)
    assert life_left(results[-3:]) is None


def test_the_estimate_passes_through_the_measured_rates_and_falls_with_difficulty():
    for series in map(json.loads, (DATA / "measured.jsonl").read_text().splitlines()):
        rules = {"reward": series["reward"], "episode_heal": series["episode_heal"]}
        assert win_chance(series["player"], series["episodes"], **rules) == pytest.approx(
            series["win_rate"]["mean"]
        )
    four, six, eight = (win_chance("greedy", count, reward=False, episode_heal=False) for count in (4, 6, 8))
    assert four > six > eight
