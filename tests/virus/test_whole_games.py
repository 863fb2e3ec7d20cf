"""Whole games with a simulated physical deck, of which the app is told a random part."""

import os
import random
from collections import Counter

import pytest

from companion.virus.danger import next_hand
from tests.virus.physical import Seat, whole_game
from tests.virus.playing import ALL_ZOMBIE_CARDS, WHOLE_SET, Playing, own_cards, zombie_cards

GAMES = int(os.environ.get("COMPANION_TEST_GAMES", "60"))
# Equal cards that the record cannot tell apart, and a Scout, an Antidote and ammo used unentered.
RARE_GAMES = (103, 106, 131, 656, 765)


def lines_told(seats, rng, telling):
    """Yields each true move, and whether it is told.

    Attackers that were entered are followed to their end. Of a fight that was not, the player enters only
    the wounds and the cards that go back to the pile.
    """
    for act in whole_game(seats, rng, rounds=12):
        name, verb = [*act.line.split(), ""][:2]
        tell = act.must_tell or rng.random() < telling
        if verb == "draw":
            next(seat for seat in seats if seat.name == name).attackers_told = tell
        if act.touches is None:
            yield act.line, tell
        elif act.touches.attackers_told or " use Cure " in act.line:
            yield act.line, True
        else:
            yield act.line, False
            if verb == "attack" and act.must_tell:
                yield f"{name} wound {act.line.split()[2]}", True
            if act.returned and "brain" not in act.touches.wounds:
                yield f"{act.touches.name} return {' '.join(map(str, act.returned))}", True


def answer_limit_questions(game, seats):
    """Asked which card is over the limit, the player names the one that is gone from the table."""
    for seat, player in zip(seats, game.state.players, strict=True):
        while player.must_destroy:
            on_table = [laid.name for laid in seat.prepared()]
            gone = next(
                entry.card
                for entry in player.play_area
                if entry.prepared
                and game.rules.box.card[entry.card].is_a(player.must_destroy[0])
                and entry.card not in on_table
            )
            yield seat.name, gone
            player = game.state.player(seat.name)


def return_what_the_books_could_not_see(game, seats, verdict):
    """A discard pile of unknown contents was cleared, so the app must ask for its cards."""
    for index, seat in enumerate(seats):
        for size in (Counter(seat.pile) - Counter(game.shown(index)["zombie_pile"])).elements():
            assert f"Enter each of {seat.name}'s cards" in str(verdict.message)
            game.do(f"{seat.name} return {size}")


@pytest.mark.parametrize("seed", sorted({*range(GAMES), *RARE_GAMES}))
def test_a_legal_move_is_never_refused_for_what_was_left_unsaid(seed):
    rng = random.Random(seed)
    names = rng.sample(["Jennie", "Adam", "Robert", "Ruth"], rng.randint(1, 3))
    seats = [Seat(name, len(names), rng) for name in names]
    game = Playing(",".join(names), "free")
    telling = rng.choice([0, 0.3, 0.7, 1])
    story = []
    for line, told in lines_told(seats, rng, telling):
        if line == "round":
            for name, card in answer_limit_questions(game, seats):
                game.do(f"{name} discard {card}")
        before = game.state.model_dump()
        verdict = game.check(line)
        story.append(line if told else f"({line})")
        assert verdict.kind.allowed, "\n".join([*story, str(verdict.message)])
        assert game.state.model_dump() == before
        if told:
            game.state = verdict.after
            if " use Blockbuster " in line:
                return_what_the_books_could_not_see(game, seats, verdict)
        if line == "round":
            for index, seat in enumerate(seats):
                assert_books_match(game.shown(index), game.state.players[index], seat, story)
    assert "round" in story or game.state.outcome == "lost"


def assert_books_match(shown, player, seat, story):
    assert zombie_cards(shown) == ALL_ZOMBIE_CARDS
    books = (shown["zombie_pile"], shown["wave"], shown["saved"], sorted(shown["wounds"]))
    assert books == (seat.pile, seat.wave, seat.saved, sorted(seat.wounds)), "\n".join(story)
    assert shown["draw_pile"] in (None, len(seat.draw_pile))
    assert shown["cards"]["draw_pile"] in (None, seat.cards()["draw_pile"]), "\n".join(story)
    assert own_cards(shown) == WHOLE_SET, "\n".join(story)
    danger = next_hand(player)
    if danger.chances:
        in_pile = sorted(card for card in seat.draw_pile if isinstance(card, int))
        assert list(danger.in_draw_pile) == in_pile, "\n".join(story)
