"""Setting the record to what lies on the table. The table is right, so only the impossible is refused."""

from collections import Counter
from collections.abc import Callable

from companion.core.names import whole_number
from companion.core.text import Joined
from companion.virus import say
from companion.virus.card_places import card_set
from companion.virus.language.moves import PLACES, SETTABLE
from companion.virus.referee import drawing, piles
from companion.virus.referee.actions import note_departure
from companion.virus.referee.case import Case
from companion.virus.referee.costs import enforce_limits
from companion.virus.referee.whereabouts import check_allowed, entries_of, in_play, note_owned, put_in_play
from companion.virus.state import SLOTS, Attacker, InPlay
from companion.virus.wording import sizes

_MOST_MISSED = 9


def set_number(case: Case) -> None:
    move = case.move
    if move.cards and move.ammo is not None and not (move.words or move.numbers):
        return _set_ammo(case, move.ammo)
    if move.cards and move.words and set(move.words) <= set(PLACES) and move.ammo is None:
        return _set_card(case)
    what, *more = move.words or ("",)
    wounds = what == "wounds" and not move.numbers and set(more) <= {"leg", "arm", "none"}
    if (
        what not in SETTABLE
        or move.cards
        or move.ammo is not None
        or (more not in ([], ["none"]) and not wounds)
    ):
        case.needs("word", SETTABLE)
    if wounds:
        return _set_wounds(case)
    if what in _ZOMBIE_LISTS:
        return _ZOMBIE_LISTS[what](case, [whole_number(str(size), 1, 4) for size in move.numbers])
    if len(move.numbers) != 1 or what == "wounds":
        case.needs("number")
    return _set_count(case, what, move.numbers[0])


def _set_count(case: Case, what: str, number: int) -> None:
    if what == "round":
        case.state.round = whole_number(str(number), 1)
        return case.tell(say("set.round", n=number), "virus.round-end")
    player = case.player
    if what == "wave" and 0 < (missed := number - player.wave) <= _MOST_MISSED:
        label = say("offer.missed_zombies", n=missed)
        case.offer([case.option(label, "missed", words=("zombie",), numbers=(missed,))])
    if what in ("draw-pile", "discard-pile"):
        drawing.count_pile(case, what, whole_number(str(number), 0, 99))
    else:
        setattr(player, what, number)
    rule = {"saved": "virus.save-reward", "kills": "virus.kill"}.get(what, "virus.reshuffle")
    return case.tell(say(f"set.{what}", who=player.label, n=number), rule)


def _set_ammo(case: Case, ammo: int) -> None:
    if not case.card.is_a("weapon"):
        case.impossible(say("ammo.not_a_weapon", card=case.card.label), "virus.ammo")
    weapon = in_play(case, case.card, prepared=True)
    weapon.ammo, weapon.ammo_round = ammo, case.state.round
    del weapon.loaded[ammo:]
    case.tell(say("ammo.now", card=case.card.label, n=ammo), "virus.ammo")
    enforce_limits(case)


def _set_wounds(case: Case) -> None:
    player = case.player
    player.wounds = [slot for slot in SLOTS if slot in case.move.words]
    player.owed_before_healing = 0
    slots = Joined((say(f"slot.{slot}") for slot in player.wounds), ", ")
    case.tell(
        say("set.wounds" if player.wounds else "set.unhurt", who=player.label, slots=slots), "virus.wounds"
    )
    enforce_limits(case)


def _set_attacking(case: Case, lying: list[int]) -> None:
    """A card that stays keeps its marks. One that goes is taken to be in the discard pile."""
    player, deck = case.player, case.player.deck
    recorded = Counter(card.size for card in player.attacking)
    case.must_exist(
        lying, among=[*recorded.elements(), *deck.zombies, *player.zombies_in_area, *player.zombie_pile]
    )
    gone = sorted((recorded - Counter(lying)).elements())
    for size in gone:
        player.attacking.remove(min((c for c in player.attacking if c.size == size), key=lambda c: c.left))
        deck.in_discard = sorted([*deck.in_discard, size])
    for size in (Counter(lying) - recorded).elements():
        if size in deck.zombies:
            deck.take_unseen(size)
        elif size in player.zombies_in_area:
            player.zombies_in_area.remove(size)
        player.attacking.append(Attacker(size=size))
    if player.drawn:
        player.drawn = max(0, player.drawn - len(gone))  # it may never have been drawn
    key = "set.attacking" if lying else "set.no_attackers"
    case.tell(say(key, who=player.label, cards=sizes(sorted(lying))), "virus.draw")
    case.offer(piles.return_offers(case, player, gone))


def _set_card(case: Case) -> None:
    """Of equal cards, one that lies otherwise is turned; "prepared gone" says which of them goes."""
    player, card, words = case.player, case.card, case.move.words
    upright = "prepared" in words
    entries = sorted(entries_of(player, card), key=lambda entry: entry.prepared == upright)
    if "gone" in words:
        if not entries:
            case.impossible(say("set.not_there", card=card.label), "virus.play-card")
        player.play_area = [entry for entry in player.play_area if entry is not entries[-1]]
        note_departure(player, card)
        case.lost.append(card)  # even if it was recorded sideways, it may have been prepared unentered
    else:
        if card.type == "event":
            case.impossible(say("prepare.event", card=card.label), "virus.prepare", "virus.play-event")
        check_allowed(case, card)
        real = [entry for entry in entries if not entry.cured]
        if real and (real[0].prepared != upright or len(real) >= card.copies):
            entry = real[0]
        else:
            entry = _lay_out_unseen(case, len(real) + 1)
        case.lost += [card] * (not upright)
        entry.prepared, entry.seen_at = upright, player.reshuffles
    place = "gone" if "gone" in words else "prepared" if upright else "sideways"
    case.tell(say(f"set.{place}", who=player.label, card=card.label), "virus.prepare")
    enforce_limits(case)


def _lay_out_unseen(case: Case, copies: int) -> InPlay:
    player, card = case.player, case.card
    if copies > card_set(case.box, case.state, player)[card.name]:
        case.impossible(say("card.given_away", card=card.label), "virus.own-cards")
    for elsewhere in (player.discarded, player.destroyed):
        if (
            card.name in elsewhere
            and copies + [*player.discarded, *player.destroyed].count(card.name) > card.copies
        ):
            elsewhere.remove(card.name)
    note_owned(case, card, copies)
    return put_in_play(case, card)


_ZOMBIE_LISTS: dict[str, Callable[[Case, list[int]], None]] = {
    "zombie-pile": piles.set_zombie_pile,
    "discard-zombies": piles.set_discard_zombies,
    "attacking": _set_attacking,
}
