"""Whether a mission can be laid out with the cards in the box, and won."""

from collections import Counter
from collections.abc import Iterable

from companion.core.typed_files import KeyValueError
from companion.records import say
from companion.virus import say as game_text
from companion.virus.cards import Box, Card
from companion.virus.goals import describe_failure, describe_goal
from companion.virus.mission import Goal, Mission
from companion.virus.state import MAX_PLAYERS, SLOTS, ZOMBIE_CARDS

MOST_PREPARED = {"weapon": 2, "vehicle": 1}


def check_playable(mission: Mission, box: Box) -> None:
    """Raises KeyValueError."""
    _check_copies(mission, box)
    _check_play_area(mission, box)
    _check_zombies(mission)
    _check_failures(mission)
    for index, goal in enumerate(mission.goals):
        if goal.kind == "prepared" and goal.count > (most := _most_prepared(mission, goal, box)):
            raise KeyValueError(("goals", index, "count"), say("check.cannot_prepare", most=most))
        for card in (box.card[name] for name in goal.cards if goal.kind == "saved"):
            if not card.saved_as or card.name in (
                *mission.banned_cards,
                *mission.setup.remove_from_area * (card.copies == 1),
            ):
                raise KeyValueError(("goals", index, "cards"), game_text("save.cannot", card=card.label))
        if goal.kind == "saved" and goal.cards and goal.count > (most := _most_saved(goal, box)):
            raise KeyValueError(("goals", index, "count"), say("check.cannot_save", most=most))


def _most_saved(goal: Goal, box: Box) -> int:
    """A card that saving does not destroy comes round again."""
    cards = [box.card[name] for name in goal.cards]
    return sum(card.copies if card.pay[:1] == ("destroy",) else goal.count for card in cards)


def _check_copies(mission: Mission, box: Box) -> None:
    placed: Counter[str] = Counter()
    laid_out = (
        "add_to_deck",
        "in_play",
        "prepared",
        "scouted",
        "may_be_scouted",
        "add_to_area",
        "remove_from_area",
    )
    for key in (*laid_out, "remove_from_deck"):
        cards = Counter(getattr(mission.setup, key))
        # A card that leaves the deck may well be one of those laid out.
        placed = cards if key == "remove_from_deck" else placed + cards
        for name, copies in placed.items():
            if copies > (card := box.card[name]).copies:
                cause = say("check.copies", card=card.label, n=copies, most=card.copies)
                raise KeyValueError(("setup", key), cause)


def _check_play_area(mission: Mission, box: Box) -> None:
    layout = mission.setup
    for key, names in (("in_play", layout.in_play), ("prepared", layout.prepared)):
        for card in (box.card[name] for name in names):
            if card.type == "event":
                raise KeyValueError(("setup", key), say("check.event", card=card.label))
    for group, most in (MOST_PREPARED | {"weapon": 2 - ("arm" in layout.wounds)}).items():
        if sum(box.card[name].is_a(group) for name in layout.prepared) > most:
            cause = say("check.limit", most=most, group=game_text(f"types.{group}"))
            raise KeyValueError(("setup", "prepared"), cause)


def _check_zombies(mission: Mission) -> None:
    in_area, cards = mission.setup.zombies_in_area, (*ZOMBIE_CARDS, *mission.setup.extra_zombies)
    for size, copies in Counter(in_area).items():
        if copies > (most := cards.count(size)):
            raise KeyValueError(
                ("setup", "zombies_in_area"), say("check.zombie_copies", size=size, most=most)
            )
    needed = len(in_area) + max(mission.zombies_for(players + 1) for players in range(MAX_PLAYERS))
    if needed > len(cards):
        cause = game_text("setup.too_many_zombies", n=needed, most=len(cards))
        raise KeyValueError(("setup", "zombies_in_area"), cause)


def _check_failures(mission: Mission) -> None:
    for index, failure in enumerate(mission.failures):
        key = ("failures", index, "count")
        if failure.kind == "wounds" and failure.count > len(SLOTS):
            raise KeyValueError(key, say("check.wounds", most=len(SLOTS)))
        if failure.kind == "wounds" and failure.count <= len(mission.setup.wounds):
            raise KeyValueError(key, say("check.wounded_start"))
        if failure.kind == "wave" and failure.count <= mission.wave:
            raise KeyValueError(key, say("check.lost_at_once", wave=mission.wave))
        # The last round can still be won; the last wave is lost on arrival.
        reachable = failure.count - (failure.kind == "wave")
        for goal in mission.goals:
            if goal.kind == failure.kind != "text" and goal.count > reachable:
                cause = say("check.unwinnable", goal=describe_goal(goal), failure=describe_failure(failure))
                raise KeyValueError(key, cause)


def _most_prepared(mission: Mission, goal: Goal, box: Box) -> int:
    def counts(card: Card) -> bool:
        of_type = any(map(card.is_a, goal.types)) or (bool(goal.types) and "type" in card.unconfirmed)
        return of_type or card.name in goal.cards or not (goal.types or goal.cards)

    def copies(cards: Iterable[Card]) -> int:
        return sum(card.copies - mission.setup.remove_from_area.count(card.name) for card in cards)

    usable = [
        card
        for card in box.cards
        if counts(card) and card.type != "event" and card.name not in mission.banned_cards
    ]
    surplus = (
        copies(card for card in usable if card.is_a(group)) - most for group, most in MOST_PREPARED.items()
    )
    return copies(usable) - sum(max(0, extra) for extra in surplus)
