"""What the summary, the campaign and the statistics read from a game of After the Virus."""

from typing import Any

from companion.core.text import Catalog
from companion.virus.state import State

_say = Catalog(__file__)

STEP, STEP_LABEL = "round", _say("step")
MEASURES = {
    "wave": (_say("wave"), "warning"),
    "saved": (_say("saved"), "success"),
    "wounds": (_say("wounds"), "error"),
}
SUMMARY_AT_END = True


def facts(state: State) -> dict[str, Any]:
    return {
        "mission": state.mission.id,
        "mission_en": state.mission.name.en,
        "mission_hu": state.mission.name.hu,
        "difficulty": state.difficulty,
        "players": len(state.players),
        "characters": [player.name for player in state.players],
        "names": [player.nickname for player in state.players],
        "length": state.round,
    }


def reading(state: State) -> tuple[int, dict[str, dict[str, int]]]:
    return state.round, {
        player.label: {"wave": player.wave, "saved": player.saved, "wounds": len(player.wounds)}
        for player in state.players
    }
