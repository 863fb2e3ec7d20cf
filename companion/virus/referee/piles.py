"""Where the zombie cards are, and putting them back on the zombie pile."""

from collections import Counter
from collections.abc import Iterable

from companion.core.text import Joined, Text
from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.referee.case import Case
from companion.virus.referee.drawing import check_fit
from companion.virus.state import ZOMBIE_CARDS, Player
from companion.virus.wording import size_name, sizes


def place_in_pile(player: Player, size: int, *, named: bool = False) -> Text:
    """Where a card that has just come back belongs, whatever the pile holds; then where that should be."""
    others = player.zombie_pile
    others.remove(size)
    spot = "last" if size == max(player.zombie_cards) else size if size < max(ZOMBIE_CARDS) else "large"
    place = say(f"pile.{'own' if named else 'place'}_{spot}", who=player.label, size=size_name(size))
    if spot in (1, "last"):
        return place
    above = sum(other < size for other in others)
    return Joined([place, say("pile.below", n=above) if above else say("pile.top")])


def return_offers(case: Case, player: Player, candidates: Iterable[int]) -> list[Offer]:
    """For a fight that the app cannot follow: one offer for each card that may have gone back."""
    return [
        case.option(
            say("offer.return", who=player.label, size=size_name(size)),
            "return",
            player=player.name,
            numbers=(size,),
        )
        for size in sorted(set(candidates))
    ]


def return_to_pile(case: Case) -> None:
    player = case.player
    pile, fought = player.zombie_pile, bool(player.attacking)
    for size in case.move.numbers:
        _take_from_anywhere(case, size)
        case.direct(place_in_pile(player, size, named=True), "virus.kill")
    if not fought:
        _offer_as_late(case, pile)


def _offer_as_late(case: Case, pile: list[int]) -> None:
    """Had the cards gone back before this round's reshuffle, it would have taken them in place of others."""
    player = case.player
    then = sorted([*pile, *player.deck.took, *case.move.numbers])
    if player.deck.took and (real := then[player.wave :]) != player.zombie_pile:
        case.offer([case.option(say("offer.late_return"), "set", words=("zombie-pile",), numbers=(*real,))])


def _take_from_anywhere(case: Case, size: int) -> None:
    player, deck = case.player, case.player.deck
    attackers = [card for card in player.attacking if card.size == size]
    cured = next((entry for entry in player.play_area if entry.cured and size == 1), None)
    from_discard = "from-discard" in case.move.words and size in deck.zombies
    if attackers and not from_discard:
        player.attacking.remove(min(attackers, key=lambda card: card.left))
    elif size in deck.in_discard and (from_discard or player.drawn is not None or size not in deck.drawable):
        deck.in_discard.remove(size)
    elif size in player.zombies_in_area and (
        size not in deck.zombies or (player.drawn is not None and deck.placed)
    ):
        player.zombies_in_area.remove(size)
    elif size in deck.zombies:
        deck.take_unseen(size)
    elif cured:
        player.play_area.remove(cured)
    else:
        reason = say("pile.all_there", who=player.label, size=size_name(size))
        case.impossible(reason, "virus.zombie-pile", "virus.reshuffle", offers=case.reshuffle_offer())


def add_to_deck(case: Case) -> None:
    """A correction: a card recorded as on the pile is really in the deck."""
    player, cards = case.player, case.move.numbers
    case.must_exist(cards, among=player.zombie_pile)
    player.deck.in_draw += cards
    player.deck.lose_track()
    player.deck.expect_more(len(cards))
    case.tell(say("pile.added", who=player.label, cards=sizes(cards)), "virus.zombie-pile")


def set_zombie_pile(case: Case, lying: list[int]) -> None:
    """Whatever is not on the pile, attacking, or placed by a mission or a card, is in the deck."""
    player, deck = case.player, case.player.deck
    case.must_exist(lying, among=player.zombie_cards)
    recorded, in_deck = Counter(player.zombie_pile), len(deck.zombies)
    for size in (Counter(lying) - recorded).elements():
        if size in deck.zombies:
            deck.take_unseen(size)
        else:
            case.assume(say("if.back_on_pile", size=size_name(size)))
            _take_from_anywhere(case, size)
    if strayed := list((recorded - Counter(lying)).elements()):
        deck.in_draw += strayed
        deck.lose_track()
    # Cards join the deck only at a reshuffle, but one that has left it may have been drawn since.
    change = len(deck.zombies) - in_deck
    deck.expect_more(change if deck.shuffling else max(0, change))
    deck.took = []
    key = "pile.set" if lying else "pile.emptied"
    case.tell(say(key, who=player.label, cards=sizes(player.zombie_pile)), "virus.zombie-pile")


def set_discard_zombies(case: Case, seen: list[int]) -> None:
    """The discard pile is face up, so one look places every zombie card in the deck."""
    player, deck = case.player, case.player.deck
    if stray := Counter(seen) - Counter(deck.zombies):
        reason = say("draw.on_pile", who=player.label, size=size_name(min(stray)))
        case.impossible(reason, "virus.reshuffle", offers=case.reshuffle_offer())
    if seen or not deck.placed:
        deck.forget_order()
        deck.in_draw = sorted((Counter(deck.zombies) - Counter(seen)).elements())
        deck.in_discard, deck.placed = sorted(seen), True
    else:
        deck.in_draw, deck.in_discard = sorted(deck.in_draw + deck.in_discard), []
    deck.entered.append("discard")
    check_fit(player)
    case.tell(
        say("pile.discard_seen", who=player.label, cards=sizes(deck.in_discard)), "virus.discard-zombie"
    )
