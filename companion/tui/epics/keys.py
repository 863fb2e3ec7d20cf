"""The keys. Digits mean whatever is being chosen now; each letter always means the same."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from companion.epics.dice import FACES
from companion.epics.moves import Move
from companion.tui.epics import say
from companion.tui.widgets.canvas import Action
from companion.tui.widgets.key_bar import Key

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen

EPISODE_KEYS = "1234567890bcdf"
_EPISODES_A_PAGE = 6


def game_keys(screen: "Screen") -> list[Key]:
    state, moves, entry = screen.state, screen.moves, screen.entry
    throwing = bool(state.hero and state.to_throw)
    choosing = bool(state.thrown) and not state.met
    acting = bool(state.hero) and not (throwing or choosing or state.met)
    unowned = state.players > 1 and all(hero.owner != state.player for hero in state.heroes)
    offers = screen.feed.reply.offers if screen.feed.reply and not screen.feed.only_checked else ()

    def key(name: str, what: str, action: Action, shown: object) -> Key:
        return Key(name, say(f"key.{what}"), action, say(f"help.{what}"), bool(shown) and not state.outcome)

    keep = key("enter", "keep", moves.solve if state.met and not entry.marked else moves.keep, choosing)
    return [
        *(() if state.outcome else _digit_keys(screen)),
        keep if entry.marked else keep._replace(label=say("key.keep_all")),
        key("s", "solved", moves.solve, state.met),
        key("backspace", "erase", moves.erase, throwing),
        key("t", "throw", moves.throw, throwing),
        key("o", "open", partial(screen.play, Move("open")), state.can_open and acting),
        key("r", "reroll", moves.reroll, acting),
        key("e", "use", moves.use, acting),
        key("n", "rest", partial(screen.play, Move("rest")), acting or (throwing and not state.rethrows)),
        key("m", "own", moves.own, unowned and state.episode and not state.hero),
        # The feed's own line for an offer is too thin for a finger.
        Key("space", say("key.do_it"), screen.take_offer, in_bar=False, on_phone=len(offers) == 1),
        key("c", "sure", screen.show_sure_way, False),
        key("a", "advice", screen.advise, not throwing and not (screen.on_phone and len(offers) == 1)),
    ]


def _digit_keys(screen: "Screen") -> Iterator[Key]:
    """The board shows what each digit picks, so the bar gets one hint. On a phone each is a button."""
    state, moves = screen.state, screen.moves

    def hint(digits: str, what: str, action: Action = lambda: None) -> Key:
        return Key(digits, say(f"key.{what}"), action, say("help.digits"), on_phone=False)

    if not state.episode:
        yield from _episode_keys(screen)
        yield hint("1…", "episode")
    elif not state.hero:
        for number, hero in enumerate(state.heroes, 1):
            take = partial(screen.play, Move("hero", name=hero.name))
            yield Key(str(number), hero.name, take, in_bar=False, on_phone=hero in state.available())
        yield hint("1-9", "hero")
    else:
        for face in FACES:
            yield Key(str(face), face, partial(moves.face, face), in_bar=False, on_phone=bool(state.to_throw))
        yield hint("1-6", "faces", moves.ask_face) if state.to_throw else hint("1-6", "mark")


def _episode_keys(screen: "Screen") -> Iterator[Key]:
    state = screen.state
    pages = -(-len(state.unsolved) // _EPISODES_A_PAGE)
    first = screen.episode_page % pages * _EPISODES_A_PAGE
    on_page = state.unsolved[first : first + _EPISODES_A_PAGE]
    for key, episode in zip(EPISODE_KEYS, state.episodes, strict=False):
        pick = partial(screen.play, Move("episode", name=episode.name))
        yield Key(key, episode.name, pick, in_bar=False, on_phone=episode in on_page)
    yield Key("tab", say("key.more"), screen.next_episode_page, in_bar=False, on_phone=pages > 1)
