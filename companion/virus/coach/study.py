"""One table as the coach sees it: the moves worth a thought, and a plan that the referee has accepted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from companion.virus.cards import Box
from companion.virus.coach.fighting import best_battle
from companion.virus.coach.judgement import Policy
from companion.virus.coach.pieces import CALM, NO_CARD, Piece, Terms, terms_of
from companion.virus.coach.playing import (
    MOST_DECISIONS,
    SCORE,
    Choice,
    carry_out,
    choices,
    favourite,
    fighters,
    play_out,
    sort_hand,
    wounds,
)
from companion.virus.coach.playout import Deed, Playout
from companion.virus.coach.position import position_of
from companion.virus.coach.tuned import TunedPolicy
from companion.virus.language.moves import Move
from companion.virus.mission import Goal
from companion.virus.referee import judge
from companion.virus.solver.fight import aimed_move, named_sizes
from companion.virus.solver.plan import survive
from companion.virus.state import State

ROUND = Move("round")
_TURNS_UP = ("scout", "reward")
_STRONG = 50.0
"""A bias that outweighs all but a death."""
_NEAR_MISS = 0.3
_ROUNDS_TO_OUTLAST = 6
"""Stands in for a goal in words."""
_SOLVER_LOOKS = 12


class Candidate(NamedTuple):
    """A move, with the deeds that follow from it. With none, it is made at the first chance."""

    move: Move
    deeds: tuple[Deed, ...] = ()
    solved: tuple[Move, ...] = ()
    """In place of deeds, a line that `survive` found."""


class Trial(NamedTuple):
    won: bool
    score: float
    """1 for a win. A near miss counts for a little, so that choices differ in a game that is nearly lost."""
    work: int
    """Rounds played, by all players together."""


def score(game: Playout) -> float:
    return game.won or _NEAR_MISS * (sum(map(game.progress, game.sides)) / len(game.sides)) ** 3


def goal_is_known(state: State) -> bool:
    return all(goal.kind != "text" for goal in state.mission.goals)


_made: dict[tuple[int, str, int], tuple[Box, Terms, TunedPolicy]] = {}


def _terms_and_policy(box: Box, state: State) -> tuple[Terms, TunedPolicy]:
    """The last ones are kept, as a game asks about one mission again and again."""
    mission = state.mission
    if not goal_is_known(state):
        outlast = Goal(kind="rounds", count=state.round + _ROUNDS_TO_OUTLAST)
        mission = mission.model_copy(update={"goals": (*mission.goals, outlast)})
    key = id(box), mission.model_dump_json(), len(state.players)
    if (found := _made.get(key)) is None:
        terms = terms_of(box, mission)
        _made.clear()
        found = _made[key] = box, terms, TunedPolicy(terms, len(state.players))
    return found[1:]


class Study:
    def __init__(self, box: Box, state: State, name: str | None = None, policy: Policy | None = None) -> None:
        self.box, self.state = box, state
        self.seat = [player.name for player in state.players].index(name) if name else 0
        self.player = state.players[self.seat]
        self.terms, tuned = _terms_and_policy(box, state)
        self.policy = policy or tuned
        self.position = position_of(box, state, self.terms)
        self.position.strike_paid_cards(self.policy)
        self._after: dict[tuple[Move, ...], Study] = {}

    # Moves

    def as_move(self, game: Playout, deed: Deed) -> Move:
        card, side, target = deed.card, game.sides[deed.seat], game.sides[deed.at]
        players = self.state.players
        cards = tuple(it.name for it in (card, *deed.cards) if it.name)
        move = Move(deed.verb, players[deed.seat].name, deed.slots, cards)
        if deed.verb == "attack" and deed.hit:
            on = named_sizes(deed.hit.aim, side.mob.horde)
            return move._replace(
                words=("prevented",) if side.shields + side.lasting_shields else deed.slots, on=on
            )
        if deed.verb == "prepare":
            return move._replace(ammo=deed.ammo if card.any_ammo else None)
        if deed.verb not in ("play", "use", "react") or not (deed.verb != "play" or card.event):
            return move
        if deed.at != deed.seat:
            move = move._replace(at=(players[deed.at].name,))
        if deed.how not in ("", "ammo", "card", *card.pay[:1]):
            move = move._replace(words=(*move.words, "itself"))
        if card.kind == "save":
            some = len(deed.cards) < sum(bool(it.saved_as) for it in side.ready)
            return move._replace(
                cards=cards[: 1 + (len({*cards[1:]}) == 1 and some)], numbers=(len(deed.cards),) * some
            )
        if deed.hit:
            amount = side.strength(card)
            move = move._replace(verb=card.kind, cards=()) if deed.verb == "react" else move
            return aimed_move(move, self.box.card[card.name], deed.hit.aim, amount, target.mob.horde)
        if card.clears and not (card.blow and card.blow.extent == "all"):
            words = move.words + ("from-discard",) * bool(card.blow)
            return move._replace(words=words, on=tuple(zombie.size for zombie in deed.cards))
        return move

    def _next_choices(self, game: Playout) -> list[Choice]:
        """This player's own if they can go first, else what cannot wait, and at last the others'."""
        if len(game.sides) > 1 and favourite(game, own := self._on_their_own(game)):
            return own
        for seat in (self.seat, *range(len(game.sides))):
            if favourite(game, offered := choices(self.policy, game, seat)):
                return offered
        return []

    def _on_their_own(self, game: Playout) -> list[Choice]:
        """Their choices, unless they need a friend's help or a friend needs theirs."""
        side = game.sides[self.seat]
        attacked = [other for other in game.sides if other.mob is not CALM]
        if side.owed or side.reactions or not attacked:
            return choices(self.policy, game, self.seat, [side]) if side.owed else []
        for other in [side] if side in attacked else attacked:
            deeds = best_battle(fighters(self.policy, game, other)).deeds
            won = deeds and deeds[-1].hit and deeds[-1].hit.after is CALM
            if not won or any((it.seat == self.seat) != (other is side) for it in deeds):
                return []
        return choices(self.policy, game, self.seat, [side])

    def options(self, most: int = 4) -> list[Candidate]:
        """The coach's first thought, then others that would not merely change the order of its plan."""
        game = self.position.as_entered()
        offered = [deeds for _, deeds in sorted(self._next_choices(game), key=SCORE, reverse=True) if deeds]
        if not offered:
            return [Candidate(ROUND)] * self.accepts(ROUND)
        fighting = any(deed.hit for deed in offered[0])
        offered += self._other_battles(game, offered[0]) if fighting else []
        found = [Candidate(self.as_move(game, deeds[0]), deeds) for deeds in offered]
        if fighting and (solved := self._way_out(found[0])):
            found.insert(0 if self._is_fatal(found[0]) else 1, solved)
        settling = game.sides[offered[0][0].seat].owed or offered[0][0].verb == "attack"
        planned = () if settling or most < 2 else self.plan(found[0])[1:]
        distinct: dict[Move, Candidate] = {}
        for option in found:
            again = option.move in distinct or (distinct and option.move in planned and not option.solved)
            if len(distinct) < most and not again and self.accepts(option.move):
                distinct[option.move] = option
        return list(distinct.values())

    def _other_battles(self, game: Playout, deeds: tuple[Deed, ...]) -> Iterator[tuple[Deed, ...]]:
        side = game.sides[deeds[-1].at]
        team = fighters(self.policy, game, side)
        used = dict.fromkeys(deed.card for deed in deeds if deed.card.name)
        spared = [card for card in side.hand + side.ready + side.sideways if card.fights and card not in used]
        for bias in [{card: -_STRONG} for card in spared] + [{card: _STRONG} for card in used]:
            yield best_battle(team, bias).deeds or favourite(game, wounds(team[0]))

    def _fought(self, option: Candidate) -> Playout:
        """The table once the fights are over."""
        game = self.position.as_entered()
        deeds = option.deeds
        while game.won is None and deeds and any(side.mob is not CALM for side in game.sides):
            carry_out(self.policy, game, deeds)
            deeds = favourite(game, choices(self.policy, game, self.seat))
            if deeds and deeds[0].verb in _TURNS_UP:
                break
        return game

    def _is_fatal(self, option: Candidate) -> bool:
        return self._fought(option).won is False

    def _way_out(self, option: Candidate) -> Candidate | None:
        """`survive` knows tricks that the quick model does not, such as healing between two wounds."""
        game, looks = self._fought(option), count()
        taken = sum(len(side.wounds) for side in game.sides) - sum(
            len(it.wounds) for it in self.state.players
        )
        if taken < 1 or any(
            player.unnamed_hand and player.camp.mob.heads for player in self.position.players
        ):
            return None
        plan = survive(self.box, self.state, out_of_time=lambda: next(looks) > _SOLVER_LOOKS)
        if plan.moves and plan.wounds is not None and (game.won is False or plan.wounds < taken):
            return Candidate(plan.moves[0], solved=plan.moves)
        return None

    def accepts(self, *moves: Move) -> bool:
        return len(self.refereed(moves)[0]) == len(moves)

    def refereed(self, moves: Sequence[Move]) -> tuple[tuple[Move, ...], State]:
        """As many of the moves as the referee accepts, and the table before the round ends."""
        state, accepted = self.state, []
        for move in moves:
            if (after := judge(self.box, state, move).after) is None:
                break
            accepted.append(move)
            state = state if move == ROUND else after
        return tuple(accepted), state

    def after(self, moves: tuple[Move, ...]) -> "Study":
        if moves not in self._after:
            self._after[moves] = Study(self.box, self.refereed(moves)[1], self.player.name, self.policy)
        return self._after[moves]

    def plan(self, option: Candidate) -> tuple[Move, ...]:
        """Up to the round's end, or the first card that is turned up. It is yet to be refereed."""
        if option.solved:
            rest = self.after(option.solved)
            return (*option.solved, *(move for it in rest.options(1) for move in rest.plan(it)))
        game, moves, deeds = self.position.as_entered(), list[Move](), option.deeds
        while deeds and len(moves) < MOST_DECISIONS:
            carry_out(self.policy, game, deeds, lambda deed: moves.append(self.as_move(game, deed)))
            if game.won is not None or moves[-1].verb in _TURNS_UP:
                return tuple(moves)
            deeds = favourite(game, self._next_choices(game))
        return (*moves, ROUND)

    def paid_for(self, option: Candidate) -> list[str]:
        """The cards to pay for its first move with, or to put under a weapon."""
        if not option.deeds:
            return []
        game, deed = self.position.as_entered(), option.deeds[0]
        side = game.sides[deed.seat]
        sort_hand(self.policy, side, option.deeds)
        played = deed.verb == "play" or (deed.verb == "prepare" and deed.card not in side.sideways)
        named = [deed.card] * played + [deed.card.paid_with or NO_CARD] * (deed.verb == "prepare")
        held = Counter(side.hand) - Counter(named)
        game.do(deed)
        return [card.name for card in (held - Counter(side.hand)).elements() if card not in deed.cards]

    # Games played out

    def wished(self, move: Move, rather_than: Move) -> Candidate:
        """An option for a move that the player names, which may not be open yet."""
        game = self.position.as_entered()
        side = game.sides[self.seat]
        attacked = game.sides[
            self.seat if not move.at else self.state.players.index(self.state.player(move.at[0]))
        ]
        if attacked.mob is not CALM and (wanted := self.fighting_cards(move)):
            bias = dict.fromkeys(self.fighting_cards(rather_than), _STRONG) | dict.fromkeys(
                wanted, -_STRONG / 9
            )
            deeds = best_battle(
                fighters(self.policy, game, attacked, everyone=side is not attacked), bias
            ).deeds
            return Candidate(move, deeds if any(deed.card in wanted for deed in deeds) else ())
        if move.verb == "retrieve":
            camp, card = self.position.players[self.seat].camp, self.terms.pieces[move.cards[0]]
            if card in camp.area and card not in camp.scouted:  # it was scouted, and not entered
                camp.area.remove(card)
                camp.scouted.append(card)
        return Candidate(move)

    def fighting_cards(self, move: Move) -> list[Piece]:
        fate = move.verb.removesuffix("-card")
        pieces = self.terms.pieces.values()
        return [
            it
            for it in pieces
            if (it.fights and it.name in move.cards[:1]) or (it.blow and it.blow.fate == fate)
        ]

    def try_out(self, option: Candidate | None, seed: int) -> Trial:
        if option and option.solved:
            return self.after(option.solved).try_out(None, seed)
        wish = [option.move] if option and not option.deeds and option.move != ROUND else []

        def begin(game: Playout) -> None:
            side = game.sides[self.seat]
            if option and option.deeds:
                carry_out(self.policy, game, option.deeds)
            elif wish and wish[0].verb in ("wound", "attack") and side.mob is CALM:
                game.do(Deed("attack", self.seat, slots=wish.pop().words))

        def pick(game: Playout, offered: list[Choice]) -> tuple[Deed, ...]:
            for _, deeds in sorted(offered, key=SCORE, reverse=True) if wish else ():
                if deeds and deeds[0].seat == self.seat and grants(deeds[0], wish[0]):
                    wish.clear()
                    return deeds
            return favourite(game, offered)

        game = self.position.imagine(seed, begin)
        won = play_out(self.policy, game, pick if wish else favourite)
        return Trial(won, score(game), (game.round - self.state.round + 1) * len(game.sides))


def grants(deed: Deed, wish: Move) -> bool:
    if wish.verb in ("wound", "attack"):
        return deed.verb == "attack" and deed.slots == wish.words
    named = [card.name for card in (deed.card, *deed.cards)]
    if wish.verb == "retrieve" and deed.card.kind == "retrieve" and deed.cards:
        return wish.cards[0] == deed.cards[0].name
    same_cards = wish.verb in _TURNS_UP or all(name in named for name in wish.cards)
    return deed.verb == wish.verb and same_cards and wish.ammo in (None, deed.ammo)
