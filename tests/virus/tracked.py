"""A game with real piles, entered in one of several ways by a player who may forget.

The player looks at the table only when the screen gives them cause: a reshuffle's wave and sizes, a question
about a missed reshuffle, or a refusal of what they have just done.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.table import Table
from companion.virus import guidance
from companion.virus.card_places import zombie_pile_is_guess
from companion.virus.danger import danger_of
from tests.seat.playing import Sitter
from tests.virus.physical import Seat, whole_game
from tests.virus.playing import Playing

WAYS = ("markers", "fights", "cards")
ROUNDS = 10
_MOVES = {}


@dataclass
class Tally:
    seen: Counter = field(default_factory=Counter)
    drift_rounds: list = field(default_factory=list)
    """For each time that a zombie pile or wave was wrong at a round's end, for how many rounds it was."""
    repair_keys: dict = field(default_factory=dict)

    def share(self, part, whole):
        return self.seen[part] / (self.seen[whole] or 1)


def entries(act, way):
    """The lines with which a player tells one act."""
    name, verb, *rest = [*act.line.split(), ""]
    if way == "cards" or name == "round" or verb == "save":
        return [act.line]
    if act.freed or " use Cure " in act.line:
        return (
            [act.line] if way == "fights" else [f"{name} return 1"] * bool(act.freed and way != "reshuffles")
        )
    if verb == "use" and act.must_tell:
        patient = rest[rest.index("at") + 1]
        return [f"{patient} heal {slot}" for slot in ("leg", "arm") if slot in rest]
    if way == "fights":
        told = [act.line] * (verb in ("draw", "attack"))
        return told + [f"{act.touches.name} {blow}" for blow in act.blows]
    wound = [f"{name} wound {rest[0]}"] if verb == "attack" and act.must_tell else []
    returned = act.returned if way != "reshuffles" and rest[0] != "brain" else ()
    return wound + [f"{act.touches.name} return {size}" for size in returned]


def true_chances(seat, *, reshuffled):
    """Counts the hands that the real cards can make, sharing no code with the app."""
    sure, shuffled = [], seat.draw_pile
    if reshuffled:
        sure, shuffled = seat.draw_pile[: seat.rest], seat.draw_pile[seat.rest :]
    elif len(seat.draw_pile) < 5:
        sure, shuffled = seat.draw_pile, seat.discard + seat.pile[: seat.wave + 1]
        if len(seat.pile) <= seat.wave:
            shuffled.remove(next(card for card in shuffled if isinstance(card, str)))
    ways = Counter({(len(sure), sum(card for card in sure if isinstance(card, int))): 1})
    for card in shuffled:
        zombies = card if isinstance(card, int) else 0
        ways += Counter({(held + 1, total + zombies): n for (held, total), n in ways.items() if held < 5})
    hands = comb(len(shuffled), 5 - len(sure))
    return {total: Fraction(n, hands) for (held, total), n in ways.items() if held == 5}


class Tracked:
    """`counts` is at how many of each player's first reshuffles they count the deck."""

    def __init__(self, seed, way, tally, *, forgetting=0.0, counts=0, lucky=True):
        self.rng, self.slips = random.Random(seed), random.Random(f"slips {seed}")
        names = self.rng.sample(["Jennie", "Adam", "Robert", "Ruth"], self.rng.randint(1, 3))
        self.seats = {name: Seat(name, len(names), self.rng) for name in names}
        for seat in self.seats.values():
            seat.ammo_telling, seat.names_ammo, seat.lucky = 1, True, lucky
        self.game = Playing(",".join(names), "free")
        self.way, self.forgetting, self.counts = way, forgetting, counts
        self.tally, self.seen = tally, tally.seen
        self.adrift = Counter()
        self.announced = {}

    def ask(self, question, name):
        return question(self.game.rules.box, self.game.state, self.game.state.player(name))

    def forgets(self):
        return self.slips.random() < self.forgetting

    def play(self):
        for act in whole_game(list(self.seats.values()), self.rng, ROUNDS):
            name, verb = [*act.line.split(), ""][:2]
            if verb == "reshuffle":
                self.reshuffle(self.seats[name])
                continue
            if verb == "draw" and self.announced.pop(name, False):
                self.seen["false alarms"] += 1
                self.seen["alarms"] += 1
            lines = entries(act, self.way)
            if self.way == "cards" and verb in ("draw", "hand"):  # the five are one move
                zombies = " ".join(str(zombie.size) for zombie in self.seats[name].attackers)
                lines = [f"{act.line} zombies {zombies}"] * (verb == "hand")
                if verb == "hand":
                    self.score_shortlist(self.seats[name])
            for line in lines:
                if not self.forgets() and not self.game.state.outcome:
                    self.enter(line, act)
            if name == "round":
                self.look_at_new_round()
        self.tally.drift_rounds += [rounds for rounds in self.adrift.values() if rounds]
        self.seen["drift to the end"] += sum(map(bool, self.adrift.values()))
        self.seen["games"] += 1

    def enter(self, line, act):
        if line not in _MOVES:  # reading takes longer than judging
            _MOVES[line] = self.game.rules.read(self.game.state, line)
        verdict = self.game.rules.judge(self.game.state, _MOVES[line])
        self.seen["entries"] += 1
        if verdict.kind.allowed:
            self.game.state = verdict.after
        else:
            self.seen["refusals"] += 1
            self.match_table(line, act)
        for offer in verdict.offers:
            if offer.move.verb == "missed" and verdict.kind.allowed:
                self.catch_up_wave(self.seats[offer.move.player])

    def repair(self, kind, name, keys, *, first=""):
        """Presses real keys at a real seat, after those of `first`, which are no part of the repair."""
        with TemporaryDirectory() as folder:
            path = Path(folder) / "game.sqlite"
            Table.create(path, "virus", self.game.state).close()
            sitter = Sitter(path, name)
            with sitter.table:
                sitter.press(f"{first} {keys}")
                self.game.state = sitter.table.state
        self.tally.repair_keys.setdefault(kind, []).append(len(keys.split()))

    def catch_up_wave(self, seat, *, ahead=0):
        """`ahead`: reshuffles that are being entered just now."""
        if (missed := seat.wave - ahead - self.game.state.player(seat.name).wave) > 0:
            keys = f"e {'m ' * missed} escape"
            self.repair("missed reshuffles", seat.name, f"u {keys}" if ahead else keys, first="r" * ahead)
            assert self.game.state.player(seat.name).wave == seat.wave - ahead

    def states_pile(self, seat):
        return not zombie_pile_is_guess(self.game.state, self.game.state.player(seat.name))

    def set_pile(self, seat):
        recorded, real = Counter(self.game.state.player(seat.name).zombie_pile), Counter(seat.pile)
        if recorded != real and self.states_pile(seat):
            more = [str(size) for size in (real - recorded).elements()]
            fewer = [f"f {size}" for size in (recorded - real).elements()]
            self.repair("pile, on the board", seat.name, spelled(["e", *more, *fewer, "escape"]))
            assert self.game.state.player(seat.name).zombie_pile == seat.pile

    def match_table(self, line, act):
        """A refusal sends the player to the board that it is about, which they set to the table."""
        named = [seat for seat in self.seats.values() if line == "round" or seat.name in line.split()]
        for seat in named:
            self.catch_up_wave(seat)
        if not self.game.check(line).kind.allowed:
            self.game.state = self.game.check(f"force {line}").after or self.game.state
        else:
            self.game.do(line)
        for seat in named if not self.game.state.outcome and "brain" not in act.line else ():
            player, attacking = self.game.state.player(seat.name), sorted(z.size for z in seat.attackers)
            if sorted(card.size for card in player.attacking) != attacking:
                self.game.do(f"{seat.name} set attacking {spelled(attacking)}")
            if sorted(player.wounds) != sorted(seat.wounds):
                self.game.do(f"{seat.name} set wounds {spelled(seat.wounds)}")
            self.set_pile(seat)

    def reshuffle(self, seat):
        name = seat.name
        self.seen["reshuffles"] += 1
        if self.announced.pop(name, False):
            self.seen["announced"] += 1
            self.seen["alarms"] += 1
        if self.forgets() or self.game.state.outcome:
            return
        line = f"{name} reshuffle {len(seat.draw_pile) if seat.wave - 1 <= self.counts else ''}"
        before = self.game.state
        step, *further = self.game.do(line).steps
        behind = seat.wave - self.game.state.player(name).wave
        self.seen["instructions"] += 1
        if not holds(step, further, seat, behind):
            self.seen["wrong after a missed reshuffle" if behind else "wrong instructions"] += 1
        if behind:
            self.game.state = before
            self.catch_up_wave(seat, ahead=1)
            before = self.game.state
            step = self.game.do(line).steps[0]
        stated = step.expect or not zombie_pile_is_guess(before, before.player(name))
        self.seen["sizes stated"] += bool(stated)
        if stated and list(step.expect) != seat.took:
            self.seen["sizes stated wrong"] += 1
            self.say_not_so(seat, before)
        self.score_estimate(seat, reshuffled=True)

    def say_not_so(self, seat, before):
        took = tuple(seat.took)
        if (
            not took
            or not self.game.rules.judge_line(before, f"{seat.name} reshuffle took {spelled(took)}").after
        ):
            return self.set_pile(seat)
        listed = dict(zip(guidance.likely_taken(before.player(seat.name)), "abc", strict=False))
        self.game.state = before
        typed = spelled(took if len(took) == seat.wave else [*took, "enter"])
        self.repair("pile, at a reshuffle", seat.name, f"= {listed.get(took) or typed}", first="r")
        assert self.game.state.player(seat.name).deck.took == seat.took
        return None

    def look_at_new_round(self):
        for name, seat in self.seats.items():
            player = self.game.state.player(name)
            self.announced[name] = self.ask(guidance.draw_pile, name).due is not None
            self.score_estimate(seat, reshuffled=False)
            self.seen["rounds"] += 1
            if player.wave != seat.wave or (self.states_pile(seat) and player.zombie_pile != seat.pile):
                self.seen["rounds adrift"] += 1
                self.adrift[name] += 1
            elif rounds := self.adrift.pop(name, 0):
                self.tally.drift_rounds.append(rounds)

    def score_shortlist(self, seat):
        listed = self.ask(guidance.can_be_in_hand, seat.name)
        sure, possible = listed.sure_cards + listed.sure_zombies, listed.cards + listed.zombies
        self.seen["hands"] += 1
        self.seen["hands as listed"] += (
            sure <= Counter([*seat.hand, *(z.size for z in seat.attackers)]) <= possible
        )
        self.seen["cards filled in"] += sure.total()

    def score_estimate(self, seat, *, reshuffled):
        if len(seat.draw_pile) + len(seat.discard) < 6:
            return  # the game stops here
        error = self.ask(guidance.draw_pile, seat.name).size - len(seat.draw_pile)
        self.seen["estimates"] += 1
        self.seen["sizes exact"] += error == 0
        self.seen["cards out"] += abs(error)
        if error == 0:
            chances = self.ask(danger_of, seat.name).chances
            self.seen["dangers exact"] += chances == true_chances(seat, reshuffled=reshuffled)


def spelled(values):
    return " ".join(map(str, values))


def holds(step, further, seat, unentered):
    """Whether a player who moves the number that the main line names, as far as the pile goes, is right."""
    words = str(step.text)
    named = next((int(word) for word in words.split() if word.isdigit()), 1)
    if "If a reshuffle was not entered, move one more for each." in [str(each.text) for each in further]:
        named += unentered
    if "or all if there are fewer" in words or unentered:
        named = min(named, len(seat.took) + len(seat.pile))
    return named == len(seat.took)


def play_games(seeds, way, **habits):
    tally = Tally()
    for seed in seeds:
        Tracked(seed, way, tally, **habits).play()
    return tally
