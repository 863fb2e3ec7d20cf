"""Positions from long games with simulated decks, just after everyone has drawn."""

import random

from companion.virus import setup
from companion.virus.state import Attacker, InPlay
from tests.virus.physical import BOX, Seat
from tests.virus.playing import MISSIONS


def late_position(seed, players):
    """Round 6 to 14 of a game played at random, with someone under attack."""
    rng = random.Random(f"{seed} {players}")
    while True:
        seats = [Seat(name, players, rng) for name in rng.sample(sorted(BOX.character), players)]
        for _ in range(rng.randint(5, 13)):
            draw(seats)
            play_round(seats, rng)
        draw(seats)
        if any(seat.attackers for seat in seats):
            return as_entered(seats)


def draw(seats):
    for seat in seats:
        list(seat.open_round())


def play_round(seats, rng):
    """Random players die early, so here a death heals them instead, and the game goes on."""
    while choices := [choice for seat in seats for choice in seat.choices(seats)]:
        list(rng.choice(choices)())
    for seat in seats:
        seat.discard += seat.take(len(seat.hand))
        while seat.attackers:
            list(seat.attacked())
            if "brain" in seat.wounds:
                seat.wounds = []


def as_entered(seats):
    state = setup.new_game(BOX, [setup.Seat(seat.name) for seat in seats], MISSIONS["1C"])
    for seat, player in zip(seats, state.players, strict=True):
        player.wounds = [slot for slot in ("leg", "arm") if slot in seat.wounds]
        player.attacking = [Attacker(size=zombie.size) for zombie in seat.attackers]
        player.deck.in_draw = sorted(card for card in seat.draw_pile if isinstance(card, int))
        player.deck.in_discard = sorted(card for card in seat.discard if isinstance(card, int))
        player.drawn, player.hand, player.scouted = len(seat.attackers), list(seat.hand), list(seat.scouted)
        player.play_area = [
            InPlay(card=laid.name, prepared=laid.prepared, ammo=len(laid.ammo), ammo_round=state.round)
            for laid in seat.laid
        ]
        starting = BOX.character[seat.name].deck
        player.gained = [
            card.name for card in BOX.cards if card.name not in (*seat.area, *seat.scouted, *starting)
        ]
    return state
