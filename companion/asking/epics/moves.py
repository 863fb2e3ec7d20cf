"""Turns what a step wants of the dice and the crew into the moves that would bring it about."""

from dataclasses import replace
from functools import partial

from companion.asking import say
from companion.asking.clauses import Passage
from companion.asking.epics.faces import dice_meant
from companion.asking.plan import Reading, first_allowed, repeated
from companion.asking.question import PlanStep
from companion.asking.words import Word
from companion.core.names import all_of
from companion.core.text import Joined
from companion.epics.abilities import uses
from companion.epics.dice import FACES, Dice, holds, without
from companion.epics.heroes import Ability
from companion.epics.moves import Move
from companion.epics.state import Hero, State

ACTS = (
    "hero", "episode", "reroll", "keep", "open", "solved", "rest", "ability", "change", "add", "remove",
    "heal", "stand",
)  # fmt: skip
_OPPOSITE = 7


class DiceAttempt:
    """One step by one hero. Each of `ACTS` is a method, and plays it on."""

    def __init__(self, step: PlanStep, lang: str, mover: str | None) -> None:
        self._step, self._lang, self._mover = step, lang, mover

    def on(self, act: str, trial: Reading) -> Reading:
        state: State = trial.state
        borrows = state.active and state.active.ability.kind == "borrow" and act not in ("hero", "rest")
        if act not in ("hero", "episode", "solved") and self._mover not in (None, state.hero):
            if borrows and state.hero in self._step.whole.names():
                self._mover = state.hero
            else:
                trial = trial.then(Move("hero", name=self._mover), implied=not state.hero)
        if trial.refused:
            return trial
        state = trial.state
        among = state.thrown if state.thrown and act in ("keep", "reroll") else state.lying
        self._dice = dice_meant(self._step, tuple(among), self._lang)
        if not (self._dice.faces or self._dice.number or self._dice.aim or trial.played) and act in (
            "reroll",
            "keep",
            "change",
        ):
            told = dice_meant(Passage(self._step.earlier[-8:]), tuple(among), self._lang)
            self._dice = self._dice._replace(faces=told.faces) if holds(among, told.faces) else self._dice
        offer = Passage([word for word in self._step.whole.words if word not in self._step.words])
        if not self._dice.lives and offer.fits("life cost !have|is|left"):  # "if he pays two lives"
            self._dice = self._dice._replace(lives=dice_meant(offer, (), self._lang).lives)
        shifts = act in ("change", "ability") and self._dice.faces and self._step.has("raise", "lower")
        if shifts and self._dice.times > 1:  # the same dice go on from their new face
            self._dice = self._dice._replace(by=self._dice.by * self._dice.times)
        times = 1 if shifts or act in ("hero", "solved") else self._dice.times
        if (
            act in ("ability", "reroll", "add", "heal")
            and (self._dice.lives or 0) > 1
            and not self._dice.number
        ):
            times = max(times, self._dice.lives or 1)
        done = self._paid_for(trial, repeated(trial, times, partial(self._once, act)))
        done = done.doubting(self._uncounted(act, trial, done))
        picks_dice = any(each.move.faces for each in done.played[len(trial.played) :])
        return replace(done, is_an_example=True) if picks_dice and not self._dice.faces else done

    def _uncounted(self, act: str, before: Reading, after: Reading) -> list[str]:
        """The numbers that the moves do not bear out, and a verdict that rests on dice not yet thrown."""
        dice, new = self._dice, after.played[len(before.played) :]
        numbers = [word.text for word in self._step.having("number", "both", "several")] or ["?"]
        if not new or new[-1].move.verb == "hero":
            return []
        last, moves = new[-1], [each.move for each in new if each.move.verb != "hero"]
        thrown = any(each.verdict.after and each.verdict.after.to_throw for each in after.played[:-1])
        thrown &= not after.supposed  # "if it comes up 3"
        absent = not holds([*last.before.lying, *last.before.thrown], last.move.faces)
        if after.refused:
            guessed = absent and (thrown or (moves[1:] and dice.times > 1))
            bare = self._lang == "en" and not self._step.has("dice", "of", "all", "low", "high", "it")
            may_be_a_face = bare and dice.number in last.before.lying  # "can I reroll four?"
            unsure = thrown if act == "solved" else dice.unread or guessed or may_be_a_face
            return numbers if unsure else []
        paid = sum(each.move.verb in ("use", "reroll") for each in after.played)
        handled = max(len(moves), sum(len(move.faces) for move in moves))
        unmet = (
            dice.unread and act != "solved",
            act == "solved"
            and (
                thrown
                or dice.times > 1
                or any(word.precedes("event") for word in self._step.having("2", "3", "both", "several"))
            ),
            act in ("ability", "change") and self._step.fits("life !cost !number !last !ability !without"),
            self._step.whole.fits("survive|alive", "die without") and _kills(before, after),
            (dice.number or 0) > handled
            and act not in ("open", "solved", "keep", "reroll")
            and not self._step.has("all"),
            dice.aim and act in ("reroll", "add", "remove", "rest"),
            dice.by > len(moves),
            dice.faces and act == "add",
            paid > (dice.lives or paid) or (paid > 1 and self._step.fits("same life")),
        )
        return numbers if any(unmet) else []

    def _once(self, act: str, trial: Reading) -> Reading:
        trial = _thrown(trial) if act not in ("keep", "reroll", "solved") else trial
        if trial.state.active is None and act not in ("hero", "episode", "solved", "heal", "rest"):
            return trial.then(Move("open"))  # refused, as nobody has the turn
        done: Reading = trial if trial.refused else getattr(self, f"_{act}")(trial)
        return done

    def _paid_for(self, before: Reading, after: Reading) -> Reading:
        """ "For free" and "for one life" are refused where the moves take more."""
        paid = [each for each in after.played[len(before.played) :] if each.move.verb in ("use", "reroll")]
        whole = self._step.whole
        free = self._step.has("opening") or (
            any(w.has("denied") and w.has("life", "cost", "lose") for w in whole.words)
            and whole.has("without")
        )
        offered = 0 if free else self._dice.lives or (1 if self._step.has("in_one") else len(paid))
        if after.refused or len(paid) <= offered:
            return after
        return before.refusing(
            paid[-1].move, say("refuse.lives", n=len(paid)), "epics.ability", "epics.reroll"
        )

    def _others(self, state: State) -> list[str]:
        """The heroes named beside the one who moves."""
        named = (word.name for word in self._step.having("name") if not word.precedes("postposition"))
        return [name for name in named if name != state.hero]

    def _hero(self, trial: Reading) -> Reading:
        state: State = trial.state
        rested = trial.lines[-1:] == ["rest"] and trial.played[-1].before.hero
        if (
            rested
            and self._mover in (None, rested)
            and not self._step.has("again", "back")
            and self._step.has("other", "anyone", "end", "rest", "character")
        ):
            return trial  # "stop, and let somebody else go" says no more than "stop"
        same = self._mover == state.hero or (
            self._mover is None and self._step.fits("go !character !other !anyone")
        )
        if state.hero and same and not self._step.has("turn_of"):
            return self._going_on(trial)
        names = (
            [self._mover]
            if self._mover
            else [hero.name for hero in state.available() if hero.name != state.hero]
        )
        return first_allowed([*(trial.then(Move("hero", name=name)) for name in names), trial.weighted(0)])

    def _going_on(self, trial: Reading) -> Reading:
        """A turn goes on for as long as its hero has a life to spend."""
        state: State = trial.state
        if state.to_throw or state.met:
            return trial.then(Move("solved") if state.met else Move("roll", (FACES[-1],) * state.to_throw))
        return first_allowed([self._ability(trial), trial.then(Move("reroll", state.lying[-1:]))])

    def _episode(self, trial: Reading) -> Reading:
        state: State = trial.state
        named = (word.name for word in self._step.whole.having("episode_name") if not _is_replaced(word))
        own = [name for name in self._step.names("episode_name") if name != state.episode]
        others = [episode.name for episode in state.unsolved if episode.name != state.episode]
        name = next((name for name in named if name in own or not own), next(iter(others), state.episode))
        return trial.then(Move("episode", name=name))

    def _open(self, trial: Reading) -> Reading:
        state: State = trial.state
        if state.thrown:
            return trial.then(Move("roll", tuple(state.thrown)))
        return trial.then(Move("open"))

    def _solved(self, trial: Reading) -> Reading:
        rewards = self._step.has("reward", "life", "give")
        name = next(reversed(self._step.names()), None) if rewards else None
        if trial.played and trial.played[-1].move.verb == "solved" and rewards:
            return trial.undone().then(Move("solved", name=name))
        if trial.state.to_throw and trial.played:  # it rests on dice that are not yet thrown
            return trial.then(Move("solved", name=name)).leaving(["?"])
        return trial.then(Move("solved", name=name))

    def _rest(self, trial: Reading) -> Reading:
        said_twice = trial.lines[-1:] == ["rest"] and not self._step.has("again", "name", "time")
        return trial if said_twice else trial.then(Move("rest"))  # "stop and end my turn"

    def _picked(self, among: Dice, *, high: bool = False) -> Dice:
        """Any dice will do where only their number is said."""
        count = self._dice.number or 1
        spare = (FACES[0],) * (count - len(among))
        return self._dice.faces or (*sorted(among, reverse=high)[:count], *spare)

    def _keep(self, trial: Reading) -> Reading:
        state: State = trial.state
        if self._step.has("nothing") or (self._step.fits("not any", "0") and not self._dice.faces):
            return trial.then(Move("roll", tuple(state.thrown or state.lying)))
        keeps = Move("keep", self._picked(tuple(state.thrown or state.lying), high=True))
        if not state.thrown and holds(state.dice, keeps.faces) and (self._step.later or trial.played):
            return trial  # dice that lie stay by themselves
        return trial.then(keeps)

    def _reroll(self, trial: Reading) -> Reading:
        state: State = trial.state
        kept = dice_meant(Passage(self._step.earlier[-8:]), state.lying, self._lang).faces
        if state.to_throw and trial.played and trial.played[-1].move.verb == "keep":
            return trial.doubting(
                [str(self._dice.number)] * (self._dice.number not in (None, state.to_throw))
            )  # the rest are thrown anyway
        if state.to_throw and not state.lying and not self._step.has("reroll"):  # an event's first throw
            return trial.then(Move("roll", (FACES[2],) * (self._dice.number or state.to_throw)))
        trial = _thrown(trial)
        state = trial.state
        faces = self._picked(tuple(state.thrown or state.lying))
        if self._step.has("remainder") and holds(state.lying, kept):
            faces = without(state.lying, kept)
        if state.thrown and not self._step.has("life") and holds(state.thrown, faces):
            staying = without(state.thrown, faces)
            return trial.then(Move("keep", staying) if staying else Move("roll", faces))
        if trial.played and not holds(state.lying, faces) and self._dice.times > 1:
            faces = state.lying[: len(faces)]
        if state.can_open and len(faces) == len(state.lying) and not self._step.has("life"):
            return trial.then(Move("open"))
        last = trial.played[-1].move if trial.played else None
        if last and last.name and last.verb == "use":  # one life helps a hero and rerolls
            return first_allowed(
                [trial.undone().then(last._replace(faces=faces)), trial.then(Move("reroll", faces))]
            )
        helps = state.active and state.active.ability.helps and self._step.has("ability")
        return trial.then(Move("use" if helps else "reroll", faces))

    def _lenders(self, state: State) -> list[Hero]:
        assert state.active
        named = [state.named(name) for name in self._others(state)]
        if state.active.ability.kind == "borrow":
            told = [state.named(name) for name in self._step.whole.names() if name != state.hero]
            refers = self._step.whole.has("ability", "borrow", "his", "her", "therewith")
            if self._step.fits("self ability") and not named:
                return [state.active]
            return (named or told * refers)[:1] or state.lenders(state.active)
        return (
            named[:1]
            if self._step.has("ability", "borrow") and named and not state.active.ability.helps
            else [state.active]
        )

    def _use(self, state: State, lender: Hero, move: Move) -> Move:
        return move._replace(lender=None if lender.name == state.hero else lender.name)

    def _with(self, trial: Reading, kind: str, move: Move) -> Reading:
        """By an ability of this kind, which River may borrow."""
        state: State = trial.state
        if state.active is None:
            return trial.then(move)
        lenders = [hero for hero in state.lenders(state.active) if hero.ability.kind == kind]
        return trial.then(self._use(state, lenders[0], move)) if lenders else _not_theirs(trial, move, kind)

    def _ability(self, trial: Reading) -> Reading:
        state: State = trial.state
        lender = self._lenders(state)[0]
        if self._dice.aim or (self._dice.faces and lender.ability.kind in ("turn", "shift", "flip")):
            return self._change(trial)
        if lender.ability.helps and set(self._others(state)) - {lender.name}:
            return self._help(trial, lender.ability.kind)
        if lender.ability.kind == "borrow":
            return trial.then(Move("use", state.lying[:1], lender=lender.name))
        plain = Move("use", self._dice.faces or state.lying[:1])
        moves = [
            move
            for move in uses(state, lender, state.lying)
            if move.faces == (self._dice.faces or move.faces)
        ]
        return first_allowed(trial.then(self._use(state, lender, move)) for move in [*moves[:3], plain])

    def _add(self, trial: Reading) -> Reading:
        count = self._dice.number or 1
        return repeated(
            trial, count, lambda each: self._with(_thrown(each), "resize", Move("use", way="add"))
        )

    def _remove(self, trial: Reading) -> Reading:
        for face in self._picked(trial.state.lying):
            trial = self._with(trial, "resize", Move("use", (face,), way="remove"))
        return trial

    def _heal(self, trial: Reading) -> Reading:
        state: State = trial.state
        solved = trial.played and trial.played[-1].move.verb == "solved"
        if solved or self._step.has("reward"):
            return self._solved(trial)
        return self._help(trial, "heal") if state.active else trial.then(Move("open"))

    def _stand(self, trial: Reading) -> Reading:
        return self._help(trial, "stand")

    def _help(self, trial: Reading, kind: str) -> Reading:
        state: State = trial.state
        assert state.active
        lends = state.active.ability.kind == "borrow"
        own = [name for name in self._others(state) if not (lends and state.named(name).ability.kind == kind)]
        told = [name for name in self._step.whole.names() if name != state.hero]
        needy = [hero.name for hero in state.in_need(Ability(kind=kind), state.active)]
        anyone = [hero.name for hero in state.heroes if hero.name != state.hero]
        helped = state.active.name if self._step.has("self") else next(iter([*own, *told, *needy, *anyone]))
        done = self._with(
            trial, kind, Move("use", self._dice.faces if self._step.has("reroll") else (), helped)
        )
        # The referee allows it, but it heals nothing.
        in_vain = kind == "heal" and not (done.refused or state.named(helped).wounded)
        return done.doubting([helped] * in_vain)

    def _change(self, trial: Reading) -> Reading:
        state: State = trial.state
        assert state.active
        dice, lenders = self._dice, self._lenders(state)
        wanted = [dice.faces] if dice.faces else self._any_dice(state.lying)
        plans = [
            moves for lender in lenders for faces in wanted if (moves := self._turning(state, lender, faces))
        ]
        tried = []
        for moves in sorted(plans, key=len)[:8]:
            tried.append(trial)
            for move in moves:
                tried[-1] = tried[-1].then(move)
        if tried:
            return first_allowed(tried)
        step = self._step
        kind = "flip" if self._flips else "shift" if step.has("raise", "lower") and not dice.aim else "turn"
        return _not_theirs(trial, Move("use", wanted[0] if wanted else (), to=dice.aim), kind)

    def _any_dice(self, lying: Dice) -> list[Dice]:
        count, changing = self._dice.number or 1, sorted(face for face in lying if face != self._dice.aim)
        if count == len(lying) or count > 1:
            return [tuple(changing[:count]), tuple(changing[-count:])]
        return [(face,) for face in dict.fromkeys(changing)]

    @property
    def _flips(self) -> bool:
        return self._step.has("flip", "opposite") and not self._dice.aim

    def _turning(self, state: State, lender: Hero, faces: Dice) -> list[Move]:
        """The uses of the lender's ability that turn these dice as the step says; none if it cannot."""
        ability, moves = lender.ability, []
        if ability.kind == "flip":
            moves = self._flipping(ability, faces)
        elif ability.kind == "shift" and not self._flips:
            moves = self._shifting(state.lying, faces)
        elif ability.kind == "turn":
            moves = self._setting(ability, faces)
        return [self._use(state, lender, move) for move in moves]

    def _flipping(self, ability: Ability, faces: Dice) -> list[Move]:
        dice = self._dice
        nudges = self._step.has("raise", "lower") and not (dice.aim or self._flips)
        if nudges or not faces or any(dice.aim not in (None, _OPPOSITE - face) for face in faces):
            return []
        size = ability.dice if max(dice.times, dice.lives or 0) > 1 else len(faces)
        return [Move("use", faces[at : at + size]) for at in range(0, len(faces), size)]

    def _shifting(self, lying: Dice, faces: Dice) -> list[Move]:
        dice, moves = self._dice, []
        for face in sorted(set(faces), reverse=not self._step.has("lower")):
            down = self._step.has("lower") or (face == FACES[-1] and not self._step.has("raise"))
            by = dice.aim - face if dice.aim is not None else dice.by * (-1 if down else 1)
            some_only = dice.singled_out and lying.count(face) > faces.count(face)
            if some_only or abs(by) > max(1, dice.times, dice.lives or 0):
                return []
            steps = range(face, face + by, 1 if by > 0 else -1)
            moves += [Move("use", (now,), way="up" if by > 0 else "down") for now in steps]
        return moves

    def _setting(self, ability: Ability, faces: Dice) -> list[Move]:
        # „Átfordít” is said of any turning, and "flip" only of turning a die over.
        flips = self._flips and (self._lang == "en" or self._step.has("opposite"))

        def suits(face: int, to: int) -> bool:
            if self._dice.aim or flips:
                return to == (self._dice.aim or _OPPOSITE - face) and bool(self._dice.aim or self._dice.faces)
            return to < face if self._step.has("lower") else to > face or not self._step.has("raise")

        aims = [max((to for to in ability.targets if suits(face, to)), default=0) for face in faces]
        if not all(aims) or (ability.to and self._step.fits("any !dice")):
            return []
        return [
            Move("use", (face,), to=None if ability.to else to) for face, to in zip(faces, aims, strict=True)
        ]


def _kills(before: Reading, after: Reading) -> bool:
    return any(
        old.alive and not new.alive for old, new in zip(before.state.heroes, after.state.heroes, strict=True)
    )


def _is_replaced(word: Word) -> bool:
    return word.precedes("postposition") or word.has("denied", "from")


def _thrown(trial: Reading) -> Reading:
    """Dice that the plan has picked up fall somehow before its next move."""
    state: State = trial.state
    if not (trial.played and state.to_throw) or trial.refused:
        return trial
    verdict = trial.game.judge(state, Move("dice", (*state.dice, *(FACES[2],) * state.to_throw)))
    return trial.at(verdict.after or state)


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
