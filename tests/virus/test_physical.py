"""The physical table is the other tests' oracle, so it is held to the rulebook here."""

import random
from collections import Counter

import pytest

from tests.virus.physical import BOX, AgainstTheRulesError, Laid, PhysicalTable, Zombie, whole_game, zombies
from tests.virus.playing import ALL_ZOMBIE_CARDS, MISSIONS


def table_with(hand, *, prepared=(), attackers=(), mission="1C"):
    table = PhysicalTable(["Adam"], MISSIONS[mission], random.Random(0))
    seat = table.seats["Adam"]
    seat.hand, seat.laid = list(hand), [Laid(BOX.card[name], prepared=True) for name in prepared]
    seat.attackers = [Zombie(size, size) for size in attackers]
    return table, seat


@pytest.mark.long
def test_random_play_loses_no_card_and_uses_every_card_that_acts():
    used = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        table = PhysicalTable(
            rng.sample(sorted(BOX.character), 2), MISSIONS[("1C", "2A", "2B")[seed % 3]], rng
        )
        seats = list(table.seats.values())
        for seat in seats:
            seat.lucky = True
        lines = "\n".join(act.line for act in whole_game(seats, rng, 14))
        used.update(c.name for c in BOX.cards for how in ("use", "with") if f" {how} {c.name}" in lines)
        for seat in seats:
            laid, cured = [it.name for it in seat.laid if not it.cured], [1 for it in seat.laid if it.cured]
            lists = seat.cards()
            held = Counter([*lists["deck"], *lists["area_deck"], *lists["destroyed"], *seat.scouted, *laid])
            assert held == {card.name: card.copies for card in BOX.cards if not seat.banned(card.name)}
            loose = zombies([*seat.pile, *seat.draw_pile, *seat.discard, *seat.area])
            assert sorted(loose + cured + [it.size for it in seat.attackers]) == ALL_ZOMBIE_CARDS
    acting = {card.name for card in BOX.cards if card.effect and (card.pay or card.reacts_to)}
    assert set(used) == acting | {"Magazine"}


def test_an_outside_player_is_obeyed_and_pays_with_the_cards_named():
    table, seat = table_with(["Run", "Dog", "Chainsaw", "Raid"], prepared=["Weapon Skill"], attackers=[3, 4])
    table.carry_out("Adam prepare Chainsaw", paying=["Dog", "Raid"])
    for line in ("Adam use Weapon Skill on 4", "Adam use Chainsaw on 3 4"):
        table.carry_out(line)
    assert (seat.hand, seat.attackers, seat.kills) == (["Run"], [], 7)


@pytest.mark.parametrize(
    "lines",
    [
        "Adam prepare Chainsaw",
        "Adam attack leg; Adam play Run",
        "Adam use Machete; Adam use Machete",
        "Adam use Weapon Skill",
        "Adam play Safe House",
        "Adam save",
        "round",
    ],
)
def test_a_move_against_the_rules_is_refused(lines):
    table, _ = table_with(["Run", "Safe House"], prepared=["Machete", "Weapon Skill"], attackers=[3])
    *allowed, refused = lines.split("; ")
    for line in allowed:
        table.carry_out(line)
    with pytest.raises(AgainstTheRulesError):
        table.carry_out(refused)
