"""Picks the move that the advisor's tables rate cheapest."""

import random
from collections.abc import Iterator

from companion.epics.abilities import effect, ways
from companion.epics.advisor.crew import crew_of
from companion.epics.advisor.order import best_episode
from companion.epics.advisor.turn import HeroColumn, TurnCosts, board, neediest, turn
from companion.epics.dice import FACES, REROLL_DICE, Dice, without
from companion.epics.moves import Move
from companion.epics.odds import throwing
from companion.epics.odds.grid import Array, grid
from companion.epics.odds.sure import resize_steps
from companion.epics.state import Episode, Hero, State

_MARGIN = 1e-3
"""Spending life must gain more than this, so that rounding alone never spends any."""


def best_move(state: State) -> Move:
    """A legal move for any game that is not over. When dice are to be thrown, its faces are an example."""
    if state.current is None:
        return Move("episode", name=best_episode(state)[0].name)
    if state.hero and state.to_throw:
        return Move("roll", tuple(random.Random(state.model_dump_json()).choices(FACES, k=state.to_throw)))
    return MoveChooser(state, state.current).move()


class MoveChooser:
    """For a game in which a hero is to be picked, or has dice lying before them."""

    def __init__(self, state: State, episode: Episode) -> None:
        self.state, self.dice = state, state.lying
        self.crew = crew_of(state)
        self.board = board(tuple(episode.parsed()[state.event_index :]), state.dice_count, self.crew)
        self.event = self.board.event
        self.names = [hero.name for hero in state.heroes]

    def move(self) -> Move:
        state, hero = self.state, self.state.active
        if hero is None:
            return self._solve() if state.met else Move("hero", name=self.best_hero()[0])
        if state.thrown and state.met:
            return Move("keep", way="all")
        return self._keep(self.outlook(hero)) if state.thrown else self._act(hero)

    def outlook(self, hero: Hero) -> TurnCosts:
        return turn(self.board, self._seats(hero))

    def _seats(self, hero: Hero) -> tuple[HeroColumn, ...]:
        """The hero's seat and, if they can stand another up, the seat with the most useful one standing."""
        heroes, index = self.state.heroes, self.names.index(hero.name)
        others = sum(1 << each for each, other in enumerate(heroes) if other.standing and other is not hero)
        joined = [others | 1 << each for each, other in enumerate(heroes) if other.alive and other.resting]
        if not joined or not self.crew[index].can("stand"):
            return (HeroColumn(index, others),)
        return HeroColumn(index, others), HeroColumn(index, min(joined, key=self._cost_for), stood=True)

    def _cost_for(self, standing: int) -> float:
        if self.state.to_throw or self.state.thrown:
            return float(self.board.plan.idle[standing])
        if self.state.met:
            return float(self.board.after.idle[standing])
        return float(self.board.rested(standing)[grid(len(self.dice)).row(self.dice)])

    def best_hero(self) -> tuple[str, bool]:
        """The name, and whether that hero is to make an opening roll."""
        seats = tuple(seat for hero in self.state.available() for seat in self._seats(hero))
        outlook = turn(self.board, seats)
        options = []
        for column, seat in enumerate(seats):
            if not seat.stood and self.dice:
                options.append(
                    (throwing.cost_with([outlook.spending], self.dice, 0, column), False, seat.hero)
                )
            if not seat.stood and not self.event.preset:
                options.append(
                    (throwing.cost_with(outlook.throwing, (), self.board.size, column), True, seat.hero)
                )
        _, opens, hero = min(options)
        return self.names[hero], opens

    def _keep(self, outlook: TurnCosts) -> Move:
        kept, _ = throwing.best_keep(outlook.throwing, tuple(self.state.dice), tuple(self.state.thrown))
        return Move("keep", way="all") if len(kept) == len(self.state.thrown) else Move("keep", kept)

    def _act(self, hero: Hero) -> Move:
        outlook = self.outlook(hero)
        seat = outlook.seats[0]
        if self.state.met:
            best, move = self.board.solved(seat, 0), self._solve()
        else:
            best, move = throwing.cost_with([outlook.rested], self.dice, 0), Move("rest")
        cost, paid = self.best_paid_move(hero)
        cost += self.crew[seat.hero].price()
        # The last hero has nothing to save life for.
        if cost < best - _MARGIN or (not self.state.met and (not seat.others or self._just_advised(hero))):
            best, move = cost, paid
        if self.state.can_open and throwing.cost_with(outlook.throwing, (), self.board.size) < best:
            return Move("open")
        return move

    def best_paid_move(self, hero: Hero) -> tuple[float, Move]:
        return min(self._paid_moves(hero, self.outlook(hero)), key=lambda option: round(option[0], 5))

    def _just_advised(self, hero: Hero) -> bool:
        """A turn that the advisor chose is not taken only to be rested away, unless that passes it to a
        player with other heroes. One that the players chose may well be."""
        if not self.state.may_open or any(other.owner is not None for other in self.state.heroes):
            return False
        before = self.state.model_copy(update={"hero": None, "may_open": False})
        return best_move(before).name == hero.name

    def _solve(self) -> Move:
        rewarded = neediest(self.crew) if self.state.reward else None
        return Move("solved", name=None if rewarded is None else self.names[rewarded])

    def _paid_moves(self, hero: Hero, outlook: TurnCosts) -> Iterator[tuple[float, Move]]:
        """Each way to spend a life, with the cost of what follows it."""
        for lender in self.state.lenders(hero):
            for cost, move in self._uses(lender, outlook):
                yield cost, move if lender is hero else move._replace(lender=lender.name)
        picked, cost = throwing.best_reroll(outlook.paid, self.dice, REROLL_DICE)
        yield cost, Move("reroll", picked)

    def _uses(self, lender: Hero, outlook: TurnCosts) -> Iterator[tuple[float, Move]]:
        ability, seat = lender.ability, outlook.seats[0]
        moves, column, gain = list(ways(ability, self.dice)), 0, 0.0
        if ability.kind == "resize":
            for step in resize_steps(self.event, self.board.size):
                costs = self.board.resized(seat, 1, step)
                for move in moves:
                    if (move.way == "add") == (step > 0):
                        yield self._after_resize(costs, without(self.dice, move.faces), step), move
            return
        if ability.helps:
            if ability.kind == "heal":
                helped, gain = neediest(self.crew, besides=seat.hero), outlook.heal_gain(seat)
            else:
                column = outlook.after_standing(0)
                helped = (outlook.seats[column].others ^ seat.others).bit_length() - 1 if column else None
            if helped is None:
                return  # the plain reroll does the rest, and more
            moves = [move._replace(name=self.names[helped]) for move in (Move("use"), *moves)]
        for move in moves:
            yield throwing.cost_with(outlook.paid, *effect(ability, move, self.dice), column) - gain, move

    @staticmethod
    def _after_resize(costs: Array, left: Dice, step: int) -> float:
        handfuls = grid(len(left))
        row = handfuls.row(left)
        return float(costs[row] if step < 0 else costs[handfuls.plus[:, row]].mean())
