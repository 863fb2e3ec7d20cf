"""What the summary and the statistics read from a game of Firefly Epics."""

from typing import Any

from companion.core.text import Catalog
from companion.epics.state import State

_say = Catalog(__file__)

STEP, STEP_LABEL = "event", _say("step")
MEASURES = {"life": (_say("life"), "success"), "alive": (_say("alive"), "primary")}
SUMMARY_AT_END = False  # its board shows the ending


def _events_solved(state: State) -> int:
    finished = sum(len(episode.events) for episode in state.episodes if episode.name in state.solved)
    return finished + (state.event_index if state.episode else 0)


def facts(state: State) -> dict[str, Any]:
    owned = sorted((hero.owner, hero.name) for hero in state.heroes if hero.owner)
    return {
        "episodes": [episode.name for episode in state.episodes],
        "players": state.players,
        "characters": [name for _, name in owned],
        "names": [""] * len(owned),
        "length": _events_solved(state),
    }


def reading(state: State) -> tuple[int, dict[str, dict[str, int]]]:
    life, alive = sum(hero.life for hero in state.heroes), sum(hero.alive for hero in state.heroes)
    return _events_solved(state), {"": {"life": life, "alive": alive}}
