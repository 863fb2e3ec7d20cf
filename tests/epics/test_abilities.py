import pytest

from tests.epics.playing import RULES, at_turn, play, refusal


@pytest.mark.parametrize(
    ("hero", "line", "dice", "to_throw"),
    [
        ("Malcolm", "use 3", [1, 2, 6, 3, 6, 6], 0),
        ("Jayne", "use 6", [1, 2, 3, 3, 1, 6], 0),
        ("Book", "use 3 to 5", [1, 2, 5, 3, 6, 6], 0),
        ("Book", "használ 3 5-ösre", [1, 2, 5, 3, 6, 6], 0),
        ("Zoe", "use 3 up", [1, 2, 4, 4, 6, 6], 0),
        ("Zoe", "KÉPESSÉG  6 le", [1, 2, 3, 3, 5, 5], 0),
        ("Wash", "use 6 6", [1, 2, 3, 3, 1, 1], 0),
        ("Wash", "use 1 6", [6, 2, 3, 3, 1, 6], 0),
        ("Wash", "use 2", [1, 5, 3, 3, 6, 6], 0),
        ("Kaylee", "use add", [1, 2, 3, 3, 6, 6], 1),
        ("Kaylee", "use remove 3", [1, 2, 3, 6, 6], 0),
        ("Inara", "use 1 2", [3, 3, 6, 6], 2),
        ("Simon", "use 1", [2, 3, 3, 6, 6], 1),
        ("River", "use as Book 1 to 6", [6, 2, 3, 3, 6, 6], 0),
        ("River", "hasznal mint kaylee hozzaad", [1, 2, 3, 3, 6, 6], 1),
    ],
)
def test_allowed_uses_change_the_dice_and_cost_the_user_one_life(hero, line, dice, to_throw):
    state = play(at_turn(hero), line)
    assert (state.dice, state.to_throw) == (dice, to_throw)
    assert {each.name: each.full_life - each.life for each in state.heroes if each.wounded} == {hero: 1}


@pytest.mark.parametrize(
    ("hero", "line", "rule"),
    [
        ("Malcolm", "use 4", "malcolm"),
        ("Malcolm", "use 3 to 5", "malcolm"),
        ("Malcolm", "use as Book 3 to 5", "river"),
        ("Jayne", "use 6 6", "jayne"),
        ("Book", "use 3 up", "book"),
        ("Zoe", "use 6 up", "zoe"),
        ("Zoe", "use 1 down", "zoe"),
        ("Wash", "use 1 2 3", "wash"),
        ("Wash", "use 1 1", "wash"),
        ("Kaylee", "use remove 5", "kaylee"),
        ("Inara", "use Zoe", "inara"),
        ("Inara", "use 1 2 3", "inara"),
        ("Inara", "use Jayne", "death"),
        ("Simon", "use Simon", "simon"),
        ("Simon", "use Jayne", "death"),
        ("River", "use as River 3", "river"),
        ("River", "use as Jayne 3", "river"),
        ("River", "use as Zoe 6 up", "zoe"),
    ],
)
def test_refused_uses_cite_their_rule(hero, line, rule):
    lives = {"Simon": 3} | ({} if hero == "Jayne" else {"Jayne": 0})
    assert f"epics.{rule}" in refusal(at_turn(hero, **lives), line)


@pytest.mark.parametrize("hero", ["Malcolm", "Zoe", "Book", "Kaylee", "River"])
def test_an_unfinished_use_offers_a_line_that_works(hero):
    state = at_turn(hero)
    verdict = RULES.judge_line(state, "use" if hero == "Malcolm" else "use 3")
    assert verdict.kind == "error"
    assert play(state, str(verdict.message).rpartition("Try: ")[2]).named(hero).wounded


def test_inara_stands_a_hero_up_for_another_turn():
    state = play(at_turn("Zoe"), "rest; hero Inara; use Zoe 1 2; roll 6 1; keep 6; roll 5; rest; hero Zoe")
    assert (state.hero, sorted(state.dice)) == ("Zoe", [3, 3, 5, 6, 6, 6])


def test_simon_heals_and_river_borrows_from_him_while_he_rests():
    state = play(at_turn("Simon", River=2), "use River; rest; hero River; use as Simon Simon")
    assert (state.named("Simon").life, state.named("River").life) == (5, 2)


def test_kaylee_leaves_one_die_and_the_next_event_has_its_own_number():
    state = at_turn("Kaylee", "6", "[1] 12+")
    assert refusal(state, "use remove 6") == ("epics.kaylee",)
    assert play(state, "use add; roll 5; use add; roll 1; solved").to_throw == 2


def test_the_table_holds_twelve_dice():
    assert refusal(at_turn("Kaylee", "1" * 12, "[12] 20+"), "use add") == ("epics.kaylee",)
