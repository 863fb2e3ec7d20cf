"""Turns what a step wants of the dice and the crew into the moves that would bring it about."""

from dataclasses import replace
from functools import reduce

from companion.asking import say
from companion.asking.epics.turning import changes, dice_meant
from companion.asking.notation import EVERY, PlanStep, as_symbol, name_in
from companion.asking.reading import Reading, first_allowed, repeated
from companion.core.names import all_of
from companion.core.text import Joined
from companion.epics.abilities import uses
from companion.epics.dice import FACES, REROLL_DICE, Dice, holds, without
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.state import Hero, State

_WHICH_DICE = "count every but remaining only low high"
DETAILS_OF = {
    **dict.fromkeys(("episode", "rest", "continue", "skip"), ""),
    **dict.fromkeys(("open", "throw"), "count"),
    **dict.fromkeys(("keep", "remove"), _WHICH_DICE),
    **dict.fromkeys(("solve", "heal", "wake"), "at count"),
    "enter": "more",
    "reroll": f"{_WHICH_DICE} power",
    "turn": f"{_WHICH_DICE} to up down by flip",
    "ability": f"{_WHICH_DICE} at",
    "add": "count to",
}
"""Each move, with the details that it heeds besides `_TERMS`. Any other detail leaves a yes in doubt."""
_TERMS = ("times", "lives", "like", "payer", "survive")
_OF_THE_CREW = ("enter", "episode", "solve", "skip")
"""These need no hero to have the turn."""
_ANY_FALL = FACES[2]
_MOST_TRIED = 8


class DiceAttempt:
    """One step by one hero. Each move is a method, and plays it on."""

    def __init__(self, step: PlanStep, *, goes_on: bool = False) -> None:
        """With `goes_on`, further steps follow it."""
        self._step, self._mover, self._goes_on = step, name_in(step.who), goes_on
        self._lender = name_in(next(iter(step.values("like")), ""))

    def on(self, trial: Reading) -> Reading:
        step, verb, state = self._step, self._step.verb, trial.state
        if verb not in _OF_THE_CREW and self._mover not in ("", state.hero):
            trial = trial.then(Move("hero", name=self._mover), implied=not state.hero)
        if trial.refused:
            return trial
        lives = step.number("lives") or 0
        by_lives = verb in ("ability", "reroll", "add", "heal") and not (step.things or step.has("count"))
        times = max(1, step.number("times") or 1, lives * by_lives)
        if EVERY in (step.number("times"), lives) and trial.state.active:
            times = trial.state.active.life
        counts_itself = verb in ("turn", "remove", "enter") or (verb == "ability" and step.things)
        done = repeated(trial, 1 if counts_itself else times, self._once)
        new = done.played[len(trial.played) :]
        picks_dice = any(each.move.faces for each in new) and not (step.things or step.has("every"))
        done = self._within_terms(trial, replace(done, is_an_example=done.is_an_example or picks_dice))
        unheeded = not done.refused and step.has_more_than(*DETAILS_OF[verb].split(), *_TERMS)
        return done.doubted(unheeded or (new and _rests_on_a_throw(done)))

    def _once(self, trial: Reading) -> Reading:
        verb = self._step.verb
        trial = trial if verb in ("keep", "reroll", "solve", "throw", "open") else _thrown(trial)
        if verb not in _OF_THE_CREW and trial.state.active is None and not (verb == "heal" and trial.played):
            return trial.then(Move("open"))  # refused, as nobody has the turn
        done: Reading = trial if trial.refused else getattr(self, f"_{verb}")(trial)
        return done

    def _within_terms(self, before: Reading, after: Reading) -> Reading:
        """ "For free", "for one life" and "without dying" are refused where the moves take more."""
        step, hero = self._step, self._mover or before.state.hero
        new = (each.move for each in after.played[len(before.played) :])
        paid = [move for move in new if move.verb in ("use", "reroll")]
        if after.refused or not paid:
            return after
        if any(offer in range(len(paid)) for offer in map(step.number, ("lives", "times"))):
            return before.refusing(
                paid[-1], say("refuse.lives", n=len(paid)), "epics.ability", "epics.reroll"
            )
        if any(name_in(payer) != hero for payer in step.values("payer")):
            return before.refusing(paid[-1], say("refuse.own_life", who=hero), "epics.ability")
        if step.has("survive") and not after.state.named(hero).alive:
            return before.refusing(paid[-1], say("refuse.last_life", who=hero), "epics.death")
        return after

    def _helped(self, state: State) -> list[str]:
        return [
            name_in(each) or state.hero or ""
            for each in self._step.values("at")
            if each not in ("other", "anyone", "everyone")
        ]

    def _enter(self, trial: Reading) -> Reading:
        state: State = trial.state
        if state.hero and self._mover == state.hero and not trial.played:
            return trial if self._goes_on else self._continue(trial)
        rested = [hero for hero in state.heroes if hero.resting and self._step.has("more")]
        others = [hero.name for hero in rested or state.available() if hero.name != state.hero]
        tries = (trial.then(Move("hero", name=name)) for name in ([self._mover] if self._mover else others))
        return first_allowed([*tries, trial.weighted(0)])

    def _continue(self, trial: Reading) -> Reading:
        """A turn goes on for as long as its hero has a life to spend."""
        state: State = trial.state
        if state.to_throw or state.met:
            return trial.then(Move("solved") if state.met else Move("roll", (FACES[-1],) * state.to_throw))
        return first_allowed([self._ability(trial), trial.then(Move("reroll", state.lying[-1:]))])

    def _episode(self, trial: Reading) -> Reading:
        state: State = trial.state
        others = (episode.name for episode in state.unsolved if episode.name != state.episode)
        named = filter(None, map(name_in, self._step.things))
        if self._goes_on and not trial.played and as_symbol(state.episode or "") in self._step.things:
            return trial  # it has been picked already
        return trial.then(Move("episode", name=next(named, None) or next(others, state.episode)))

    def _skip(self, trial: Reading) -> Reading:
        return trial.refusing(
            Move("solved"), say("refuse.in_order"), "epics.episodes", words=say("deed.skip_event")
        )

    def _open(self, trial: Reading) -> Reading:
        state: State = trial.state
        if state.thrown:
            return trial.then(Move("roll", tuple(state.thrown)))
        return self._throw(trial) if state.to_throw and not state.dice else trial.then(Move("open"))

    def _throw(self, trial: Reading) -> Reading:
        state: State = trial.state
        count = max(0, self._step.number("count") or 0) or state.to_throw
        if state.can_open and count in (0, state.dice_count):
            return trial.then(Move("open"))
        return trial.then(Move("roll", (_ANY_FALL,) * (count or state.dice_count)))

    def _solve(self, trial: Reading) -> Reading:
        names = self._helped(trial.state)
        again = names and trial.lines[-1:] == ["solved"]
        solved = Move("solved", name=next(iter(names), None))
        if names[1:] or (self._step.number("count") or 1) > 1:
            return trial.refusing(solved, say("refuse.one_life"), "epics.reward")
        return (trial.undone() if again else trial).then(solved)

    def _rest(self, trial: Reading) -> Reading:
        return trial.then(Move("rest"))

    def _picked(self, among: Dice, *, high: bool = False, count: int | None = None) -> Dice:
        """Any dice will do where only their number is said."""
        count = max(1, self._step.number("count") or count or 1)
        spare = (FACES[0],) * (count - len(among))
        return dice_meant(self._step, among) or (*sorted(among, reverse=high)[:count], *spare)

    def _keep(self, trial: Reading) -> Reading:
        state: State = trial.state
        if self._step.number("count") == 0:
            return trial.then(Move("roll", tuple(state.thrown or state.lying)))
        keeps = Move("keep", self._picked(tuple(state.thrown or state.lying), high=True))
        stay_anyway = not state.thrown and holds(state.dice, keeps.faces) and state.rethrows
        if not stay_anyway:
            return trial.then(keeps)
        trial = replace(trial, kept=keeps.faces)
        return trial if self._goes_on else DiceAttempt(PlanStep("reroll").but(remaining="")).on(trial)

    def _reroll(self, trial: Reading) -> Reading:
        step, state = self._step, trial.state
        last = trial.played[-1].move if trial.played else None
        if state.to_throw and last and last.verb == "keep":  # the rest are thrown anyway
            count = max(len(step.things), step.number("count") or 0)
            return trial.then(Move("roll", (_ANY_FALL,) * count)) if count > state.to_throw else trial
        if state.to_throw and not state.lying:
            return self._throw(trial)
        trial = _thrown(trial)
        state, free = trial.state, step.number("lives") in (None, 0) and not step.has("power", "like")
        faces = self._picked(tuple(state.thrown or state.lying))
        if step.has("remaining") and holds(state.lying, trial.kept):
            faces = without(state.lying, trial.kept)
        if state.thrown and free and holds(state.thrown, faces):
            staying = without(state.thrown, faces)
            return trial.then(Move("keep", staying) if staying else Move("roll", faces))
        if trial.played and not holds(state.lying, faces) and step.has("times"):
            faces = state.lying[: len(faces)]
        if state.can_open and len(faces) == len(state.lying) and free:
            return trial.then(Move("open"))
        if last and last.name and last.verb == "use" and not last.faces:  # one life helps a hero and rerolls
            along = trial.undone().then(last._replace(faces=faces))
            return along if step.has("power") else first_allowed([along, trial.then(Move("reroll", faces))])
        if step.has("power", "like"):
            return self._by_ability(trial, ("stand", "heal"), Move("use", faces))
        if len(faces) > REROLL_DICE and (step.number("lives") or 0) > 1:
            return trial.then(Move("reroll", faces[:REROLL_DICE])).doubted()
        return trial.then(Move("reroll", faces))

    def _lenders(self, state: State) -> list[Hero]:
        assert state.active
        return [state.named(self._lender)] if self._lender else state.lenders(state.active)

    def _use(self, state: State, lender: Hero, move: Move) -> Move:
        return move._replace(lender=None if lender.name == state.hero and not self._lender else lender.name)

    def _by_ability(self, trial: Reading, kinds: tuple[str, ...], move: Move) -> Reading:
        """Of one of these kinds, which River may borrow."""
        if trial.state.active is None:
            return trial.then(move)  # refused, as nobody has the turn
        lenders = [hero for hero in self._lenders(trial.state) if hero.ability.kind in kinds]
        if not lenders:
            return _not_theirs(trial, move, kinds[0])
        return trial.then(self._use(trial.state, lenders[0], move))

    def _ability(self, trial: Reading) -> Reading:
        state: State = trial.state
        lender, faces = self._lenders(state)[0], dice_meant(self._step, state.lying)
        if (faces or self._step.has("count")) and lender.ability.kind in ("turn", "shift", "flip"):
            return self._turn(trial)
        if self._helped(state):
            return self._help(trial, lender.ability.kind if lender.ability.helps else "heal")
        if lender.ability.kind == "borrow":
            return trial.then(Move("use", state.lying[:1], lender=lender.name))
        moves = [move for move in uses(state, lender, state.lying) if move.faces == (faces or move.faces)]
        plain = Move("use", faces or state.lying[:1])
        return first_allowed(trial.then(self._use(state, lender, move)) for move in [*moves[:3], plain])

    def _add(self, trial: Reading) -> Reading:
        move, count = Move("use", way="add"), self._step.number("count") or 1
        done = repeated(trial, count, lambda each: self._by_ability(_thrown(each), ("resize",), move))
        if falls := dice_meant(self._step.but("count"), ()):
            done = done.then(Move("roll", falls[-1:]))
        placed = self._step.has("to") and not done.refused
        return trial.refusing(move, say("refuse.added_is_thrown"), "epics.kaylee") if placed else done

    def _remove(self, trial: Reading) -> Reading:
        for face in self._picked(trial.state.lying, count=self._step.number("times")):
            trial = self._by_ability(trial, ("resize",), Move("use", (face,), way="remove"))
        return trial

    def _heal(self, trial: Reading) -> Reading:
        if trial.played and trial.played[-1].move.verb == "solved" and not self._mover:
            return self._solve(trial)
        return repeated(trial, self._step.number("count") or 1, lambda each: self._help(each, "heal"))

    def _wake(self, trial: Reading) -> Reading:
        return repeated(trial, self._step.number("count") or 1, lambda each: self._help(each, "stand"))

    def _help(self, trial: Reading, kind: str) -> Reading:
        state: State = trial.state
        if not state.active:
            return trial.then(Move("open"))
        needy = [hero.name for hero in state.in_need(Ability(kind=kind), state.active)]
        anyone = [hero.name for hero in state.heroes if hero.name != state.hero]
        for name in self._helped(state) or [*needy, *anyone][:1]:
            full = kind == "heal" and trial.state.named(name).life == trial.state.named(name).full_life
            trial = self._by_ability(trial, (kind,), Move("use", name=name))
            trial = trial.doubted(full and not trial.refused)  # the referee allows it, but it heals nothing
        return trial

    def _turn(self, trial: Reading) -> Reading:
        state: State = trial.state
        step, faces = self._step, dice_meant(self._step, state.lying)
        wanted = [faces] if faces else self._any_dice(state.lying)
        ways = [
            [self._use(state, lender, move) for move in moves]
            for lender in self._lenders(state)
            for dice in wanted
            if (moves := changes(step, lender.ability, dice, state.lying))
        ]
        if ways:
            shortest = sorted(ways, key=len)[:_MOST_TRIED]
            return first_allowed(reduce(Reading.then, moves, trial) for moves in shortest)
        to = step.number("to")
        kind = "flip" if step.has("flip") else "shift" if step.has("up", "down") and not to else "turn"
        return _not_theirs(
            trial, Move("use", wanted[0] if wanted else (), to=to if to and to > 0 else None), kind
        )

    def _any_dice(self, lying: Dice) -> list[Dice]:
        step = self._step
        changing = sorted(face for face in lying if face != step.number("to"))
        times = None if step.has("up", "down") else step.number("times")  # those would be of the same dice
        count = step.number("count") or times or 1
        if count > 1:
            return [tuple(changing[:count]), tuple(changing[-count:])]
        return [(face,) for face in dict.fromkeys(changing)]


def _thrown(trial: Reading) -> Reading:
    """Dice that the plan has picked up fall somehow before its next move."""
    state: State = trial.state
    if not (trial.played and state.to_throw) or trial.refused:
        return trial
    verdict = trial.game.judge(state, Move("dice", (*state.dice, *(_ANY_FALL,) * state.to_throw)))
    return replace(trial, state=verdict.after or state, has_guessed=True)


def _rests_on_a_throw(trial: Reading) -> bool:
    """The last move's verdict would be another, had the dice fallen otherwise."""
    if not trial.played:
        return False
    last = trial.played[-1]
    if last.move.verb == "solved":
        return trial.has_guessed or bool(trial.played[1:] and last.before.to_throw)
    return trial.has_guessed and trial.refused and not holds(last.before.lying, last.move.faces)


def _not_theirs(trial: Reading, move: Move, kind: str) -> Reading:
    state: State = trial.state
    hero = state.active
    assert hero
    able = [other for other in state.heroes if other.ability.kind == kind and other is not hero]
    able = [other for other in able if not move.to or move.to in other.ability.targets]
    theirs = say("refuse.theirs", who=all_of(other.name for other in able), n=len(able)) if able else ""
    reason = Joined([say("ability", who=hero.name, ability=hero.ability.in_words()), theirs])
    rules = (hero.card.rule, *(other.card.rule for other in able))
    return trial.refusing(move, reason, *rules, words=say(f"deed.{kind}", who=hero.name))
