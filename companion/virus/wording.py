"""Cards, effects and moves in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from companion.core.errors import InputError
from companion.core.names import all_of, fold, one_of
from companion.core.text import DEFAULT_LANGUAGE, LANGUAGES, Joined, Localized, Text
from companion.virus import say
from companion.virus.cards import Box, Card, Fact
from companion.virus.language.moves import PLACES, SETTABLE, UPDATES, Move
from companion.virus.language.reader import LineReader
from companion.virus.language.vocabulary import vocabulary
from companion.virus.state import SLOTS, State

_AIMED_BY_NUMBER = ("kill-card", "discard-card")
_ABOUT_A_CARD = ("play", "use", "prepare", "load", "retrieve", "give", "unprepare")


def sizes(zombie_cards: Iterable[int]) -> Text:
    return Joined(cards, ", ") if (cards := list(zombie_cards)) else say("none")


def size_name(size: int) -> Text:
    """What players call a zombie card: the 3, a 3-as."""
    return say(f"size.{size}")


def card_list(box: Box, names: Iterable[str], unconfirmed: Iterable[str] = ()) -> Text:
    """Such as "3 Run, Dog, Raid?"."""
    doubted = set(unconfirmed)
    return Joined(
        (
            Joined([f"{copies} " * (copies > 1), box.card[name].label, "?" * (name in doubted)], "")
            for name, copies in Counter(names).items()
        ),
        ", ",
    )


def pile_in_words(box: Box, cards: Counter[str], zombie_cards: Iterable[int] = ()) -> Text:
    """Such as "Dog, 2 Run · zombie cards: 1, 2"."""

    def in_order(lang: str) -> str:
        names = sorted(cards.elements(), key=lambda name: fold(box.card[name].label.render(lang)))
        return card_list(box, names).render(lang)

    zombies = sorted(zombie_cards)
    parts: list[Text] = [Localized({lang: in_order(lang) for lang in LANGUAGES})] * bool(cards)
    parts += [say("note.zombies", sizes=sizes(zombies))] * bool(zombies)
    return Joined(parts, " · ") if parts else say("none")


def fact_value(box: Box, card: Card, fact: Fact) -> Text:
    """One of a card's values in words."""
    if fact == "type":
        return say(f"type.{card.type}")
    if fact == "retrieve":
        return say("cost.cards", n=card.retrieve)
    if fact == "effect":
        return effect_in_words(card)
    parts: list[Text] = [say("cost.cards", n=card.prepare)] if card.prepare else []
    if card.prepare_with:
        parts.append(box.card[card.prepare_with].label)
    if card.ammo:
        parts.append(say("cost.ammo", n="X" if card.ammo == "any" else card.ammo))
    return Joined(parts, " + ") if parts else say("cost.cards", n=0)


def effect_in_words(card: Card, *, when: bool = True) -> Text:
    if card.effect is None:
        return say("effect.saved", n=card.saved_as)
    effect = card.effect
    if card.text and not card.traits.tracked:
        return card.text.text
    if effect.per and card.traits.per == "applies-to" and not card.traits.takes_amount:
        return say(f"effect.{effect.kind}_of", group=say(f"types.{effect.per}"))
    each = say("effect.each", group=say(f"type.{effect.per}")) if effect.per else ""
    where = say(f"effect.reach_{effect.reach}") if effect.reach != "attacking" else ""
    trigger = say(f"effect.on_{card.reacts_to}") if when and card.reacts_to else ""
    limit = say("effect.once") if when and card.once_per_round else ""
    return Joined([say(f"effect.{effect.kind}", n=effect.amount), where, each, trigger, limit])


def card_text(box: Box, card: Card) -> Text:
    """An own card's rule, made from its data."""
    costs = {fact: fact_value(box, card, fact) for fact in ("retrieve", "prepare", "type")}
    opening = say("text.event" if card.type == "event" else "text.card", card=card.label, **costs)
    price = one_of(say(f"pay.{how}") for how in card.pay)
    effect = Joined([effect_in_words(card), "." * (card.traits.tracked or not card.text)], "")
    use = "paid" if card.pay else "free"
    does = say(
        f"text.{use}" if card.traits.is_used and card.type != "event" else "text.does",
        pay=price,
        effect=effect,
    )
    flags = ("also_on_preparing", "reloadable", "needs_legs", "needs_calm")
    parts: list[object] = [opening, does if card.effect else ""]
    if card.saved_as:
        parts.append(say("text.saved", n=card.saved_as, pay=say(f"pay.{(card.pay or ['discard'])[0]}")))
    parts += [say(f"text.{flag}") for flag in flags if getattr(card, flag)]
    if card.text and card.traits.tracked:
        parts.append(card.text.text)
    return Joined([*parts, say("text.by_hand") if card.text or not card.traits.tracked else ""])


def move_in_words(box: Box, state: State, move: Move, *, with_player: bool = True) -> Text:
    """Such as "Adam uses Machete on the 2", or for a menu "use Machete on the 2". It has no full stop."""
    if move.verb in UPDATES:
        return say(f"update.label_{move.verb}", name=" ".join(move.words))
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
    if not move.cards and move.verb.startswith(("kill", "discard", "remove")):
        key = "aim.their_card" if others and on else "aim.their_zombies" if others else "aim.card"
    elif on:
        key = "aim.at_their_card" if others else "aim.at_card"
    else:
        fights = move.cards and box.card[move.cards[0]].traits.blow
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


def try_lines(box: Box, state: State, lines: Iterable[str]) -> Text:
    """The "Try ..." of an error: lines that can be typed."""
    return say("read.try", lines=one_of(_typable(box, state, line) for line in lines))


def _typable(box: Box, state: State, line: str) -> Text:
    """An English line reads well as it is. Elsewhere the sentence is better, if it is read as that move."""
    reader, versions = LineReader(box, state), vocabulary().suggestion(line).in_all_languages()
    for lang in set(LANGUAGES) - {DEFAULT_LANGUAGE}:
        with suppress(InputError):
            move = reader.read(line)
            sentence = move_in_words(box, state, move).render(lang)
            if _plain(reader.read(sentence)) == _plain(move):
                versions[lang] = say("read.quoted", line=sentence).render(lang)
    return Localized(versions)


def _plain(move: Move) -> Move:
    """To kill 2 zombies is to kill 2."""
    return move._replace(words=tuple(word for word in move.words if word != "zombie"))
