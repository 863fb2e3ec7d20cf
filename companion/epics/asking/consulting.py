"""Sorts a question into a move, a fact of the table or the heroes, or a matter for the rulebook."""

from functools import cache
from pathlib import Path

from companion.core.asking.cues import Cues
from companion.core.asking.finding import Finding
from companion.core.asking.focus import Focus, Premises
from companion.core.asking.forms import inquiry, permission, proposal
from companion.core.asking.lexicon import Lexicon, read_data
from companion.core.asking.reader import read
from companion.core.asking.topics import topics
from companion.epics.asking.answers import Cards, Table
from companion.epics.asking.faces import faces_in
from companion.epics.asking.moves import meant_moves
from companion.epics.heroes import hero_cards
from companion.epics.moves import Move
from companion.epics.state import State

__all__ = ["consult"]

_HERE = Path(__file__).parent
_RULES = {
    "life": "death", "dead": "death", "alive": "death", "resting": "rest", "standing": "turn", "active": "turn",
    "episodes": "episodes", "events": "episodes", "solved_episodes": "win",
}  # fmt: skip


@cache
def _lexicon() -> Lexicon:
    return Lexicon(_HERE / "words.toml")


@cache
def _cues(table: str) -> Cues:
    return Cues(read_data(_HERE / "cues.toml")[table])


def consult(typed: str, game: object, state: State | None, speaker: str | None = None) -> Finding:
    titles = [episode.name for episode in state.episodes] if state else []
    names = {short: f"Episode {title}" for title in titles for short in (title, title.removeprefix("The "))}
    question = read(_lexicon(), typed, names, also="episode_name")
    nothing = Finding(question.with_plain_names(hero_cards()))
    if not question.words:
        return nothing
    if (focus := permission(question)) and not {"you", "list"} <= focus.tags:
        return _move(nothing, focus, state)
    if found := _fact(nothing, inquiry(question), state):
        return found
    return _move(nothing, focus, state) if (focus := proposal(question)) else nothing


def _premises(focus: Focus, state: State | None) -> Premises:
    """The hero who has the turn is the one thing that a question is held against."""
    supposed = any(clause.opener.has("if") for clause in focus.context)
    return Premises(
        shown=int(bool(state and state.hero and focus.has(state.hero) and not supposed)), untold=int(supposed)
    )


def _move(nothing: Finding, focus: Focus, state: State | None) -> Finding:
    if state is None or focus.is_foreign or focus.is_story(_premises(focus, state)):
        return nothing
    moves = tuple(meant_moves(focus, state, _cues("moves")))
    return nothing._replace(moves=(moves,) if moves else ())


def _fact(nothing: Finding, focus: Focus, state: State | None) -> Finding | None:
    teller = Table(focus, state) if state else Cards(focus)
    marks = {"@face": faces_in(focus, ()).named, "@hero": teller.named}
    found = topics(focus, _cues("facts"), {mark for mark, holds in marks.items() if holds})
    sure = focus.has("name", "who", "anyone", "now", "left", "our", "my", "chance", "off")
    topic = next((each.name for each in found if each.loose <= (2 if sure else 0)), None)
    if topic is None or not focus.seeks_a_fact or focus.is_foreign or focus.has("you", "when"):
        return None
    if focus.is_story(_premises(focus, state)):
        return None
    if topic == "advice":
        return nothing._replace(request=Move("advise"), plain=True) if state else None
    text = teller.tell(topic)
    if topic in ("ability", "full_life"):
        rules = tuple(hero_cards()[name].rule for name in teller.named)
    else:
        rules = (f"epics.{_RULES[topic]}",) if topic in _RULES else ()
    return text and nothing._replace(text=text, rules=rules)
