"""Any move in a player's words, for those who never see its line."""

from collections.abc import Iterator

from companion.core.names import all_of
from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.cards import Box
from companion.virus.language.moves import PLACES, SETTABLE, Move
from companion.virus.state import SLOTS, State
from companion.virus.wording import card_list, size_name, sizes

_AIMED_BY_NUMBER = ("kill-card", "discard-card")
_ABOUT_A_CARD = ("play", "use", "prepare", "load", "retrieve", "give", "unprepare")


def move_in_words(box: Box, state: State, move: Move, *, with_player: bool = True) -> Text:
    """Such as "Adam uses Machete on the 2", or for a menu "use Machete on the 2". It has no full stop."""
    labels = {player.name: player.label for player in state.players}
    who = labels.get(move.player or "", state.players[0].label)
    others = [labels[name] for name in move.at if name != move.player]
    named = [box.card[name] for name in move.cards]
    slots = [word for word in move.words if word in SLOTS]
    usual = state.round if move.verb == "round" else 1
    core = say(
        f"{'does' if with_player else 'label'}.{_wording(move, named=bool(others))}",
        who=who,
        other=all_of(others) if others else who,
        card=named[0].label if named else "",
        object=named[0].as_object if named else "",
        cards=card_list(box, move.cards) if named else say("none"),
        n=move.ammo if move.ammo is not None else move.numbers[0] if move.numbers else usual,
        sizes=sizes(move.numbers),
        zombie=all_of(size_name(size) for size in move.numbers or move.on),
        slots=all_of(say(f"slot.{slot}") for slot in slots) if slots else say("none"),
        place=say(f"slot_wounded.{slots[0]}") if slots else "",
        target=say(f"slot_hit.{slots[0]}") if slots else "",
        limb=say(f"slot_healed.{slots[0]}") if slots else "",
    )
    notes = list(_notes(box, move))
    aside = Joined(["(", Joined(notes, "; "), ")"], "") if notes else ""
    return Joined([core, _aim(box, move, others), aside])


def _wording(move: Move, *, named: bool) -> str:
    """The key of the move's phrase. `named`: it names another player."""
    verb, words = move.verb, move.words
    if verb in _ABOUT_A_CARD:
        return "give-away" if verb == "give" and not named else verb
    if verb == "set":
        known = [word for word in (PLACES[::-1] if move.cards else SETTABLE) if word in words]
        what = ["ammo"] if move.cards and move.ammo is not None else known
        return f"set-{what[0]}" if what else verb
    if move.cards and verb != "hand":
        return f"{verb}-named"
    if verb in ("scout", "reward", "destroy"):
        return f"{verb}-zombie" if move.numbers or words else verb
    if verb in _AIMED_BY_NUMBER:
        return f"{verb}-sized" if move.numbers or move.on else verb
    if verb == "heal":
        return "heal" + "-other" * named + "-slot" * bool(words)
    if verb == "draw":
        return verb if move.numbers else "draw-none"
    if verb == "reshuffle-all":
        return verb if named else "reshuffle-due"
    if verb == "wound" and "brain" in words:
        return "wound-brain"
    variant = next((word for word in words if word in ("all", "prevented", "yes", "no")), None)
    return f"{verb}-{variant}" if variant else verb


def _aim(box: Box, move: Move, others: list[str]) -> Text | str:
    """Whose zombies, and which of them."""
    if move.verb in ("heal", "give", "reshuffle-all"):
        return ""
    on = () if move.verb in _AIMED_BY_NUMBER else move.on
    zombie, other = all_of(map(size_name, on)), all_of(others)
    if move.verb == "attack":
        return say("aim.attacker", zombie=zombie) if on else ""
    effect = box.card[move.cards[0]].effect if move.cards else None
    if not move.cards and move.verb.startswith(("kill", "discard", "remove")):
        key = "aim.their_card" if others and on else "aim.their_zombies" if others else "aim.card"
    elif on:
        key = "aim.at_their_card" if others else "aim.at_card"
    else:
        fights = effect and effect.kind.startswith(("kill", "discard", "remove", "run-over", "cure"))
        key = "aim.at_their_zombies" if fights and move.verb in ("play", "use") else "aim.player"
    return say(key, other=other, zombie=zombie) if on or others else ""


def _notes(box: Box, move: Move) -> Iterator[Text]:
    """The details that a sentence would stumble over."""
    verb, words = move.verb, move.words
    if verb != "hand" and move.cards[1:]:
        yield say("note.with", cards=card_list(box, move.cards[1:]))
    if verb == "prepare" and move.ammo is not None:
        yield say("cost.ammo", n=move.ammo)
    if verb in ("play", "use"):
        yield from (say("note.at_most", n=n) for n in move.numbers)
        yield from (say(f"slot.{word}") for word in words if word in SLOTS)
    yield from (say(f"note.{word}") for word in words if word in ("itself", "from-discard", "sideways"))
    if verb == "hand" and (move.numbers or "zombie" in words):
        yield say("note.zombies", sizes=sizes(move.numbers))
    if verb == "reshuffle":
        yield from (say("note.counted", n=n) for n in move.numbers)
    if move.took is not None:
        yield say("note.took", sizes=sizes(move.took))
