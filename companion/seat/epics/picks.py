"""What the digits pick: an episode, a hero or a face, whichever is being chosen now."""

from collections.abc import Iterator
from functools import partial

from companion.epics.dice import FACES
from companion.epics.moves import Move
from companion.epics.state import State
from companion.seat.epics import dice, say
from companion.seat.epics.dice import PendingDice
from companion.seat.options import Effect, Option, Play

EPISODE_KEYS = "1234567890bcdf"


def _pick(name: str, label: object, effect: Effect, key: str, *, enabled: bool = True) -> Option:
    return Option(name, label, effect, key, group="unlisted", likely=False, enabled=enabled)


def episode_options(state: State) -> Iterator[Option]:
    picking = not (state.episode or state.outcome)
    for key, episode in zip(EPISODE_KEYS, state.episodes, strict=False):
        name, play = episode.name, Play(Move("episode", name=episode.name))
        yield _pick(
            f"episode:{name}", name, play, key * picking, enabled=picking and name not in state.solved
        )


def hero_options(state: State) -> Iterator[Option]:
    available = state.available() if state.episode and not (state.hero or state.outcome) else []
    for number, hero in enumerate(state.heroes, 1):
        play = Play(Move("hero", name=hero.name))
        yield _pick(f"hero:{hero.name}", hero.name, play, str(number), enabled=hero in available)


def face_option(entry: PendingDice, face: int) -> Option:
    return _pick(f"face:{face}", face, partial(dice.face, entry, face), str(face))._replace(face=face)


def digit_options(entry: PendingDice) -> Iterator[Option]:
    """The board shows what each digit picks, so a key bar gets one hint for them all."""
    state = entry.state

    def hint(digits: str, what: str, effect: Effect = None) -> Option:
        return Option("digits", say(f"key.{what}"), effect, digits, say("help.digits"), "unlisted")

    if not state.episode:
        yield from episode_options(state)
        yield hint("1…", "episode")
    elif not state.hero:
        yield from hero_options(state)
        yield hint("1-9", "hero")
    else:
        yield from (face_option(entry, face) for face in FACES)
        yield hint("1-6", "faces", partial(dice.ask_face, entry)) if state.to_throw else hint("1-6", "mark")
