import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.epics.game import Rules
from companion.epics.heroes import hero_cards
from companion.epics.state import State
from tests.epics.playing import RULES, at_turn, game, play, refusal, with_lives

OPENED = "episode Serenity; hero Zoe; roll 6 6 1 2 3 4"


def rest_all(*besides):
    return ";".join(f"hero {name}; rest" for name in hero_cards() if name not in besides)


def test_show_in_the_middle_of_an_opening_roll():
    shown = RULES.show(play(game(), f"{OPENED}; keep 6 6"))
    expected = {"game": "epics", "outcome": None, "episode": "Serenity", "event": "[6] 32+", "hero": "Zoe"}
    assert shown.items() >= (expected | {"dice": [6, 6], "to_throw": 4, "met": False}).items()
    assert [hero["life"] for hero in shown["heroes"]] == [6, 5, 5, 6, 6, 6, 5, 4, 5]


@pytest.mark.parametrize(
    ("before", "line", "rule"),
    [
        ("", "hero Zoe", "episodes"),
        ("", "episode Safe", "episodes"),
        ("episode Serenity", "episode Ariel", "episodes"),
        ("episode Serenity", "roll 1 2 3 4 5 6", "turn"),
        ("episode Serenity; hero Zoe", "hero Wash", "turn"),
        ("episode Serenity; hero Zoe; rest", "hero Zoe", "rest"),
        ("episode Serenity; hero Zoe", "roll 1 2 3", "opening-roll"),
        ("episode Serenity; hero Zoe", "use 3 up", "opening-roll"),
        (OPENED, "roll 1 1 1 1 1 1", "opening-roll"),
        (OPENED, "keep 5", "opening-roll"),
        (OPENED, "dice 5 5 5 5 5 5", "opening-roll"),
        (f"{OPENED}; keep 6 6", "rest", "opening-roll"),
        (f"{OPENED}; keep 6 6", "dice 6 5 5 5 5 5", "opening-roll"),
        (f"{OPENED}; keep 6 6; roll 1 1 1 1", "keep 6", "opening-roll"),
        (f"{OPENED}; keep all", "open", "opening-roll"),
        (f"{OPENED}; keep all", "dice 6 6 6 6 6 6", "opening-roll"),
        (f"{OPENED}; rest; hero Jayne; use 6", "open", "opening-roll"),
        (OPENED, "solved", "notation"),
        (OPENED, "reroll 1 2 3 4", "reroll"),
        (OPENED, "reroll 5", "reroll"),
        (f"{OPENED}; reroll 1 2; roll 3 3", "roll 4 4", "reroll"),
        ("episode Serenity; hero Zoe; dice 666666; solved; roll 6666111", "keep 6 6", "opening-roll"),
    ],
)
def test_refusals_cite_their_rule(before, line, rule):
    assert f"epics.{rule}" in refusal(play(game(), before), line)


def test_a_use_that_changes_nothing_says_so():
    state = play(game(), "episode Serenity; hero Malcolm; dice 666111")
    said = [str(Rules({}).judge_line(state, line).message) for line in ("use 6", "use 1")]
    assert ["changes nothing" in message for message in said] == [True, False]


@pytest.mark.parametrize("line", ["solved Zoe", "use Zoe"])
def test_a_hero_at_full_life_gains_nothing(line):
    state = play(game(), f"episode Serenity; hero Simon; dice 666666; {line}")
    assert state.named("Zoe").life == 5


def test_a_reroll_costs_one_life_for_up_to_three_throws():
    state = play(game(), f"{OPENED}; reroll 1 2 3; roll 6 1 1; keep 6; roll 5 1; keep 5; roll 6; keep all")
    assert (state.met, state.named("Zoe").life) == (True, 4)
    assert play(state, "solved Zoe").named("Zoe").life == 5


def test_the_dice_stay_for_the_next_hero_who_may_open_anew():
    state = play(game(), f"{OPENED}; rest; hero Wash")
    assert (state.dice, state.to_throw) == ([6, 6, 1, 2, 3, 4], 0)
    assert play(state, "open").to_throw == 6
    assert play(state, "dice 6 6 6 6 6 5").met


def test_a_new_turn_on_a_fresh_event_has_its_opening_roll():
    state = play(game(), "episode Serenity; hero Zoe; dice 666666; solved; rest; hero Wash")
    assert play(state, "roll 6666111; keep 6 6").to_throw == 5


def test_a_preset_event_has_no_opening_roll():
    state = play(game("Safe"), "episode Safe; hero Wash")
    assert (state.dice, state.to_throw) == ([6] * 6, 0)
    for line in ("open", "roll 111111", "dice 111111"):
        assert "epics.preset" in refusal(state, line)
    assert "Ruling" in str(RULES.judge_line(state, "open").message)


def test_the_last_life_still_buys_its_act_and_then_the_turn_ends():
    state = play(at_turn("Zoe", Zoe=1), "reroll 1 2 3")
    assert state.hero == "Zoe"
    state = play(state, "roll 6 6 1; keep 6 6; roll 6")
    assert (state.hero, state.met) == (None, True)
    assert "epics.death" in refusal(state, "solved Zoe")
    assert "epics.death" in refusal(play(state, "solved"), "hero Zoe")


def test_the_last_hero_can_die_winning():
    state = with_lives(game("War Stories"), Book=1)
    state = play(state, f"episode War Stories; {rest_all('Book')}; hero Book")
    state = play(state, "dice 666; solved; dice 666; solved; dice 665; use 5 to 6")
    assert state.outcome is None
    assert play(state, "solved").outcome == "won"


def test_the_game_is_lost_when_all_rest_and_takes_no_more_moves():
    state = play(game(), f"episode Serenity; {rest_all()}")
    assert state.outcome == "lost"
    assert refusal(state, "hero Zoe") == refusal(state, "advise") == ("epics.lose",)


@pytest.mark.parametrize(("heal", "life"), [(False, 3), (True, 4)])
def test_an_episodes_end_stands_all_up_and_starts_a_new_turn(heal, life):
    state = with_lives(game("War Stories,Safe", episode_heal=heal), Zoe=3, Jayne=0)
    state = play(state, "episode war stories; hero Zoe; rest; hero Book" + "; dice 666; solved" * 3)
    assert (state.episode, state.hero, state.outcome) == (None, None, None)
    assert not any(hero.resting for hero in state.heroes)
    assert [state.named(name).life for name in ("Zoe", "Jayne", "Book")] == [life, 0, 5]
    assert refusal(state, "episode War Stories") == ("epics.episodes",)


def test_no_reward():
    state = play(with_lives(game(reward=False), Zoe=2), "episode Serenity; hero Zoe; dice 666666")
    assert refusal(state, "solved Zoe") == ("epics.reward",)


def test_a_hero_of_unknown_owner_depends_and_anothers_is_refused():
    state = play(game(players=2), "episode Serenity")
    assert RULES.judge_line(state, "hero Zoe").kind == "depends"
    state = play(state, "own 2 Wash")
    assert RULES.judge_line(state, "hero Zoe").kind == "legal"
    assert refusal(state, "hero Wash") == ("epics.turn",)
    assert play(state, "hero Zoe; rest; hero Wash").player == 2


def test_a_player_with_no_hero_to_take_is_passed_over():
    state = with_lives(game(players=9, owned=list(hero_cards())), Zoe=0)
    assert play(state, "episode Serenity; hero Malcolm; rest").player == 3


def test_spending_kaylees_needed_life_warns():
    state = play(with_lives(game(), Kaylee=2), "episode Serenity; hero Kaylee; dice 111111")
    assert "Ariel cannot be solved without" in str(RULES.judge_line(state, "use remove 1").message)


def test_resting_kaylee_too_early_warns():
    for episode, warned in (("Ariel", True), ("Serenity", False)):
        verdict = RULES.judge_line(play(game(), f"episode {episode}; hero Kaylee"), "rest")
        assert ("epics.kaylee" in verdict.rules) == warned


def test_force_records_a_forbidden_move_but_no_impossible_one():
    state = at_turn("Zoe")
    verdict = RULES.judge_line(state, "reroll 1 2 3 3", force=True)
    assert (verdict.forced, verdict.after.to_throw) == (True, 4)
    assert RULES.judge_line(state, "reroll 5", force=True).kind == "illegal"


def test_hungarian_lines_play_the_same_game():
    hungarian = (
        "EPIZÓD serenity; karakter zoe; dob 6,6,1,2,3,4; felretesz mind; újradob 1; kockák 662346; pihen"
    )
    assert play(game(), hungarian) == play(game(), f"{OPENED}; keep all; reroll 1; dice 662346; rest")


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("episod Serenity", "episode Serenity"),
        ("episode Serenty", "episode Serenity"),
        ("hero Kaylie", "hero Kaylee"),
        ("zoe", "hero Zoe"),
        ("6 6 1", "roll 6 6 1"),
        ("roll 7", "roll 6 6 5 3 2 1"),
        ("keep", "keep all"),
        ("rest now", "rest"),
    ],
)
def test_an_error_names_the_nearest_valid_line(line, nearest):
    verdict = RULES.judge_line(game(), line)
    assert (verdict.kind, [offer.line for offer in verdict.offers]) == ("error", [nearest])


def test_completions():
    state = at_turn("Zoe")
    assert RULES.completions(state, "hasz", "hu")[0] == "használ 1 fel"
    for line in RULES.completions(state, "", "hu"):
        assert RULES.judge_line(state, line).kind == "legal"


def test_a_throw_can_be_said_to_have_met_the_event_unless_it_cannot_have():
    state = play(with_lives(game(), Book=2), "episode Serenity; hero Zoe")
    verdict = RULES.judge_line(state, "sikerült Book")
    assert (verdict.kind, verdict.after.event_index, verdict.after.named("Book").life) == ("depends", 1, 3)
    assert "epics.notation" in refusal(play(state, "roll 166666; keep 1"), "met")
    assert "epics.notation" in refusal(play(state, "dice 123456"), "met")
    assert "epics.notation" in refusal(play(game(), "episode Ariel; hero Zoe; met; met"), "met")


def test_a_correction_changes_one_die_and_nothing_else():
    state = play(at_turn("Zoe"), "rest; hero Wash")
    assert play(state, "javít 3 5-re") == state.model_copy(update={"dice": [1, 2, 3, 5, 6, 6]})
    assert refusal(state, "correct 4 to 5")
    for line in (
        "correct",
        "correct 3",
        "correct 1 2 to 3",
        "correct 3 up to 4",
        "correct Zoe 3 4",
        "use 3 aside",
    ):
        assert RULES.judge_line(state, line).kind == "error", line


def test_resting_the_only_hero_who_can_add_a_needed_die_is_announced():
    state = at_turn("Kaylee", "6", "[1] 12+", River=0, Inara=0)
    assert "if Kaylee rests" in str(RULES.describe(state))
    assert "Careful" not in str(RULES.describe(at_turn("Kaylee", "6", "[1] 12+", River=0)))


VERBS = [
    "episode",
    "hero",
    "roll",
    "keep",
    "open",
    "dice",
    "reroll",
    "use",
    "solved",
    "rest",
    "own",
    "met",
    "correct",
]
WORDS = [*"1236", "666", "123", "all", "to", "up", "add", "remove", "as", "Ariel", "Safe", *hero_cards()]
PLAUSIBLE = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS),
    st.lists(st.sampled_from(WORDS), max_size=3),
)


@pytest.mark.long
@settings(max_examples=60)
@given(st.lists(st.tuples(PLAUSIBLE | st.text(max_size=12) | st.integers(0, 99), st.booleans()), min_size=25))
def test_any_line_gets_a_verdict_and_leaves_the_books_whole(script):
    state = with_lives(game("Ariel,Safe", players=2), Zoe=1, Kaylee=1, River=1, Simon=2)
    for line, force in script:
        if isinstance(line, int):  # a likely move, to get deep into the game
            likely = RULES.completions(state, "", "en") or [""]
            line = likely[line % len(likely)]
            line = f"roll {'126'[: state.to_throw]}" if line in ("roll", "dice") else line
        before = state.model_dump(mode="json")
        verdict = RULES.judge_line(state, line, force=force)
        assert state.model_dump(mode="json") == before
        assert all(verdict.message.in_all_languages().values())
        assert verdict.kind != "illegal" or verdict.rules
        if verdict.after:
            state = State.model_validate(verdict.after.model_dump(mode="json"))
            assert all(RULES.describe(state).in_all_languages().values())
            assert (
                state.outcome or RULES.judge_line(state, RULES.judge_line(state, "advise").data["line"]).after
            )
