"""Sorts a question into a move, a fact of the table or the heroes, or a matter for the rulebook."""

from pathlib import Path
from typing import Protocol

from companion.core.asking.cues import cues_in
from companion.core.asking.finding import Finding
from companion.core.asking.focus import Focus, Premises
from companion.core.asking.forms import inquiry, permission, proposal
from companion.core.asking.lexicon import lexicon_in
from companion.core.asking.reader import read
from companion.core.asking.topics import Topic, topics
from companion.core.verdict import Kind, Verdict
from companion.epics.asking.answers import Cards, Table
from companion.epics.asking.faces import faces_in
from companion.epics.asking.moves import meant_moves
from companion.epics.asking.texts import say
from companion.epics.episodes import rulebook_episodes
from companion.epics.heroes import hero_cards
from companion.epics.moves import Move
from companion.epics.state import State

_HERE = Path(__file__).parent
_RULES = {
    "life": "death", "dead": "death", "alive": "death", "resting": "rest", "standing": "turn",
    "active": "turn", "episodes": "episodes", "events": "episodes", "solved_episodes": "win",
}  # fmt: skip
_OF_THE_CARDS = ("ability", "able", "full_life")


class _Rules(Protocol):
    def player_number(self, state: State, speaker: str | None) -> int | None: ...


def consult(typed: str, game: _Rules, state: State | None, speaker: str | None = None) -> Finding:
    """The hero who has the turn is "I", unless a player who is waiting asks for a move."""
    titles = [episode.name for episode in (*state.episodes, *rulebook_episodes())] if state else []
    names = {short: f"Episode {title}" for title in titles for short in (title, title.removeprefix("The "))}
    question = read(lexicon_in(_HERE), typed, names, also="episode_name")
    nothing = Finding(question.with_plain_names(hero_cards()))
    if not question.words:
        return nothing
    asker = game.player_number(state, speaker) if state else None
    if leave := permission(question):
        return _move(nothing, leave, state, asker) or nothing
    proposed = proposal(question)
    if proposed and proposed.has("is", "does"):  # "does Zoe change all the threes?" asks for her rule
        proposed = None
    deed = (
        proposed if proposed and (proposed.has("number", "wish") or proposed.words[0].has("name")) else None
    )
    return (
        _move(nothing, deed, state, asker)
        or _fact(nothing, inquiry(question), state)
        or _move(nothing, proposed, state, asker)
        or nothing
    )


def _is_about_the_table(focus: Focus, state: State | None) -> bool:
    """The hero who has the turn is the one thing that a question is held against."""
    supposed = any(clause.opener.has("if") for clause in focus.context)
    shown = bool(state and state.hero and focus.has(state.hero) and not supposed)
    return not focus.is_foreign and not focus.is_story(Premises(shown, supposed))


def _move(nothing: Finding, focus: Focus | None, state: State | None, asker: int | None) -> Finding | None:
    if focus is None or state is None or not _is_about_the_table(focus, state):
        return None
    moves = tuple(meant_moves(focus, state, cues_in(_HERE)["moves"]))
    plain = focus.has("number", "now") and not any(clause.has("content") for clause in focus.context)
    found = nothing._replace(moves=(moves,), plain=plain, partial=_is_partial(focus, moves))
    if state.episode and asker not in (None, state.player) and focus.fits("i|my !we|our"):
        waiting = Verdict[State](Kind.ILLEGAL, say("waiting", player=state.player), ("epics.turn",))
        found = found._replace(refusal=waiting)
    return found if moves else None


def _is_partial(focus: Focus, moves: tuple[Move, ...]) -> bool:
    """No move says "up by two", "one of the fours", "below 5" or "keep none". An unknown word may count."""
    steps = any(word.follows("by") and word.has("2", "3") for word in focus.words)
    counts = any(word.has("unknown") and word.precedes("dice") for word in focus.words)
    unpaid = any(clause.fits("without !content|name") for clause in focus.context)
    singles_out = focus.has("only") and any(move.way in ("up", "down") for move in moves)
    return (
        steps or counts or unpaid or singles_out or focus.wants_several or focus.fits("keep nothing", "bound")
    )


def _fact(nothing: Finding, focus: Focus, state: State | None) -> Finding | None:
    if not focus.seeks_a_fact or not _is_about_the_table(focus, state) or focus.has("you", "when"):
        return None
    teller = Table(focus, state) if state else Cards(focus)
    marks: dict[str, object] = {"@face": faces_in(focus, ()).named, "@hero": teller.named}
    marks["@counted"] = [word for word in focus.words if word.has("event") and word.follows("amount")]
    found = topics(focus, cues_in(_HERE)["facts"], {mark for mark, holds in marks.items() if holds})
    topic = next((each.name for each in found if each.loose <= _room(focus, each)), None)
    if topic == "advice":
        return nothing._replace(request=Move("advise"), plain=True) if state else None
    if topic is None or (text := teller.tell(topic)) is None:
        return None
    if topic in _OF_THE_CARDS:
        return nothing._replace(text=text, rules=tuple(hero_cards()[name].rule for name in teller.named))
    rules = (f"epics.{_RULES[topic]}",) if topic in _RULES else ()
    return nothing._replace(text=text, rules=rules, plain=focus.has("now") and not focus.context)


def _is_anchored(focus: Focus) -> bool:
    return focus.has("who", "anyone", "now", "left", "our", "my", "chance", "off", "showing", "sum", "active")


def _room(focus: Focus, topic: Topic) -> int:
    """How many words may go unexplained. A word alone, such as "reroll", asks for its rule."""
    if _is_anchored(focus):
        return 2 if focus.has("wh", "chance") else 1
    if topic.name in _OF_THE_CARDS:
        return 1
    asks = focus.has("what", "amount", "is", "have", "does", "list", "well", "met") and not focus.has("may")
    noted = focus.is_a_note and (focus.verb is None or focus.has("standing"))
    return int(focus.has("name", "we", "i")) if asks or noted or focus.has("name") else -1
