"""Picks the topic of a question about the table or the card list, and answers it."""

from collections.abc import Mapping

from companion.core.asking.comparing import Fitted, across
from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.core.text import Text
from companion.virus.asking.boards import Board
from companion.virus.asking.card_list import CardList
from companion.virus.asking.people import People
from companion.virus.asking.texts import say
from companion.virus.cards import Box
from companion.virus.goals import describe_goals
from companion.virus.setup import mission_title
from companion.virus.state import State

__all__ = ["answer"]

_RULES = {
    "ammo": "ammo", "next_reshuffle": "reshuffle", "reshuffles": "reshuffle", "reshuffle_due": "reshuffle",
    "must_reshuffle": "reshuffle", "danger": "draw", "zombie_pile": "zombie-pile", "draw_pile": "reshuffle",
    "to_save": "save", "saved": "save", "finished": "win", "goal": "win", "dying": "wounds", "unhurt": "wounds",
    "wounds": "wounds", "kills": "kill", "attackers": "attack", "wave": "reshuffle", "scouted": "retrieve",
    "destroyed": "destroy", "used": "use", "weapon_room": "weapon-limit", "sideways": "prepare", "prepared": "use",
    "mission": "missions", "outcome": "win", "starting": "setup",
}  # fmt: skip
_SHORTEST_BARE = 6


def answer(
    focus: Focus, box: Box, state: State | None, people: People | None, cues: Mapping[str, Cues]
) -> tuple[Text, tuple[str, ...]] | None:
    """The answer, and the rules behind it."""
    cards = CardList(focus, box)
    named = people.asked_about() if people else []
    whose = (
        bool(named)
        or focus.has("anyone", "everyone", "we", "our")
        or (focus.has("who") and people is not None)
    )
    marks = {
        "@card": bool(cards.named),
        "@whose": whose,
        "@bare": len(focus.question.words) <= _SHORTEST_BARE,
        "@asks_which": any(word.has("what") and word.precedes("card", "group") for word in focus.words),
    }
    tags = focus.tags | {mark for mark, holds in marks.items() if holds}
    found = [(cue, "card_list") for cue in cues["card_list"].fitting(tags)]
    if state:
        found += [(cue, "game") for cue in cues["game"].fitting(tags)]
    if state and (whose or _is_about_now(focus, state)):
        found += [(cue, "boards") for cue in cues["boards"].fitting(tags)]
    for cue, table in sorted(found, key=lambda pair: -pair[0].weight):
        topic = cue.meaning
        rules = (f"virus.{_RULES[topic]}",) if topic in _RULES else ()
        if table == "card_list":
            if text := cards.tell(topic):
                return text, rules or tuple(card.rule for card in cards.named)
        elif state:
            return (
                _of_the_game(topic, state) if table == "game" else _of_boards(topic, focus, box, state, named)
            ), rules
    return None


def _is_about_now(focus: Focus, state: State) -> bool:
    """It names nobody, but can only be about this table."""
    if focus.has("may", "must", "you", "happens"):
        return False
    on_table = {entry.card for player in state.players for entry in player.play_area if entry.prepared}
    return focus.has("now", "total", "left", "play_area") or bool(
        on_table & focus.tags and focus.has("ammo", "empty")
    )


def _of_the_game(topic: str, state: State) -> Text:
    if topic == "mission":
        return Fitted(
            [say("game.mission", title=mission_title(state.mission), goal=describe_goals(state.mission))]
        )
    return say(f"game.{state.outcome or topic}", n=state.round)


def _of_boards(topic: str, focus: Focus, box: Box, state: State, named: list[str]) -> Text:
    players = [state.player(name) for name in named] or state.players
    facts = [Board(focus, box, state, player).tell(topic) for player in players]
    texts = say.entries("en")
    wording = {
        kind: say(f"{kind}.{topic}") for kind in ("nobody", "total", "most") if f"{kind}.{topic}" in texts
    }
    return across(focus, facts, named=bool(named), wording={"nobody": say("nobody.else"), **wording})
