"""Seeded fights, each built round one card."""

import random
from collections import Counter
from functools import cache

from companion.virus.cards import printed_box
from companion.virus.setup import Seat, new_game
from companion.virus.solver.plan import survive
from companion.virus.state import ZOMBIE_CARDS, Attacker, InPlay
from tests.virus.playing import MISSIONS

BOX = printed_box()
CARDS = [card.name for card in BOX.cards]
WEAPONS = [card.name for card in BOX.cards if card.is_a("weapon")]
GUNS = [card.name for card in BOX.cards if "ammo" in card.pay]
TRAPS = [card.name for card in BOX.cards if card.type == "trap"]
# One card of each list joins the card that the fight is built round.
PARTNERS = {
    "Safe House": [["Pub"], ["Survivor", "VIP"]],
    "Pub": [["Safe House"], ["Survivor", "Cure"]],
    "Survivor": [["Pub"], ["Safe House"]],
    "VIP": [["Pub", "Crossfire"], ["Safe House"]],
    "Scout": [["Crossfire"]],
    "Guide": [["Crossfire"]],
    "Crossfire": [["Survivor", "Guide", "Cure"], ["Scout", "Survivor"]],
    "Tunnel": [["Crossfire"], ["Survivor"], ["Safe House", "VIP"]],
    "Lab": [["Antidote", "Medkit", "Cure"], ["Safe House", "Run"]],
    "Raid": [WEAPONS + TRAPS],
    "Magazine": [GUNS],
    "Sure Aim": [[*GUNS, "Flamethrower"]],
    "Weapon Skill": [WEAPONS, WEAPONS],
    "Trapper Skill": [TRAPS],
    "Perimeter Trap": [["Trapper Skill"]],
    "Gasoline": [WEAPONS, [*WEAPONS, *TRAPS, "Car", "MC"]],
    "Car": [["MC", "Run"]],
    "MC": [["Car", "Dog"]],
    "Food": [["Run", *WEAPONS]],
    "Medkit": [["Run", *WEAPONS]],
} | {name: [WEAPONS] for name in WEAPONS}


def score(plan):
    return (sum(plan.short.values()), plan.wounds or 0, plan.cards_lost, plan.discarded)


def lay_out(rng, box, state, player, names, most_zombie_cards):
    zombies = rng.sample(ZOMBIE_CARDS, rng.randint(len(state.players) == 1, most_zombie_cards))
    player.attacking = [Attacker(size=size) for size in zombies]
    for card in player.attacking:
        if card.size > 1 and rng.random() < 0.15:
            setattr(card, rng.choice(["killed", "discarded"]), 1)
    player.deck.in_draw, player.zombies_in_area, player.drawn = [], [], len(zombies)
    player.wounds = rng.choice([[], [], ["leg"], ["arm"], ["leg", "arm"]])
    player.wounds = player.wounds[: 1 if state.mission.failures else 2]
    player.shields = int(rng.random() < 0.05)
    player.play_area, player.scouted, player.hand, player.gained = [], [], [], []
    room = {"weapon": 2 - ("arm" in player.wounds), "vehicle": 1}
    for name in (Counter(names) & Counter({card.name: card.copies for card in box.cards})).elements():
        card = box.card[name]
        place = rng.choice(["hand", "hand", "sideways", "prepared", "prepared", "prepared", "scouted"])
        group = next((group for group in room if card.is_a(group)), None)
        if name in state.mission.banned_cards:
            continue
        if card.type == "event" or place == "hand":
            player.hand += [name] * (len(player.hand) + len(zombies) < 5)
        elif place == "scouted" and name not in box.character[player.name].deck:
            player.scouted.append(name)
            continue
        elif place == "prepared" and room.get(group, 1):
            room |= {group: room[group] - 1} if group else {}
            ammo = rng.randint(0, 2) if "ammo" in card.pay else 0
            used = card.once_per_round and rng.random() < 0.1
            player.play_area.append(InPlay(card=name, prepared=True, ammo=ammo, ammo_round=1, used=used))
        else:
            player.play_area.append(InPlay(card=name))
        player.gained.append(name)
    idle = [name for name in ("Run", "Lab", "Tunnel", "Perimeter Trap", "Guide") if name not in names]
    player.hand += rng.sample(idle, rng.randint(0, min(2, 5 - len(zombies) - len(player.hand))))
    player.spent = int(len(player.hand) > 1 and rng.random() < 0.1)


def fight(rng, focus, box=BOX, others=1, most_zombie_cards=2):
    """The first player has the card in focus and its partners. Each may have some other cards."""
    names = rng.sample(sorted(box.character), rng.choice([1, 1, 2, 2, 3]))
    mission = MISSIONS[rng.choice(["1C", "1C", "1C", "2A", "X3"])]
    state = new_game(box, [Seat(name) for name in names], mission)
    for seat, player in enumerate(state.players):
        cards = rng.sample(CARDS, rng.randint(0, others))
        if seat == 0 or (others > 1 and rng.random() < 0.5):
            main = rng.choice(CARDS) if seat else focus
            cards = [main, *map(rng.choice, PARTNERS.get(main, ())), *cards]
        lay_out(rng, box, state, player, cards, most_zombie_cards - (others == 1 and len(names) > 1))
    return state


def matters(name, state):
    """Whether the best line gets worse if the card is good for nothing but paying a cost."""
    banned = state.mission.model_copy(update={"banned_cards": (*state.mission.banned_cards, name)})
    without = state.model_copy(update={"mission": banned})
    return score(solved(without)) > score(solved(state))


def solved(state, box=BOX):
    return survive(box, state, out_of_time=lambda: False)


@cache
def small_fight(seed):
    """Every card takes its turn in focus. In every other turn, the fight is one where it matters."""
    rng, (turn, index) = random.Random(seed), divmod(seed, len(CARDS))
    for _ in range(2000):
        state = fight(rng, CARDS[index])
        if is_small(state) and (turn % 2 or matters(CARDS[index], state)):
            return state
    raise AssertionError(f"{CARDS[index]} never matters")


def is_small(state):
    cards = sum(len(player.hand + player.play_area + player.scouted) for player in state.players)
    return cards <= 6 and any(player.attacking for player in state.players)
