"""Whatever move fits its verb's shape gets a verdict that can be put into words."""

import os
import random
from collections import Counter

import pytest

from companion.move_log.acts import Note, Rename
from companion.table import Table
from companion.virus.card_places import card_set
from companion.virus.language.moves import SHAPES, Move
from tests.seeds import seeds
from tests.virus.playing import Playing, own_cards

VERBS = [*(verb for verb in SHAPES if verb not in ("survive", "moves", "fail")), "use", "use", "play", "draw"]


def any_move(rng, game):
    shape = SHAPES[verb := rng.choice(VERBS)]
    names = [player.name for player in game.state.players]

    def some(among, fewest, most):
        return tuple(rng.choices(among, k=rng.randint(fewest, max(fewest, min(most, 2))))) if among else ()

    low, high = shape.values
    return Move(
        verb,
        rng.choice(names),
        some([word for word in shape.words if word != "brain"], *shape.word_count),
        some(list(game.rules.box.card), *shape.cards),
        some([n for n in (0, 1, 1, 2, 3, 4, 7, 99) if low <= n <= high], *shape.numbers),
        rng.choice([None, 0, 2, 99]) if "ammo" in shape.clauses else None,
        some(names, 0, "at" in shape.clauses),
        some([1, 1, 2, 3, 4], 0, 2 * ("on" in shape.clauses)),
        rng.choice([None, some([1, 2, 3, 4], 0, 2)]) if "took" in shape.clauses else None,
    )


def assert_each_card_once(game, player, shown):
    banned = dict.fromkeys(game.state.mission.banned_cards, 1)
    assert own_cards(shown) | Counter(banned) == card_set(game.rules.box, game.state, player) | Counter(
        banned
    )
    assert Counter(player.hand) <= Counter(shown["cards"]["deck"])


@pytest.mark.parametrize("seed", seeds(int(os.environ.get("COMPANION_TEST_GAMES", "80")) // 10, quick=2))
def test_any_typed_move_has_a_verdict_in_both_languages(seed):
    rng = random.Random(seed)
    game = Playing(rng.choice(["Adam", "Jennie,Robert,Ruth"]), rng.choice(["1A", "2A", "2B"]))
    for _ in range(250):
        verdict = game.rules.judge(game.state, any_move(rng, game), force=rng.random() < 0.3)
        assert all(verdict.message.in_all_languages().values())
        game.state = verdict.after or game.state
        for player, shown in zip(game.state.players, game.rules.show(game.state)["players"], strict=True):
            assert_each_card_once(game, player, shown)


def test_an_effect_that_counts_nobody_asks_for_no_target():
    game = Playing()
    game.do("add 2; draw 1 2")
    assert game.check("use Crossfire").kind == "depends"


def test_a_note_or_a_name_is_kept_only_as_printable_text(new_virus_game):
    with Table(new_virus_game()) as table:
        assert {table.play(act).kind for act in (Note(None), Rename("Adam", 0))} == {"error"}
        table.play(Note("a\ud800\x1b"))
        assert table.notes() == ["a\ufffd\ufffd"]
