"""A game without a file, for tests of the rules."""

from collections import Counter

from companion.virus.cards import printed_box
from companion.virus.game import Rules
from companion.virus.mission import Mission, shipped_missions
from companion.virus.setup import free_play, new_game, read_seats

MISSIONS = {mission.id: mission for mission in shipped_missions()} | {"free": free_play()}
ALL_ZOMBIE_CARDS = [1] * 5 + [2] * 4 + [3] * 3 + [4] * 2
WHOLE_SET = Counter({card.name: card.copies for card in printed_box().cards})


class Playing:
    def __init__(self, players="Adam", mission="1C", difficulty="normal", corrections=None):
        self.rules = Rules(corrections or {})
        mission = mission if isinstance(mission, Mission) else MISSIONS[mission]
        self.state = new_game(self.rules.box, read_seats(players), mission, difficulty)

    def check(self, line):
        forced = line.startswith("force ")
        return self.rules.judge_line(self.state, line.removeprefix("force "), force=forced)

    def do(self, lines):
        """Makes moves that must be allowed, and returns the last verdict."""
        verdict = None
        for line in filter(str.strip, lines.split(";")):
            verdict = self.check(line.strip())
            assert verdict.kind.allowed, f"{line}: {verdict.message}"
            if verdict.learned:
                self.rules = Rules(verdict.learned)
            self.state = verdict.after or self.state
        return verdict

    def shown(self, index=0):
        return self.rules.show(self.state)["players"][index]

    def play_area(self, index=0):
        return {card["card"]: (card["prepared"], card["ammo"]) for card in self.shown(index)["play_area"]}


def zombie_cards(shown):
    """Every zombie card that one player's JSON accounts for."""
    attacking = [card["size"] for card in shown["attacking"]]
    elsewhere = shown["zombies_in_area"] + [1] * shown["zombies_cured"]
    return sorted(shown["zombie_pile"] + shown["zombies_in_deck"] + attacking + elsewhere)


def own_cards(shown):
    """Every other card that it accounts for."""
    cards = shown["cards"]
    in_play = Counter(entry["card"] for entry in shown["play_area"]) - Counter(
        Survivor=shown["zombies_cured"]
    )
    return in_play + Counter(shown["scouted"] + cards["deck"] + cards["area_deck"] + cards["destroyed"])
