"""The advisor's move with its reason, which names the plan behind it."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import NamedTuple

from companion.core.text import Joined, Text
from companion.epics import say
from companion.epics.abilities import effect, ways
from companion.epics.advisor.choosing import MoveChooser, best_move
from companion.epics.advisor.efforts import HOPELESS, abilities, by_resizing
from companion.epics.advisor.order import best_episode
from companion.epics.dangers import resize_warning
from companion.epics.dice import FACES, Dice, without
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.odds import chances, throwing
from companion.epics.odds.chances import percent
from companion.epics.odds.grid import TURNING, grid
from companion.epics.state import Hero, State
from companion.epics.wording import distance_in_words, move_in_words, uses_in_words

_NEW_TURN = 0.5
"""In a plan, handing the dice to another hero counts as so much life."""


class Advice(NamedTuple):
    move: Move
    why: Text


def advise(state: State) -> Advice:
    """As `best_move`, with the reason."""
    move = best_move(state)
    if state.current is None:
        why = best_episode(state)[1]
    elif move.verb == "roll":
        why = say("advice.throw", count=state.to_throw)
    else:
        why = _Reasons(state, state.current).why(move)
    if move.verb == "keep" and not state.met and state.active and state.active.alive:
        # The faces may be a throw's end result, and not its first fall.
        ended = state.model_copy(update={"dice": list(state.lying), "thrown": []})
        after = "advice.if_over" if move.faces else "advice.after_keeping"
        why = Joined([why, say(after, move=move_in_words(ended, best_move(ended)))])
    resizer = next(hero for hero in state.heroes if hero.ability.kind == "resize")
    warning = resize_warning(state, resizer.life)
    if state.hero == resizer.name and move.verb in ("use", "reroll") and move.way is None:
        warning = warning or resize_warning(state, resizer.life - 1)
    return Advice(move, Joined([_last_life_warning(state, move), why, warning or ""]))


def _last_life_warning(state: State, move: Move) -> Text | str:
    if move.verb in ("use", "reroll") and state.active and state.active.life == 1:
        return say("advice.last_life", hero=state.hero)
    if move.verb == "hero" and move.name and state.named(move.name).life == 1:
        return say("advice.one_life", hero=move.name)
    return ""


class _Finish(NamedTuple):
    """One hero's uses of an ability that meet the event with no luck."""

    hero: Hero
    moves: list[Move]

    @property
    def words(self) -> Text:
        return uses_in_words(self.hero.name, self.moves)


class _Reasons(MoveChooser):
    def why(self, move: Move) -> Text:
        hero = self.state.active
        if move.verb == "solved":
            return self._needy("advice.reward", move.name) if move.name else say("advice.solved")
        if hero is None:
            return self._why_hero()
        if move.verb == "open":
            return say("advice.open", chance=percent(chances.chance_from(self.event, (), self.board.size)))
        if move.verb == "keep":
            return self._why_keep(hero, move)
        return self._why_rest(hero) if move.verb == "rest" else self._why_pay(hero, move)

    def _needy(self, key: str, name: str) -> Text:
        hero = self.state.named(name)
        return say(key, hero=name, life=hero.life, ability=hero.ability.in_words())

    def _why_hero(self) -> Text:
        name, opens = self.best_hero()
        hero = self.state.named(name)
        if not opens:
            finish = self._finish(self.dice, [hero])
            taken = self.state.model_copy(update={"hero": name})
            plan = finish.words if finish else move_in_words(taken, self.best_paid_move(hero)[1])
            return say("advice.hero_finishes" if finish else "advice.hero_begins", plan=plan)
        if self.event.dice_to_add(self.board.size):
            return Joined([say("advice.hero_prepares", hero=name), self._resize_plan(self.board.size)])
        chance = percent(chances.chance_from(self.event, (), self.board.size))
        return Joined([say("advice.hero_opens", hero=name, chance=chance), self._if_short(hero, ())])

    def _why_keep(self, hero: Hero, move: Move) -> Text:
        if self.state.met:
            return say("advice.keep_met")
        aside, thrown = tuple(self.state.dice), tuple(self.state.thrown)
        kept = aside + (move.faces or thrown)
        if len(kept) == len(self.dice):
            return say("advice.keep_all")
        chance = chances.chance_from(self.event, kept, len(self.dice) - len(kept))
        best = chances.best_keep(self.event, aside, thrown).chance
        if best and chance > best - 1e-9:
            return say("advice.keep_best", chance=percent(chance))
        odds = say("advice.keep_odds", chance=percent(chance), best=percent(best))
        if chance:
            return Joined([self._if_short(hero, kept), odds])
        hoped = self._best_misses(hero, kept, 1)[0]
        finish = self._finish(hoped, self._standing())
        plan = say("advice.keep_for", plan=finish.words) if finish else self._what_next(hoped)
        return Joined([plan, odds if best else say("advice.keep_hopeless")])

    def _why_rest(self, hero: Hero) -> Text:
        others = [other for other in self._standing() if other is not hero]
        if not others:
            return say("advice.rest_last", hero=hero.name)
        standing = self.outlook(hero).seats[0].others
        left = self.board.rested(standing)[grid(len(self.dice)).row(self.dice)]
        if not self.event.preset and left >= self.board.plan.idle[standing]:
            return say("advice.rest_for_roll", hero=hero.name, count=len(others))
        return Joined([say("advice.rest", hero=hero.name), self._what_next(self.dice, others)])

    def _why_pay(self, hero: Hero, move: Move) -> Text:
        if move.verb == "reroll":
            chance = chances.chance_from(self.event, without(self.dice, move.faces), len(move.faces))
            return say("advice.reroll", chance=percent(chance)) if chance else say("advice.reroll_closer")
        ability = self.state.named(move.lender or hero.name).ability
        if move.name:
            return self._needy(f"advice.use_{ability.kind}", move.name)
        dice, to_throw = effect(ability, move, self.dice)
        if to_throw:
            chance = chances.chance_from(self.event, dice, to_throw)
            return say("advice.use_adds", chance=percent(chance)) if chance else say("advice.use_adds_first")
        if self.event.met_by(dice):
            return say("advice.use_meets")
        distance = distance_in_words(self.event, dice)
        return Joined([say("advice.use_closer", distance=distance), self._what_next(dice, spent=1)])

    # The plan

    def _standing(self) -> list[Hero]:
        return [hero for hero in self.state.heroes if hero.standing]

    def _what_next(self, dice: Dice, heroes: Iterable[Hero] = (), spent: int = 0) -> Text:
        if finish := self._finish(dice, heroes or self._standing(), spent):
            return say("advice.then", plan=finish.words)
        return (
            self._resize_plan(len(dice)) if self.event.dice_to_add(len(dice)) else say("advice.then_shared")
        )

    def _resize_plan(self, size: int) -> Text:
        change = self.event.dice_to_add(size) or 0
        resizer = next(hero.name for hero in self.state.heroes if hero.ability.kind == "resize")
        return say("advice.then_add" if change > 0 else "advice.then_remove", hero=resizer, count=abs(change))

    def _if_short(self, hero: Hero, kept: Dice) -> Text:
        """Who would mend most of the near misses."""
        finishes = (
            self._finish(dice, self._standing()) for dice in self._best_misses(hero, kept, len(FACES))
        )
        menders = Counter((each.hero.name, each.moves[0].lender) for each in finishes if each)
        if not menders:
            return say("advice.if_short_reroll")
        name, lender = menders.most_common(1)[0][0]
        return say("advice.if_short", hero=name, ability=self.state.named(lender or name).ability.in_words())

    def _best_misses(self, hero: Hero, kept: Dice, count: int) -> list[Dice]:
        """The ends of this throw that the hero would like best, of those that do not meet the event."""
        costs = [self.outlook(hero).costs]
        ends = (kept + faces for faces in combinations_with_replacement(FACES, self.board.size - len(kept)))
        misses = (dice for dice in ends if not self.board.met[grid(len(dice)).row(dice)])
        return sorted(misses, key=lambda dice: throwing.cost_with(costs, dice, 0))[:count]

    def _finish(self, dice: Dice, heroes: Iterable[Hero], spent: int = 0) -> _Finish | None:
        """The cheapest by the advisor's prices. `spent` is life that the active hero pays first."""
        options = []
        for hero in heroes:
            member, paid = self.crew[self.names.index(hero.name)], spent * (hero.name == self.state.hero)
            for lender in self.state.lenders(hero):
                if 0 < (life := self._life_needed(lender.ability, dice)) <= member.life - paid:
                    price = sum(member.price(paid + each) for each in range(life))
                    options.append((price + _NEW_TURN * (hero.name != self.state.hero), hero, lender))
        if not options:
            return None
        _, hero, lender = min(options, key=lambda option: option[0])
        ability, moves = lender.ability, []
        while self._life_needed(ability, dice):
            results = {
                move: effect(ability, move, dice)[0] for move in ways(ability, dice) if move.way != "add"
            }
            move, dice = min(results.items(), key=lambda result: self._life_needed(ability, result[1]))
            moves.append(move if lender is hero else move._replace(lender=lender.name))
        return _Finish(hero, moves)

    def _life_needed(self, ability: Ability, dice: Dice) -> int:
        """To meet the event by turning dice, or by taking some away."""
        row = grid(len(dice)).row(dice)
        if ability.kind == "resize":
            return int(by_resizing(self.event, len(dice), -1).sure[row])
        if ability.kind in TURNING and len(dice) == self.board.size:
            return int(self.board.effort.sure[row, abilities().index(ability)])
        return int(HOPELESS)
