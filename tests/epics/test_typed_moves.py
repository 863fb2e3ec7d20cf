"""Moves built in code, and moves put into words."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.epics.moves import HUNGARIAN, Move
from companion.epics.odds.outlook import sure_odds
from companion.epics.state import Episode
from tests.epics.playing import RULES, at_turn, game, play, with_lives


@pytest.mark.parametrize(
    "move",
    [
        "rest",
        None,
        ("rest",),
        Move("dance"),
        Move(["rest"]),
        Move("rest", (1,)),
        Move("rest", None),
        Move("reroll"),
        Move("reroll", (7,)),
        Move("reroll", "1"),
        Move("reroll", (True,)),
        Move("reroll", (1.0,)),
        Move("dice", (1,) * 13),
        Move("keep", (1,), way="all"),
        Move("hero"),
        Move("hero", name="Mal"),
        Move("episode", name="Nowhere"),
        Move("solved", name=""),
        Move("own", name="Zoe"),
        Move("own", name="Zoe", player=2),
        Move("use", (1,), to=0),
        Move("use", (1,), way="all"),
        Move("use", (1,), lender=["Book"]),
    ],
    ids=repr,
)
@pytest.mark.parametrize("force", [False, True])
def test_a_malformed_move_is_an_error(move, force):
    verdict = RULES.judge(at_turn("Book"), move, force=force)
    assert (verdict.kind, verdict.after) == ("error", None)
    assert all(verdict.message.in_all_languages().values())


def test_a_move_that_has_been_through_json_is_the_same_move():
    move = Move(*json.loads(json.dumps(Move("use", (1, 2)))))
    assert RULES.judge(at_turn("Wash"), move).after == play(at_turn("Wash"), "use 1 2")


JUNK = st.sampled_from([0, 7, -1, True, 1.0, "", "x", [], [[1]], {}, b"1"])
HERO = st.sampled_from(["Zoe", "Book", "River", "Simon", "Kaylee"])
MOVES = st.builds(
    Move,
    st.sampled_from([word for word in HUNGARIAN if word != "advise"]) | st.just("use"),
    st.lists(st.integers(1, 6), max_size=3).map(tuple),
    *(
        st.sampled_from([0, 0, 0, 0, 0, 1, 1, 2]).flatmap([st.none(), part, JUNK].__getitem__)
        for part in (
            HERO,
            st.integers(1, 6),
            st.sampled_from(["all", "up", "add", "remove"]),
            HERO,
            st.just(1),
        )
    ),
)


@given(st.lists(MOVES, min_size=3, max_size=6), HERO, st.booleans())
def test_a_move_that_is_judged_is_one_that_a_line_says_and_has_words(moves, hero, force):
    state = at_turn(hero)
    for move in moves:
        if RULES.judge(state, move, force=force).kind != "error":
            assert RULES.read(state, move.line) == move
            assert all(RULES.describe_move(state, move).in_all_languages().values())


@pytest.mark.parametrize(
    ("hero", "line", "english", "hungarian"),
    [
        ("Malcolm", "use 3", "Malcolm turns a 3 to 6", "Malcolm egy 3-ast 6-osra fordít"),
        ("Book", "use 1 5", "Book turns a 1 to 5", "Book egy 1-est 5-ösre fordít"),
        ("Zoe", "use 3 up", "Zoe turns every 3 up by one", "Zoe minden 3-ast eggyel növel"),
        ("Wash", "use 6 6", "Wash flips two 6s", "Wash átfordít két 6-ost"),
        ("Kaylee", "use add", "Kaylee adds a die", "Kaylee hozzáad egy kockát"),
        (
            "Simon",
            "use Zoe 1",
            "Simon heals Zoe and rerolls a 1",
            "Simon gyógyítja Zoét és újradob egy 1-est",
        ),
        (
            "River",
            "use as Kaylee remove 2",
            "River takes away a 2 with Kaylee's ability",
            "River Kaylee képességével elvesz egy 2-est",
        ),
        ("Zoe", "reroll 3 3 1", "Zoe rerolls two 3s and a 1", "Zoe újradob két 3-ast és egy 1-est"),
        ("Zoe", "episode Ariel", "Play Ariel next", "Jöjjön az Ariel epizód"),
    ],
)
def test_a_move_in_words(hero, line, english, hungarian):
    state = at_turn(hero)
    words = RULES.describe_move(state, RULES.read(state, line))
    assert words.in_all_languages() == {"en": english, "hu": hungarian}


def test_a_refusal_offers_only_what_is_allowed():
    in_hand = play(at_turn("Zoe"), "reroll 1")
    assert [offer.line for offer in RULES.judge_line(at_turn("Zoe"), "hero Wash").offers] == ["rest"]
    assert RULES.judge_line(in_hand, "hero Wash").offers == ()


@pytest.mark.parametrize("life", [1, 2])
def test_advice_and_the_sure_way_warn_of_a_last_life(life):
    dead = dict.fromkeys([hero.name for hero in game().heroes], 0)
    state = with_lives(at_turn("Malcolm", "1 6 6 6 6 6"), **dead | {"Malcolm": life})
    state.episodes = [Episode(name="Test", events=["[6] 32+"])]
    advice = RULES.judge_line(state, "advise")
    assert advice.data["line"] == "use 1"
    assert str(advice.message).startswith("Advice: Malcolm turns a 1 to 6. ")
    assert ("last life" in str(advice.message), "last life" in str(sure_odds(state))) == (life == 1,) * 2


def test_advice_to_throw_shows_no_example_faces():
    advice = RULES.judge_line(play(game(), "episode Serenity; hero Zoe"), "advise")
    assert (str(advice.message), advice.data["line"][:5]) == (
        "Throw 6 dice, and enter what you get.",
        "roll ",
    )
