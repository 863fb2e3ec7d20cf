"""Check my box: each value that no printed card has confirmed, as a question for the owner."""

import contextlib
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast, get_args

from companion import rulebook
from companion.core.errors import InputError, StoreError
from companion.core.game import Game
from companion.core.names import clean_line, whole_number
from companion.core.text import Joined, Localized, Text
from companion.core.verdict import Verdict
from companion.records.virus import say
from companion.records.virus.campaign import GAME
from companion.records.virus.card_lists import users_box
from companion.records.virus.mission_files import mission_document, mission_from
from companion.records.virus.missions import all_missions, find_mission, save_mission
from companion.store.campaign import change_chronicle, load_chronicle
from companion.store.lock import locked
from companion.store.settings import corrections_path, save_corrections
from companion.table import game_as_corrected
from companion.virus.cards import SURVIVOR, Box, Card, CardType, Fact, printed_box
from companion.virus.corrections import corrected_box, describe_card
from companion.virus.game import Rules
from companion.virus.goals import describe_goals
from companion.virus.mission import Mission, shipped_missions
from companion.virus.setup import Seat, free_play, mission_lines, mission_title, new_game
from companion.virus.state import State
from companion.virus.wording import card_list, fact_value

_LIKELY = {
    "type": [kind for kind in get_args(CardType) if kind != "unknown"],
    "retrieve": ["0", "1", "2", "3", "4"],
    "prepare": ["0", "1", "2", "3", "4", "ammo 1", "ammo 2", "ammo X"],
    "effect": ["1", "2", "3", "4", "none"],
}
_FAN_SURVIVORS = {"Ruth": 3}
"""Where both fan programs differ from the deck that is assumed."""
_GOAL = "goal "


class Doubt(NamedTuple):
    kind: Literal["card", "deck", "mission"]
    subject: str
    """A card's English name, a character, or a mission's id."""
    fact: str


class Answer(NamedTuple):
    label: Text
    typed: str
    """As `settle` takes it."""


class BoxQuestion(NamedTuple):
    subject: Text
    text: Text
    assumed: Text
    answers: list[Answer]
    """The likeliest first."""
    hint: Text | None = None
    """How to type any other answer; None if there can be none."""
    remark: Text | None = None


def doubts() -> list[Doubt]:
    """Starting decks first, since those cards lie together; then the other cards, and the mission sheet."""
    box = users_box().without_own()
    return [
        *(Doubt("deck", character.name, "deck") for character in box.characters if character.unconfirmed),
        *(Doubt("card", card.name, fact) for card in box.cards for fact in card.unconfirmed),
        *(Doubt("mission", mission.id, fact) for mission in all_missions() for fact in _doubted(mission)),
    ]


def box_offer() -> Text | None:
    """The reason to check, the first time that it is asked for."""
    try:
        if load_chronicle().box_offered or not (found := doubts()):
            return None
        change_chronicle(lambda chronicle: setattr(chronicle, "box_offered", True))
    except StoreError:
        return None
    return say("why", n=len(found))


def _doubted(mission: Mission) -> Iterator[str]:
    yield from (f"{_GOAL}{number}" for number, goal in enumerate(mission.goals, 1) if goal.unconfirmed)
    yield from mission.unconfirmed


def question(doubt: Doubt) -> BoxQuestion:
    """With the value as it now stands. Raises CompanionError."""
    if doubt.kind == "mission":
        return _about_mission(find_mission(doubt.subject), doubt.fact)
    box = users_box()
    return _about_deck(box, doubt.subject) if doubt.kind == "deck" else _about_card(box, doubt)


def _yes(assumed: object) -> Answer:
    return Answer(say("yes", value=assumed), "")


def _about_card(box: Box, doubt: Doubt) -> BoxQuestion:
    card, fact = box.card[doubt.subject], cast(Fact, doubt.fact)

    def in_words(card: Card) -> Text:
        return fact_value(box, card, fact)

    known = not (fact == "type" and card.type == "unknown")
    answers = {str(in_words(card)): _yes(in_words(card))} if known else {}
    for typed in _LIKELY[fact]:
        verdict = _judged(Rules({}), doubt, typed)
        if verdict.learned:
            value = in_words(corrected_box(verdict.learned).card[card.name])
            answers.setdefault(str(value), Answer(say("other_effect") if typed == "none" else value, typed))
    hint = say(f"hint.{fact}") if fact in ("prepare", "retrieve") else None
    # The printed Hungarian name may differ from ours, so the rest of the card helps to find it.
    name = Localized({"en": card.name, "hu": card.hungarian + f" ({card.name})" * card.own_translation})
    remark = rulebook.entry(card.rule).answer if fact == "effect" else describe_card(box, card)
    return BoxQuestion(name, say(f"ask.{fact}"), in_words(card), list(answers.values()), hint, remark)


def _about_deck(box: Box, name: str) -> BoxQuestion:
    character = box.character[name]
    answers, remark = [_yes(say("these_nine"))], None
    if (fans := _FAN_SURVIVORS.get(name)) == character.deck.count(SURVIVOR) + 1:
        remark = say("fan_survivors", name=name, n=fans, assumed=fans - 1)
        for card in printed_box().character[name].unconfirmed:
            if card != SURVIVOR and card in character.deck:
                deck = [SURVIVOR, *character.deck]
                deck.remove(card)
                answers.append(Answer(say("without", n=fans, card=box.card[card].label), ", ".join(deck)))
    cards = card_list(box, character.deck)
    return BoxQuestion(
        say("deck_of", name=name), say("ask.deck", cards=cards), cards, answers, say("hint.deck"), remark
    )


def _about_mission(mission: Mission, fact: str) -> BoxQuestion:
    title = mission_title(mission)
    if fact == "rules":
        lines = Joined(
            mission_lines(new_game(users_box(), [Seat("Adam")], _settled(mission, fact, ""))), "\n"
        )
        return BoxQuestion(
            title, say("ask.rules"), say("no_more_rules"), [_yes(say("no_more_rules"))], remark=lines
        )
    now = _mission_value(_settled(mission, fact, ""), fact)
    answers = {str(now): _yes(now)}
    number = _number(mission, fact)
    for other in range(max(0, number - 2), number + 3) if number is not None else ():
        with contextlib.suppress(InputError):
            value = _mission_value(_settled(mission, fact, str(other)), fact)
            answers.setdefault(str(value), Answer(value, str(other)))
    text = say("ask.goal" if fact.startswith(_GOAL) else f"ask.{fact}")
    hint = None if number is None else say("hint.number")
    return BoxQuestion(
        title, text, now, list(answers.values()), hint, mission.note.text if mission.note else None
    )


def _goal_index(fact: str) -> int:
    return int(fact.removeprefix(_GOAL)) - 1


def _number(mission: Mission, fact: str) -> int | None:
    if fact.startswith(_GOAL):
        goal = mission.goals[_goal_index(fact)]
        return None if goal.kind == "text" else goal.count
    return mission.wave if fact == "wave" else mission.zombies_for(1)


def _mission_value(mission: Mission, fact: str) -> Text:
    if fact.startswith(_GOAL):
        return describe_goals(mission.model_copy(update={"goals": (mission.goals[_goal_index(fact)],)}))
    counts = [mission.wave] if fact == "wave" else map(mission.zombies_for, (1, 2, 3))
    return Joined(dict.fromkeys(counts), " / ")


def _settled(mission: Mission, fact: str, typed: str) -> Mission:
    """Raises InputError if it could not be played with that number."""
    document = mission_document(mission)
    document["unconfirmed"] = [other for other in mission.unconfirmed if other != fact]
    if list(_doubted(mission)) == [fact] and any(each.note == mission.note for each in shipped_missions()):
        document.pop("note", None)  # it tells what is in doubt
    holder, key = document, fact
    if fact.startswith(_GOAL):
        holder, key = document["goals"][_goal_index(fact)], "count"
        holder["unconfirmed"] = False
    if typed:
        holder[key] = whole_number(typed, 0, 999)
    return mission_from(document)


def _judged(rules: Game[State], doubt: Doubt, typed: str) -> Verdict[State]:
    line = f"{'correct' if typed else 'confirm'} {doubt.subject} {doubt.fact} {typed}"
    return rules.judge_line(new_game(printed_box(), [Seat("Adam")], free_play()), line)


def settle(doubt: Doubt, typed: str = "") -> None:
    """Keeps what the owner read, for good. Nothing typed confirms the value. Raises CompanionError."""
    typed = clean_line(typed)
    if typed and doubt.fact == "rules":
        raise InputError(say("hint.pick"))
    if doubt.kind == "mission":
        save_mission(_settled(find_mission(doubt.subject), doubt.fact, typed), replacing=doubt.subject)
        return
    with locked(corrections_path(GAME)):
        verdict = _judged(game_as_corrected(GAME), doubt, typed)
        if verdict.learned is None:
            raise InputError(
                verdict.message if doubt.kind == "deck" else question(doubt).hint or say("hint.pick")
            )
        save_corrections(GAME, verdict.learned)
