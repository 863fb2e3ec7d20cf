"""`cards` and `layout` against games with real piles, entered card by card or with no hands."""

import os
import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from companion.virus.card_chances import card_sheet, next_hand_chance
from companion.virus.state import State
from tests.seeds import seeds
from tests.virus.physical import BOX, Laid, Seat, names, whole_game, zombies
from tests.virus.playing import MISSIONS, Playing
from tests.virus.tracked import entries

SEEDS = seeds(int(os.environ.get("COMPANION_TEST_GAMES", "72")) // 12, quick=2)
ROUNDS = 12


class Followed:
    """A random game. In the "scouts" way, only what is scouted, gained, laid out and lost is entered."""

    def __init__(self, seed, way):
        self.rng, self.way = random.Random(seed), way
        players = self.rng.sample(["Jennie", "Adam", "Robert", "Ruth"], self.rng.randint(1, 3))
        endless = {"goals": MISSIONS["free"].goals, "failures": ()}
        mission = MISSIONS[self.rng.choice(["1A", "1B", "2A", "2B"])].model_copy(update=endless)
        self.seats = [Seat(name, mission.zombies_for(len(players)), self.rng, mission) for name in players]
        for seat in self.seats:
            seat.ammo_telling, seat.names_ammo, seat.lucky = 1, True, True
        self.game = Playing(",".join(players), mission)
        self.story = []

    def play(self):
        """Yields the verb of each act once it is entered."""
        laid = {seat.name: list(seat.laid) for seat in self.seats}
        for act in whole_game(self.seats, self.rng, ROUNDS):
            if act.line == "round":
                self.clear_attackers()
            for line in self.lines(act, laid):
                self.story.append(line)
                assert self.game.check(line).kind.allowed, "\n".join(self.story)
                self.game.do(line)
            laid = {seat.name: list(seat.laid) for seat in self.seats}
            yield [*act.line.split(), "round"][1]

    def clear_attackers(self):
        """A zombie that was scouted is the only attacker that this player ever enters."""
        for player in self.game.state.players if self.way != "cards" else ():
            if player.attacking:
                self.game.do(f"{player.name} set attacking")

    def lines(self, act, laid):
        name, verb, rest = [*act.line.split(maxsplit=2), "", ""][:3]
        if self.way == "cards" or verb in ("", "reshuffle"):
            return [act.line]
        if self.way == "markers":
            return entries(act, "markers")
        seat = next(seat for seat in self.seats if seat.name == name)
        gone = [it.name for it in laid[name] if it not in seat.laid and not it.cured]
        if "Food" in gone:
            self.clear_attackers()
            return [act.line]
        lost = [f"{name} {'destroy' if card in seat.out else 'discard'} {card}" for card in gone]
        if verb in ("scout", "retrieve", "reward") or (
            verb == "play" and BOX.card.get(rest, BOX.cards[0]).type != "event"
        ):
            return [act.line]
        if verb == "destroy" and not gone:
            return [act.line] * (rest in seat.out)
        gained = [f"{name} retrieve {rest.split(', ')[1]}"] if " play Raid, " in act.line else []
        return lost + gained + entries(act, "markers")

    def boards(self):
        shown = self.game.rules.show(self.game.state)["players"]
        return zip(self.seats, self.game.state.players, shown, strict=True)


def found_among(cards, wanted, drawn):
    """By counting the ways, with no code of the app's."""
    drawn = min(drawn, len(cards))
    return 1 - Fraction(comb(sum(card not in wanted for card in cards), drawn), comb(len(cards), drawn))


def true_hand_chance(seat, name, *, reshuffled):
    sure, shuffled = [], seat.draw_pile
    if reshuffled:
        sure, shuffled = seat.draw_pile[: seat.rest], seat.draw_pile[seat.rest :]
    elif len(seat.draw_pile) < 5:
        sure, shuffled = seat.draw_pile, seat.discard + seat.pile[: seat.wave + 1]
    return 1 if name in sure else found_among(shuffled, [name], 5 - len(sure))


def assert_lists_and_scouting(followed):
    for seat, player, shown in followed.boards():
        real, told = seat.cards(), shown["cards"]
        assert told | {"draw_pile": told["draw_pile"] or real["draw_pile"]} == real, "\n".join(followed.story)
        assert sorted(shown["scouted"]) == sorted(seat.scouted)
        sheet = card_sheet(BOX, followed.game.state, player)
        assert set(sheet.scouting) == set(names(seat.area))
        for group, chances in (sheet.scouting | sheet.scouting_types).items():
            wanted = [card.name for card in BOX.cards if card.name == group or card.is_a(group)]
            assert chances == tuple(found_among(seat.area, wanted, scouts) for scouts in (1, 2, 3))


@pytest.mark.parametrize("seed", SEEDS)
def test_with_every_card_entered_each_list_and_chance_is_exact(seed):
    followed, exact = Followed(seed, "cards"), 0
    for verb in followed.play():
        if verb == "round":
            assert_lists_and_scouting(followed)
        for seat, player, shown in followed.boards() if verb in ("round", "reshuffle", "hand") else ():
            if verb != "round" and not followed.story[-1].startswith(seat.name):
                continue
            assumes = next_hand_chance(BOX, followed.game.state, player, ["Run"]).assumes
            assert set(assumes) <= {"short", "round"}, "\n".join(followed.story)
            if player.record == "complete" and "short" not in assumes:
                assert shown["cards"]["draw_pile"] == seat.cards()["draw_pile"], "\n".join(followed.story)
            if not assumes and len(seat.draw_pile) + len(seat.discard) > 5:
                exact += 1
                assert card_sheet(BOX, followed.game.state, player).next_hand == {
                    name: true_hand_chance(seat, name, reshuffled=verb == "reshuffle")
                    for name in seat.cards()["deck"]
                }, "\n".join(followed.story)
    assert exact > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_hands_entered_the_lists_and_the_scouting_are_exact(seed):
    followed = Followed(seed, "scouts")
    for verb in followed.play():
        if verb == "round":
            assert_lists_and_scouting(followed)
    assert followed.game.state.round > 2


def hand_forecasts(games):
    """With no hands entered: each chance given as a round ends, and whether the card then came."""
    for seed in games:
        followed, promised = Followed(seed, "scouts"), {}
        for verb in followed.play():
            for seat, player, _ in followed.boards() if verb == "round" else ():
                promised[seat] = card_sheet(BOX, followed.game.state, player).next_hand
            if verb == "hand":
                seat = next(iter(promised), None)
                yield from ((chance, name in seat.hand) for name, chance in promised.pop(seat, {}).items())


@pytest.mark.long
def test_with_no_hands_entered_cards_come_as_often_as_promised():
    forecasts = list(hand_forecasts(range(100, 110)))
    for low, high in ((0, 0.35), (0.35, 0.6), (0.6, 1.01)):
        some = [(chance, came) for chance, came in forecasts if low <= chance < high]
        assert len(some) > 100
        assert abs(sum(chance - came for chance, came in some)) / len(some) < 0.08


def rebuild(seat, layout):
    """Lays out from the reply alone, but for what it said to band together."""
    band, piles = layout["band"], layout["piles"]
    before = seat.cards(), Counter(seat.draw_pile), Counter(seat.discard), list(seat.pile), Counter(seat.area)
    seat.wave, seat.saved, seat.wounds = layout["wave"], layout["saved"], list(layout["wounds"])
    if "zombie_pile" not in band:
        seat.pile = list(layout["zombie_pile"])
    if "area_deck" not in band:
        seat.scouted = list(layout["scouted"])
        seat.area = seat.shuffled(layout["cards"]["area_deck"] + layout["zombies_in_area"])
    if "play_area" not in band:
        seat.laid = [
            Laid(
                BOX.card[entry["card"]], entry["prepared"], under["used"], list(under["ammo"]), under["cured"]
            )
            for entry, under in zip(layout["play_area"], layout["in_play"], strict=True)
        ]
    if "draw_pile" not in band:
        seat.draw_pile = piles["on_top"] + seat.shuffled(piles["draw_pile"])
    if "discard_pile" not in band:
        seat.discard, seat.hand = piles["discard_pile"], piles["hand"]
    assert (
        seat.cards(),
        Counter(seat.draw_pile),
        Counter(seat.discard),
        seat.pile,
        Counter(seat.area),
    ) == before


@pytest.mark.parametrize("way", ["cards", "scouts", "markers"])
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_a_table_rebuilt_from_the_layout_plays_on_in_step(seed, way):
    followed, banded = Followed(seed + 1000, way), set()
    for verb in followed.play():
        mid_round = way == "cards" and verb in ("hand", "reshuffle") and len(followed.seats) == 1
        if verb == "round" or mid_round:
            reply = followed.game.check("layout")
            assert all(reply.message.in_all_languages().values())
            for (seat, _, shown), layout in zip(followed.boards(), reply.data["layout"], strict=True):
                rebuild(seat, layout)
                banded |= set() if mid_round else set(layout["band"])
                in_piles = sorted(zombies(seat.draw_pile + seat.discard))
                assert way != "cards" or (shown["zombie_pile"], shown["zombies_in_deck"]) == (
                    seat.pile,
                    in_piles,
                )
    assert bool(banded) == (way != "cards")


ADDED_SINCE_THE_RELEASES = {
    "players": {
        "__all__": dict.fromkeys(
            ("record", "last_entered", "rescue", "struck_in_doubt", "scouted_unnamed"), True
        )
        | {"deck": {"listed", "rest_cards"}, "play_area": {"__all__": {"loaded", "loaded_at"}}}
    }
}


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_a_game_begun_with_a_release_gets_its_lists_and_plays_on(seed):
    followed = Followed(seed + 2000, "cards")
    for verb in followed.play():
        if verb == "round" and followed.game.state.round <= 4:
            followed.game.state = State.model_validate(
                followed.game.state.model_dump(exclude=ADDED_SINCE_THE_RELEASES)
            )
        if verb == "round":
            assert_lists_and_scouting(followed)
