"""Turns the advisor's tables into one move and its reason."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from companion.core.text import Joined, Text
from companion.epics import say
from companion.epics.abilities import effect, ways
from companion.epics.advisor.crew import crew_of
from companion.epics.advisor.order import best_episode
from companion.epics.advisor.turn import HeroColumn, TurnCosts, board, neediest, turn
from companion.epics.dangers import resize_warning
from companion.epics.dice import FACES, REROLL_DICE, Dice, without
from companion.epics.moves import Move
from companion.epics.odds import chances, throwing
from companion.epics.odds.chances import percent
from companion.epics.odds.grid import Array, grid
from companion.epics.odds.sure import resize_steps
from companion.epics.state import Episode, Hero, State

_MARGIN = 1e-3
"""Spending life must gain more than this, so that rounding alone never spends any."""


class Advice(NamedTuple):
    move: Move
    why: Text


def advise(state: State) -> Advice:
    """A legal move for any game that is not over. When dice are to be thrown, its faces are an example."""
    episode = state.current
    if episode is None:
        episode, why = best_episode(state)
        advice = Advice(Move("episode", name=episode.name), why)
    elif state.hero and state.to_throw:
        faces = random.Random(state.model_dump_json()).choices(FACES, k=state.to_throw)
        advice = Advice(Move("roll", tuple(faces)), say("advice.throw", count=state.to_throw))
    else:
        advice = _Advisor(state, episode).advice()
    resizer = next(hero for hero in state.heroes if hero.ability.kind == "resize")
    warning = resize_warning(state, resizer.life)
    if state.hero == resizer.name and advice.move.verb in ("use", "reroll") and advice.move.way is None:
        warning = warning or resize_warning(state, resizer.life - 1)
    return advice._replace(why=Joined([_last_life_warning(state, advice.move), advice.why, warning or ""]))


def _last_life_warning(state: State, move: Move) -> Text | str:
    if move.verb in ("use", "reroll") and state.active and state.active.life == 1:
        return say("advice.last_life", hero=state.hero)
    if move.verb == "hero" and move.name and state.named(move.name).life == 1:
        return say("advice.one_life", hero=move.name)
    return ""


class _Advisor:
    def __init__(self, state: State, episode: Episode) -> None:
        self.state, self.dice = state, state.lying
        self.crew = crew_of(state)
        self.board = board(tuple(episode.parsed()[state.event_index :]), state.dice_count, self.crew)
        self.event = self.board.event
        self.names = [hero.name for hero in state.heroes]

    def advice(self) -> Advice:
        state, hero = self.state, self.state.active
        if hero is None:
            return self._solve() if state.met else self._pick_hero()
        if state.thrown and state.met:
            return Advice(Move("keep", way="all"), say("advice.keep_met"))
        outlook = turn(self.board, self._seats(hero))
        return self._keep(outlook) if state.thrown else self._act(hero, outlook)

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

    def _pick_hero(self) -> Advice:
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
        name = self.names[hero]
        return Advice(
            Move("hero", name=name), say("advice.hero_opens" if opens else "advice.hero_goes_on", hero=name)
        )

    def _keep(self, outlook: TurnCosts) -> Advice:
        aside, thrown = tuple(self.state.dice), tuple(self.state.thrown)
        kept, _ = throwing.best_keep(outlook.throwing, aside, thrown)
        chance = chances.chance_from(self.event, aside + kept, len(thrown) - len(kept))
        best = chances.best_keep(self.event, aside, thrown).chance
        move = Move("keep", way="all") if len(kept) == len(thrown) else Move("keep", kept)
        if not best:
            return Advice(move, say("advice.keep_hopeless"))
        if chance > best - 1e-9:
            return Advice(move, say("advice.keep_best", chance=percent(chance)))
        return Advice(move, say("advice.keep_cheap", chance=percent(chance), best=percent(best)))

    def _act(self, hero: Hero, outlook: TurnCosts) -> Advice:
        seat, size = outlook.seats[0], self.board.size
        if self.state.met:
            best, advice = self.board.solved(seat, 0), self._solve()
        else:
            best = throwing.cost_with([outlook.rested], self.dice, 0)
            why = say("advice.rest" if seat.others else "advice.rest_last", hero=hero.name)
            advice = Advice(Move("rest"), why)
        cost, move = min(self._paid_moves(hero, outlook), key=lambda option: round(option[0], 5))
        cost += self.crew[seat.hero].price()
        # The last hero has nothing to save life for.
        if cost < best - _MARGIN or (not self.state.met and (not seat.others or self._just_advised(hero))):
            best, advice = cost, Advice(move, self._why_pay(hero, move))
        if self.state.can_open and throwing.cost_with(outlook.throwing, (), size) < best:
            chance = percent(chances.chance_from(self.event, (), size))
            return Advice(Move("open"), say("advice.open", chance=chance))
        return advice

    def _just_advised(self, hero: Hero) -> bool:
        """A turn that the advisor chose is not taken only to be rested away, unless that passes it to a
        player with other heroes. One that the players chose may well be."""
        if not self.state.may_open or any(other.owner is not None for other in self.state.heroes):
            return False
        before = self.state.model_copy(update={"hero": None, "may_open": False})
        return advise(before).move.name == hero.name

    def _solve(self) -> Advice:
        rewarded = neediest(self.crew) if self.state.reward else None
        if rewarded is None:
            return Advice(Move("solved"), say("advice.solved"))
        return Advice(
            Move("solved", name=self.names[rewarded]), say("advice.reward", hero=self.names[rewarded])
        )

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

    def _why_pay(self, hero: Hero, move: Move) -> Text:
        if move.verb == "reroll":
            chance = chances.chance_from(self.event, without(self.dice, move.faces), len(move.faces))
            return say("advice.reroll", chance=percent(chance)) if chance else say("advice.reroll_closer")
        ability = self.state.named(move.lender or hero.name).ability
        if move.name:
            return say("advice.use_stand" if ability.kind == "stand" else "advice.use_heal", hero=move.name)
        dice, to_throw = effect(ability, move, self.dice)
        return say("advice.use_meets" if not to_throw and self.event.met_by(dice) else "advice.use_closer")
