"""Plays the steps of a plan in Firefly Epics."""

from collections.abc import Iterator

from companion.asking import say
from companion.asking.epics.moves import DETAILS_OF, DiceAttempt
from companion.asking.epics.turning import dice_meant
from companion.asking.notation import Plan, PlanStep, name_in
from companion.asking.question import Inquiry
from companion.asking.reading import Reading
from companion.core.text import Text
from companion.epics.dice import FACES, holds, spelled, with_face
from companion.epics.game import Rules
from companion.epics.state import Hero, State

FACTS = ("life", "hurt", "dead", "resting", "standing", "active", "shows", "were")


class PlanReader:
    def __init__(self, question: Inquiry, game: Rules, state: State, speaker: str | None) -> None:
        self._asker = game.player_number(state, speaker)
        self.speaker = speaker or "whoever has the dice"

    def attempts(self, step: PlanStep, plan: Plan, trial: Reading) -> Iterator[Reading]:
        state: State = trial.state
        named = filter(None, map(name_in, (step.who, *(value for _, value in step.details))))
        are_faces = all(thing.isdigit() and int(thing) in FACES for thing in step.things)
        if not (
            {hero.name for hero in state.heroes}.issuperset(named) and (are_faces or step.verb == "episode")
        ):
            return
        if step.verb in FACTS:
            yield _supposed(step, trial)
        elif step.verb in DETAILS_OF:
            done = DiceAttempt(step, goes_on=step is not plan[-1]).on(trial)
            waits = state.episode and step.who == "me" and self._asker not in (None, state.player)
            if waits and done.played and not trial.played:
                reason = say("refuse.waiting", player=state.player)
                done = trial.refusing(done.played[0].move, reason, "epics.turn")
            if done.refused and done.played[-1].move.verb == "hero" and step.verb != "enter":
                done = done.citing(state.named(done.played[-1].move.name).card.rule)  # it says the most
            yield done


def _supposed(step: PlanStep, trial: Reading) -> Reading:
    state: State = trial.state.draft()
    hero = state.named(name_in(step.who)) if name_in(step.who) else state.active
    what = (
        _with_dice(step, state) if step.verb in ("shows", "were") else hero and _with_hero(step, state, hero)
    )
    state.hero = state.hero if state.active and (state.active.alive or state.to_throw) else None
    return trial.supposing(state, what) if what else trial.doubted()


def _with_hero(step: PlanStep, state: State, hero: Hero) -> Text:
    match step.verb:
        case "resting":
            state.hero, hero.resting = None if hero.name == state.hero else state.hero, True
        case "standing":
            hero.resting = False
        case "active":
            state.hero, hero.resting = hero.name, False
        case "hurt":
            hero.life = min(hero.life, hero.full_life - 1)
        case _:
            count = 0 if step.verb == "dead" else step.number("count")
            hero.life = hero.full_life if count is None or count < 0 else min(count, hero.full_life)
            return say("suppose.life", who=hero.name, n=hero.life)
    return say(f"suppose.{step.verb}", who=hero.name)


def _with_dice(step: PlanStep, state: State) -> Text | None:
    """ "If the 2 were a 6", "if I rolled six sixes", "if it came up a 6"."""
    faces, to = list(dice_meant(step, state.lying)), step.number("to")
    if step.verb == "were":
        if not (faces and to in FACES and holds(state.lying, faces)):
            return None
        for face in faces:
            if face in state.thrown:
                state.thrown = list(with_face(state.thrown, face, to))
            else:
                state.dice = list(with_face(state.dice, face, to))
    elif not faces:
        return None
    elif len(faces) == state.to_throw + len(state.thrown):
        state.thrown, state.to_throw = faces, 0
    elif len(faces) == state.dice_count:
        state.dice, state.thrown, state.to_throw = faces, [], 0
    elif not holds(state.lying, faces):
        return None
    return say("suppose.dice", dice=spelled(state.lying))
