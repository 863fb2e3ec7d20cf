"""Which episode to play next."""

from math import log

from companion.core.text import Text
from companion.epics import say
from companion.epics.dangers import resizes_needed
from companion.epics.dice import FACES
from companion.epics.events import Event
from companion.epics.odds.chances import single_throw_chance
from companion.epics.state import Episode, State

_LIFE_PER_PLACED_DIE = 0.7
_LIFE_PER_THROWN_DIE = 0.5
_DICE_FOR_FREE = 2.5
_WORN = 6
"""With so much life lost, no reward of an easy episode goes to waste."""


def _life_needed(event: Event) -> float:
    """A rough figure that takes no tables, since all the episodes have to be compared at once."""
    change = event.dice_to_add(event.size) or 0
    if event.preset:
        return abs(change) + _LIFE_PER_PLACED_DIE * (event.distance(event.preset) or 0)
    dice_to_hit = -log(single_throw_chance(event, event.size + change), len(FACES))
    return abs(change) + _LIFE_PER_THROWN_DIE * max(0, dice_to_hit - _DICE_FOR_FREE)


def _net_cost(episode: Episode, reward: bool) -> float:
    return sum(_life_needed(event) - reward for event in episode.parsed())


def best_episode(state: State) -> tuple[Episode, Text]:
    """Hard episodes need particular heroes, so they come first. Easy ones mend the crew in between."""
    ranked = sorted(state.unsolved, key=lambda episode: -_net_cost(episode, state.reward))
    if len(ranked) == 1:
        return ranked[0], say("advice.episode_only")
    lost = sum(hero.full_life - hero.life for hero in state.heroes if hero.wounded)
    if lost >= _WORN and _net_cost(ranked[-1], state.reward) < 0:
        return ranked[-1], say("advice.episode_easiest")
    needs = resizes_needed(state)
    resizer = next(hero for hero in state.heroes if hero.ability.kind == "resize")
    if needs and resizer.alive and resizer.life <= sum(needs.values()) + 2:
        urgent = next(episode for episode in ranked if episode.name in needs)
        return urgent, say("advice.episode_resize", hero=resizer.name)
    return ranked[0], say("advice.episode_hardest")
