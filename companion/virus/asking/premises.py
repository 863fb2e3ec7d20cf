"""Holds what a question says is so against the table. A story of another table must not get this one's verdict."""

from companion.core.asking.focus import Focus
from companion.virus.cards import Box
from companion.virus.state import State

__all__ = ["untold"]

_CONTRADICTED = 2


def untold(focus: Focus, box: Box, state: State) -> int:
    """0 if the table shows all that is said; 1 if the app was not told some of it; 2 if it is not so."""
    players = state.players
    wounds = {slot for player in players for slot in player.wounds}
    for clause in focus.question.clauses:
        hurt = any(
            word.has("wound", "bite") and (word.has("past", "lame") or not word.has("act"))
            for word in clause.words
        )
        asked = clause in focus.clauses and not clause.has("with", "instrument", "despite")
        limbs = clause.tags & {"leg", "arm"}
        if limbs and hurt and not asked and not clause.has("not", "wish", "may") and not limbs & wounds:
            return _CONTRADICTED
    said = {tag for clause in focus.context for tag in clause.tags}
    recorded = {
        name
        for player in players
        for name in (
            *(entry.card for entry in player.play_area),
            *player.scouted,
            *player.discarded,
            *player.destroyed,
            *(player.hand or ()),
        )
    }
    cards = (said & box.card.keys()) - recorded
    fights = said & {"zombie", "bite"} and not any(
        player.drawn is not None or player.wounds for player in players
    )
    supposed = any(
        clause.opener.has("if") and not clause.has("limb", "thing", "now", "reshuffle")
        for clause in focus.context
    )
    return bool(cards) + bool(fights) or int(supposed)
