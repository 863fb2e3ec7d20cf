"""What puts the game at risk: running out of Kaylee's ability, or of heroes."""

from functools import lru_cache

from companion.core.names import all_of
from companion.core.text import Text
from companion.epics import say
from companion.epics.notation import parse_event
from companion.epics.state import Hero, State


def resizes_needed(state: State) -> dict[str, int]:
    """For each unsolved episode that cannot do without Kaylee's ability, how many uses it still needs."""
    needs = {}
    for episode in state.unsolved:
        events, uses = episode.events, 0
        if episode.name == state.episode:
            uses = abs(parse_event(events[state.event_index]).dice_to_add(state.dice_count) or 0)
            events = events[state.event_index + 1 :]
        if uses := uses + _resizes_for(tuple(events)):
            needs[episode.name] = uses
    return needs


@lru_cache(maxsize=256)
def _resizes_for(events: tuple[str, ...]) -> int:
    return sum(abs(event.dice_to_add(event.size) or 0) for event in map(parse_event, events))


def resize_warning(state: State, life: int) -> Text | None:
    """A warning if, with so much life, Kaylee is dead or about to die while her ability is still needed."""
    needs = resizes_needed(state)
    if not needs or life > sum(needs.values()):
        return None
    hero = next(hero.name for hero in state.heroes if hero.ability.kind == "resize")
    if life == 0:
        return say("warning.resizer_dead", hero=hero, episodes=all_of(needs))
    return say("warning.resizer_low", hero=hero, life=life, episodes=all_of(needs))


def rest_warning(state: State) -> Text | None:
    """Why the game is lost if the active hero rests now, if it is."""
    hero, episode = state.active, state.current
    if hero is None or episode is None or not hero.alive:
        return None
    if state.met and state.event_index + 1 == len(episode.events):
        return None
    others = [other for other in state.heroes if other.standing and other is not hero]
    if not others:
        return say("warning.last_hero", hero=hero.name)

    def brings_resize(user: Hero) -> bool:
        """By using the ability, or by standing its owner up."""
        return any(lender.ability.kind in ("resize", "stand") for lender in state.lenders(user))

    if brings_resize(hero) and not any(map(brings_resize, others)):
        return say("warning.last_resizer", hero=hero.name) if episode.name in resizes_needed(state) else None
    return None
