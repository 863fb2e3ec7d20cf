"""Checks what did not come from a typed line: a move built in code, or a state from elsewhere."""

from collections.abc import Collection
from typing import get_args

from companion.core.errors import InputError
from companion.core.names import printable
from companion.epics import say
from companion.epics.dice import FACES, MAX_DICE
from companion.epics.episodes import rulebook_episodes
from companion.epics.heroes import hero_cards
from companion.epics.moves import Move, Verb
from companion.epics.state import State

_NEEDED = {
    "episode": ("name",),
    "hero": ("name",),
    "own": ("name", "player"),
    "roll": ("faces",),
    "dice": ("faces",),
    "reroll": ("faces",),
    "keep": ("faces",),
    "correct": ("faces", "to"),
}
_OPTIONAL = {
    "solved": ("name",),
    "met": ("name",),
    "correct": ("way",),
    "use": ("faces", "name", "to", "way", "lender"),
}
_MOST_LIFE = 99
_WAYS = {"use": ("up", "down", "add", "remove"), "correct": ("aside",)}


def validated(state: State, move: Move) -> Move:
    """The move, with its faces as a tuple. Raises InputError."""
    if not (isinstance(move, Move) and _among(move.verb, get_args(Verb))):
        raise InputError(say("line.unknown_verb", word=_shown(getattr(move, "verb", move))))
    if not isinstance(move.faces, tuple | list):
        raise InputError(say("line.not_a_face", word=_shown(move.faces)))
    move = move._replace(faces=tuple(move.faces))
    if move == Move("keep", way="all"):
        return move
    _check_parts(move)
    if len(move.faces) > MAX_DICE:
        raise InputError(say("line.too_many_dice", most=MAX_DICE))
    for face in (*move.faces, *([] if move.to is None else [move.to])):
        if not _among(face, FACES):
            raise InputError(say("line.not_a_face", word=_shown(face)))
    if move.way is not None and not _among(move.way, _WAYS[move.verb]):
        raise InputError(say("line.extra", words=_shown(move.way)))
    if move.player is not None and not _among(move.player, range(1, state.players + 1)):
        raise InputError(say("line.unknown_player", player=_shown(move.player), count=state.players))
    _check_names(state, move)
    return move


def _check_parts(move: Move) -> None:
    needed = _NEEDED.get(move.verb, ())
    for part, default in Move._field_defaults.items():
        given = getattr(move, part) != default
        if given and part not in (*needed, *_OPTIONAL.get(move.verb, ())):
            raise InputError(say("line.extra", words=_shown(getattr(move, part))))
        if part in needed and not given:
            raise InputError(say(f"line.needs_{part}"))


def _check_names(state: State, move: Move) -> None:
    if move.verb == "episode":
        # One of the rulebook's that was not dealt is for the referee to refuse.
        dealt = _among(move.name, [episode.name for episode in state.episodes])
        if not (dealt or _among(move.name, [episode.name for episode in rulebook_episodes()])):
            raise InputError(say("line.unknown_episode", name=_shown(move.name)))
        return
    for name in (move.name, move.lender):
        if name is not None and not _among(name, [hero.name for hero in state.heroes]):
            raise InputError(say("line.unknown_hero", name=_shown(name)))


def _among(value: object, known: Collection[object]) -> bool:
    """True and 1.0 are equal to 1, and are no face."""
    return any(type(value) is type(each) and value == each for each in known)


def _shown(value: object) -> str:
    return printable(str(value)[:40])


def is_sound(state: State, start: State) -> bool:
    """Whether play could have reached it. Raises InputError for an event that cannot be read."""
    cards, episodes = hero_cards(), {episode.name for episode in state.episodes}
    return (
        bool(episodes)
        and state.episodes == start.episodes
        and (state is not start or all(episode.parsed() for episode in state.episodes))
        and [hero.name for hero in state.heroes] == list(cards)
        and state.hero in (None, *cards)
        and all(hero.life <= hero.full_life <= _MOST_LIFE for hero in state.heroes)
        and state.episode in (None, *episodes)
        and set(state.solved) <= episodes
        and 1 <= state.player <= state.players <= len(cards)
        and min(state.to_throw, state.event_index) >= 0
        and state.dice_count <= MAX_DICE
    )
