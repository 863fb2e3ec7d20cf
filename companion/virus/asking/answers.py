"""Picks the topic of a question about the table or the card list, and answers it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.core.asking.comparing import Fitted, across
from companion.core.asking.cues import Cues
from companion.core.asking.focus import Focus
from companion.core.asking.topics import Topic, topics
from companion.core.text import DEFAULT_LANGUAGE, Text
from companion.virus.asking.boards import Board
from companion.virus.asking.card_list import CardList
from companion.virus.asking.people import People
from companion.virus.asking.texts import say
from companion.virus.cards import Box
from companion.virus.goals import describe_goals
from companion.virus.setup import mission_title
from companion.virus.state import State

_TOPICS_BY_RULE = {
    "ammo": "ammo",
    "reshuffle": "wave next_reshuffle reshuffles reshuffle_due must_reshuffle draw_pile",
    "draw": "danger",
    "zombie-pile": "zombie_pile",
    "save": "saved to_save",
    "win": "goal finished outcome",
    "wounds": "wounds unhurt dying",
    "kill": "kills",
    "attack": "attackers",
    "retrieve": "scouted",
    "destroy": "destroyed",
    "use": "used prepared",
    "weapon-limit": "weapon_room",
    "prepare": "sideways",
    "missions": "mission",
    "setup": "starting",
}
_RULES = {topic: f"virus.{rule}" for rule, listed in _TOPICS_BY_RULE.items() for topic in listed.split()}
# What a player who asks about one thing wants to know next.
_NEIGHBOURS = {
    "wave": ("next_reshuffle",),
    "reshuffles": ("wave",),
    "goal": ("to_save",),
    "finished": ("to_save",),
    "summary": ("goal", "in_play"),
    "draw_pile": ("reshuffle_due",),
    "reshuffle_due": ("next_reshuffle",),
    "zombie_pile": ("next_reshuffle",),
    "deck_zombies": ("zombie_pile",),
    "weapon_room": ("prepared",),
    "hand": ("in_play",),
}
# A topic within so much of the best may be the one that was meant, the more so if the best finds nothing.
_CLOSE, _CLOSE_TO_NOTHING = 1.5, 4
# As a second topic, these would only say the first again.
_RESTATING = ("saved", "to_save", "finished", "unfinished", "unhurt", "must_reshuffle", "in_play", "summary")

_AT_THIS_TABLE = ("who", "anyone", "we", "our", "my")
_THEIRS = ("male", "female", "them", "i", "it", "left", "now", "again", "have", "past", "near", "sideways")
_OF_THE_PLAYERS = (
    "who",
    "we|our|everyone amount|what|now|list|well|left|ahead",
    "everyone owner|owned|with",
    "everyone is !may|must|or",
)
_FEW_WORDS = 5
_FAINT_TOPIC, _SURE_TOPIC = 4, 7


class Told(NamedTuple):
    text: Text
    rules: tuple[str, ...]
    of_a_board: bool = False


def answer(focus: Focus, box: Box, people: People | None, cues: Mapping[str, Cues]) -> Told | None:
    """`people` is None while no game is open."""
    cards = CardList(focus, box)
    named = people.asked_about() if people else []
    # In "Jennie asks, which cards are traps?" she is only mentioned.
    mentioned = focus.question.has("name") and not focus.has("name", *_THEIRS)
    marks = {
        "@card": bool(cards.named),
        "@whose": people and ((named and not mentioned) or focus.has(*_AT_THIS_TABLE)),
        "@picks": any(_picks_cards(focus)),
        "@alone": len(focus.question.words) == 1 and focus.clauses[0].asks,
        "@note": focus.is_a_note,
        "@loaded": any("ammo" in card.pay for card in cards.named),
    }
    held = {mark for mark, holds in marks.items() if holds}
    room = {
        "card_list": int(len(focus.words) > _FEW_WORDS),
        "game": 0 if people else -1,
        "boards": _room(focus, people, named),
    }
    found = [(topic, table) for table in room for topic in topics(focus, cues[table], held)]
    fitting = [pair for pair in found if pair[0].loose <= _room_for(pair[0], room[pair[1]], focus)]
    fitting.sort(key=lambda pair: -pair[0].score)
    for topic, table in fitting:
        if told := _tell(topic, table, focus, box, cards, people):
            if not (people and told.of_a_board and len(named) == 1):
                return told
            board = Board(focus, box, people.state, people.state.player(named[0]))
            rivals = [each for each, of in fitting if of == table]
            return told._replace(text=Fitted([told.text], _besides(topic, rivals, board)))
    return None


def _besides(topic: Topic, rivals: list[Topic], board: Board) -> Iterator[Text]:
    """The runner-up and the neighbouring facts, where they have something to say."""
    lowest = topic.score - (_CLOSE if board.tell(topic.name).amount else _CLOSE_TO_NOTHING)
    close = (each.name for each in rivals if each.score >= lowest)
    runner_up = [name for name in close if name != topic.name and name not in _RESTATING][:1]
    facts = (board.tell(name) for name in (*runner_up, *_NEIGHBOURS.get(topic.name, ())))
    return (fact.text for fact in facts if fact.amount)


def _room_for(topic: Topic, room: int, focus: Focus) -> int:
    """A topic that its words point at clearly can spare one more, such as a word that is not known."""
    if topic.weight <= _FAINT_TOPIC:
        return min(room, int(room > 1))
    if topic.weight < _SURE_TOPIC:
        return min(room, 1) if sum(word.has("unknown") for word in focus.words) > 1 else room
    return room + (room > 0 or (room == 0 and focus.has("unknown")))


def _picks_cards(focus: Focus) -> Iterator[bool]:
    """As "which weapons" and "list the traps" do, and "what if a weapon" does not."""
    yield focus.fits("list group|card|person") or (focus.fits("group what") and not focus.words[_FEW_WORDS:])
    yield focus.is_a_note and focus.fits("card|group !card_name|long_gun|past|scout|number")
    for word in focus.words:
        if word.has("what", "amount", "all", "any"):
            nearby = [
                each for each in word.onward() if not each.has("article", "all", "is", "of", "i", "type")
            ]
            yield any(each.has("group", "card", "person") for each in nearby[:3])


def _room(focus: Focus, people: People | None, named: list[str]) -> int:
    """How many words may go unexplained, by how sure it is that the question is about this table."""
    if people is None or (focus.has("start") and not (named and _is_as_dealt(focus, people.state))):
        return -1
    if named and focus.question.has("name"):
        return 2 + focus.has("wh") if focus.is_about_someone else int(not focus.has("it"))
    someone = any(word.has("anyone") for clause in focus.clauses for word in clause.words[:4])
    if someone or focus.question.fits("total amount") or focus.fits(*_OF_THE_PLAYERS):
        return 1
    if focus.has("may", "must", "you"):
        return 0 if named and focus.has("amount", "now") else -1
    lying = {entry.card for player in people.state.players for entry in player.play_area if entry.prepared}
    if (
        lying & focus.tags and focus.has("ammo", "empty", "under", "inside", "where", "load", "shoot", "up")
    ) or focus.fits("now amount", "total"):
        return 1
    here = named or focus.has("left", "here", "play_area", "facing", "score")
    counted = here and focus.has("amount", "what", "any", "when", "whether")
    noted = focus.is_a_note and (focus.verb is None or focus.has("past", "save", "facing", "position"))
    return 0 if focus.fits("now|our", "anyone past") or counted or noted else -1


def _is_as_dealt(focus: Focus, state: State) -> bool:
    """Until the first zombie dies or a deck is reshuffled, the zombie cards are as they were at the start."""
    changed = any(player.kills or player.reshuffles for player in state.players)
    return focus.fits("amount zombie|zombie_pile") and not changed


def _tell(
    topic: Topic, table: str, focus: Focus, box: Box, cards: CardList, people: People | None
) -> Told | None:
    rules = (_RULES[topic.name],) if topic.name in _RULES else ()
    if table == "card_list" or people is None:
        text = cards.tell(topic.name)
        return Told(text, rules or tuple(card.rule for card in cards.named)) if text else None
    if table == "game":
        return Told(_of_the_game(topic.name, people.state), rules)
    return Told(_of_boards(topic.name, focus, box, people), rules, of_a_board=True)


def _of_the_game(topic: str, state: State) -> Text:
    if topic == "mission":
        title, goal = mission_title(state.mission), describe_goals(state.mission)
        return Fitted([say("game.mission", title=title, goal=goal)])
    return say(f"game.{state.outcome or topic}", n=state.round)


def _of_boards(topic: str, focus: Focus, box: Box, people: People) -> Text:
    state, named = people.state, people.asked_about()
    players = [state.player(name) for name in named] or state.players
    facts = [Board(focus, box, state, player).tell(topic) for player in players]
    if topic == "dying" and focus.fits("not survive|endure|may"):  # the most hurt, then
        return Fitted(fact.text for fact in sorted(facts, key=lambda fact: -fact.amount))
    about = "limb" if topic == "wounds" and focus.has("leg", "arm") else topic
    keys = {kind: f"{kind}.{about}" for kind in ("nobody", "total", "most", "least")}
    wording = {kind: say(key) for kind, key in keys.items() if key in say.entries(DEFAULT_LANGUAGE)}
    return across(focus, facts, named=bool(named), wording={"nobody": say("nobody.else"), **wording})
