"""Where the zombie cards are: drawing, reshuffling, and returning them to the pile."""

from collections import Counter

from companion.core.text import Text
from companion.core.verdict import Offer
from companion.virus import say
from companion.virus.referee.case import Case
from companion.virus.state import HAND_SIZE, ZOMBIE_CARDS, Attacker, Player
from companion.virus.wording import sizes


def place_in_pile(player: Player, size: int) -> Text:
    """Where a card that has just come back belongs."""
    others = player.zombie_pile
    others.remove(size)
    if not others or size <= others[0]:
        return say("pile.top", size=size)
    if size >= others[-1]:
        return say("pile.bottom", size=size)
    return say("pile.below", size=size, n=sum(other < size for other in others))


def start_hand(player: Player) -> None:
    """Forgets what holds only for one round."""
    player.drawn, player.hand, player.spent, player.shields_this_round = None, None, 0, 0
    player.pending = []
    for entry in player.play_area:
        entry.used = False


def _reshuffle_offer(case: Case) -> list[Offer]:
    return [case.option(say("offer.reshuffle"), "reshuffle")]


def draw(case: Case) -> None:
    player, deck, drawn = case.player, case.player.deck, sorted(case.move.numbers)
    if len(drawn) > HAND_SIZE:
        case.forbid(say("draw.too_many", n=HAND_SIZE), "virus.draw")
    sure = deck.drawable if deck.size == HAND_SIZE and deck.placed else list(deck.on_top)
    for size in drawn:
        _take_from_deck(case, size)
        player.attacking.append(Attacker(size=size))
    if deck.reshuffle_due:
        reason = say("draw.reshuffle_first", who=player.label, n=deck.size)
        case.forbid(reason, "virus.reshuffle", "virus.draw", offers=_reshuffle_offer(case))
        deck.size = None
    if player.drawn is not None:
        case.assume(say("if.new_round"))
        start_hand(player)
    if missing := sorted((Counter(sure) - Counter(drawn)).elements()):
        case.assume(say("if.not_drawn", cards=sizes(missing)))
        deck.lose_track()
    deck.forget_order()
    deck.size = None if deck.size is None else deck.size - HAND_SIZE
    deck.entered, player.drawn = ["draw"], len(drawn)
    _check_fit(player)
    case.tell(
        say("draw.some", who=player.label, cards=sizes(drawn))
        if drawn
        else say("draw.none", who=player.label)
    )
    case.cite("virus.draw")


def _take_from_deck(case: Case, size: int) -> None:
    player = case.player
    if size not in player.deck.drawable:
        if size not in player.deck.in_discard + player.zombie_pile:
            case.impossible(say("zombie.no_more", size=size, n=ZOMBIE_CARDS.count(size)), "virus.zombie-pile")
        where = "draw.in_discard" if size in player.deck.in_discard else "draw.on_pile"
        rules = ("virus.reshuffle", "virus.draw", "virus.zombie-pile")
        case.forbid(say(where, who=player.label, size=size), *rules, offers=_reshuffle_offer(case))
    if size in player.deck.zombies:
        player.deck.take(size)


def _check_fit(player: Player) -> None:
    """Draws what follows from the size of the draw pile."""
    deck = player.deck
    if deck.size == 0:
        deck.in_discard, deck.in_draw, deck.on_top, deck.placed = deck.zombies, [], [], True
    elif deck.size is not None and len(deck.drawable) > deck.size:
        deck.lose_track()


def reshuffle(case: Case) -> None:
    player, deck = case.player, case.player.deck
    _check_due(case)
    added, short = player.next_reshuffle, player.pile_runs_short
    if deck.reshuffle_due and (deck.placed or not deck.drawable):
        deck.rest, deck.on_top, deck.in_draw = deck.size, deck.drawable, sorted(deck.in_discard + added)
    else:
        deck.rest, deck.on_top, deck.in_draw = None, [], sorted(deck.zombies + added)
    if case.move.numbers:
        deck.size = case.move.numbers[0]
        if deck.size - (deck.rest or 0) < len(deck.in_draw):
            case.assume(say("if.count_fits", n=deck.size, zombies=len(deck.drawable)))
            deck.size = None
    elif deck.rest is not None and deck.discard_size is not None:
        deck.size = deck.rest + deck.discard_size + len(added) - short
    else:
        deck.size = None
    if deck.reshuffle_due:  # the whole deck is under five cards, and is simply all drawn
        deck.size = None
    deck.in_discard, deck.placed, deck.discard_size = [], True, None
    deck.entered = [told for told in deck.entered if told == "draw"]
    start_hand(player)
    player.wave += 1
    player.reshuffles += 1
    player.discarded = []

    case.tell(say("reshuffle.wave", who=player.label, wave=player.wave), "virus.reshuffle")
    if added:
        case.tell(say("reshuffle.add", cards=sizes(added)))
    if short:
        case.tell(say("reshuffle.short"), "virus.short-pile")
        player.pending.append("short-pile")
    case.tell(say("reshuffle.shuffle"))
    for reminder in case.state.mission.reminders_at("reshuffle"):
        case.tell(reminder, "virus.missions")


def _check_due(case: Case) -> None:
    """A reshuffle must always be entered, so only a count just made can rule it out."""
    player, deck = case.player, case.player.deck
    if deck.size is not None and not deck.reshuffle_due and "size" in deck.entered:
        case.forbid(say("reshuffle.not_due", who=player.label, n=deck.size), "virus.reshuffle")
    elif not deck.reshuffle_due:
        case.assume(say("if.pile_low"))
    if player.attacking:
        case.assume(say("if.fight_over"), "virus.round-end")


def return_to_pile(case: Case) -> None:
    player = case.player
    for size in case.move.numbers:
        _take_from_anywhere(case, size)
        case.tell(say("pile.returned", who=player.label, place=place_in_pile(player, size)), "virus.kill")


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
        # It may have been one of the equal cards in the discard pile, so those are no longer sure.
        deck.in_draw += [other for other in deck.in_discard if other == size]
        deck.in_discard = [other for other in deck.in_discard if other != size]
        deck.take(size)
        deck.lose_track()
    elif cured:
        player.play_area.remove(cured)
    else:
        reason = say("pile.all_there", who=player.label, size=size)
        case.impossible(reason, "virus.zombie-pile", "virus.reshuffle", offers=_reshuffle_offer(case))


def add_to_deck(case: Case) -> None:
    """A correction: a card that by the books is on the pile is really in the deck."""
    player = case.player
    for size in case.move.numbers:
        if size not in player.zombie_pile:
            case.impossible(say("zombie.no_more", size=size, n=ZOMBIE_CARDS.count(size)), "virus.zombie-pile")
        player.deck.in_draw.append(size)
    player.deck.lose_track()
    case.tell(say("pile.added", who=player.label, cards=sizes(case.move.numbers)), "virus.zombie-pile")


def count_pile(case: Case, pile: str, cards: int) -> None:
    deck = case.player.deck
    if pile == "discard-pile":
        deck.discard_size = cards
        return
    deck.size = cards
    deck.entered.append("size")
    if deck.rest != 0 and deck.reshuffle_due:  # draws have passed since the reshuffle
        deck.lose_track()
    _check_fit(case.player)


def set_discard_zombies(case: Case, seen: list[int]) -> None:
    """The discard pile is face up, so one look places every zombie card in the deck."""
    player, deck = case.player, case.player.deck
    if stray := Counter(seen) - Counter(deck.zombies):
        reason = say("draw.on_pile", who=player.label, size=min(stray))
        case.impossible(reason, "virus.reshuffle", offers=_reshuffle_offer(case))
    if seen or not deck.placed:
        deck.in_draw = sorted((Counter(deck.zombies) - Counter(seen)).elements())
        deck.in_discard, deck.on_top, deck.rest, deck.placed = sorted(seen), [], 0, True
    else:
        deck.in_draw, deck.in_discard = sorted(deck.in_draw + deck.in_discard), []
    deck.entered.append("discard")
    _check_fit(player)
    case.tell(
        say("pile.discard_seen", who=player.label, cards=sizes(deck.in_discard)), "virus.discard-zombie"
    )


def pass_round(player: Player) -> bool:
    """Takes five cards off for a draw that nobody entered. False if that draw needed a reshuffle."""
    deck, told = player.deck, player.deck.entered
    deck.entered = []
    if "draw" in told:
        return True
    if "discard" not in told and deck.size != 0:
        deck.lose_track()
    deck.forget_order()
    if "size" in told or deck.size is None:
        return True
    if deck.reshuffle_due:
        return False
    deck.size -= HAND_SIZE
    _check_fit(player)
    return True
