"""The five cards of a round, and the draw pile that they come from."""

from collections import Counter

from companion.virus import say
from companion.virus.card_places import draw_pile_cards, draw_pile_expected
from companion.virus.referee.case import Case
from companion.virus.referee.whereabouts import claim_copy, note_drawn
from companion.virus.state import HAND_SIZE, Attacker, Player, Rescue
from companion.virus.wording import card_list, size_name, sizes


def start_hand(player: Player) -> None:
    """Forgets what holds only for one round."""
    player.drawn, player.hand, player.shields_this_round = None, None, 0
    player.spent = player.gone = player.spent_in_doubt = player.scouts_paid = 0
    player.pending, player.dealt, player.struck_in_doubt, player.rescue = [], [], [], Rescue()
    for entry in player.play_area:
        entry.used = False


def close_hand(case: Case, player: Player) -> None:
    """The cards that were named in this hand are out of the draw pile."""
    deck = player.deck
    if player.dealt:
        deck.cards = sorted(
            (draw_pile_cards(case.box, case.state, player) - Counter(player.dealt)).elements()
        )
    if player.has_drawn:
        deck.top_cards, deck.rest_cards = [], []
        _review_record(player)
    deck.entered = ["draw" if told == "hand" else told for told in deck.entered]
    start_hand(player)


def _review_record(player: Player) -> None:
    """As a hand is put away: whether all five were named, and all that they did was entered."""
    unsettled = {"reward", "retrieve", "short-pile", "save-cost"} & set(player.pending)
    if len(player.dealt) + (player.drawn or 0) != HAND_SIZE or unsettled or player.deck.overdue:
        player.record = "partial"
    elif player.record == "complete" and (player.cards_in_hand or player.attacking):
        player.record = "hands"


def draw(case: Case) -> None:
    _draw(case, sorted(case.move.numbers))
    player = case.player
    if case.move.numbers:
        _lay_out(case, sorted(case.move.numbers))
    else:
        case.tell(say("draw.none", who=player.label))


def _lay_out(case: Case, drawn: list[int]) -> None:
    key = "draw.some" if drawn[1:] else "draw.one"
    case.direct(say(key, who=case.player.label, cards=sizes(drawn), size=size_name(drawn[0])))


def _draw(case: Case, drawn: list[int]) -> None:
    player, deck = case.player, case.player.deck
    if len(drawn) > HAND_SIZE:
        case.forbid(say("draw.too_many", n=HAND_SIZE), "virus.draw")
    # A hand that was entered first and these zombies are one draw, if they fit into five.
    same_draw = "hand" in deck.entered and len(player.hand or ()) + player.gone + len(drawn) <= HAND_SIZE
    last_five = deck.size == (0 if same_draw else HAND_SIZE) and deck.placed
    sure = deck.drawable if last_five else list(deck.on_top)
    for size in drawn:
        _take_from_deck(case, size)
        player.attacking.append(Attacker(size=size))
    if not same_draw:
        _take_five(case)
    if missing := sorted((Counter(sure) - Counter(drawn)).elements()):
        case.assume_unentered(say("if.not_drawn", cards=sizes(missing)))
        deck.lose_track()
    deck.forget_order()
    deck.entered, player.drawn = ["draw"], len(drawn)
    check_fit(player)
    case.cite("virus.draw")


def _take_from_deck(case: Case, size: int) -> None:
    player = case.player
    if size not in player.deck.drawable and size in player.zombies_in_area and player.reshuffles:
        case.assume(say("if.left_area", size=size_name(size)), "virus.missions")
        player.zombies_in_area.remove(size)
        return
    if size not in player.deck.drawable:
        case.must_exist([size], among=player.deck.in_discard + player.zombie_pile)
        where = "draw.in_discard" if size in player.deck.in_discard else "draw.on_pile"
        rules = ("virus.reshuffle", "virus.draw", "virus.zombie-pile")
        reason = say(where, who=player.label, size=size_name(size))
        case.forbid(reason, *rules, offers=case.reshuffle_offer())
    if size in player.deck.zombies:
        player.deck.take(size)


def _take_five(case: Case) -> None:
    """A new hand comes off the draw pile."""
    player, deck = case.player, case.player.deck
    size = draw_pile_expected(case.box, case.state, player)
    if deck.reshuffle_due:
        reason = say("draw.reshuffle_first", who=player.label, n=size)
        case.forbid(reason, "virus.reshuffle", "virus.draw", offers=case.reshuffle_offer())
        deck.size = None
    elif size < HAND_SIZE and not deck.just_shuffled:
        player.record = "partial"
        case.tell(say("draw.probably_missed", who=player.label), "virus.reshuffle")
        case.offer(case.missed_offer())
    if player.drawn is not None or "hand" in deck.entered:
        case.assume(say("if.new_round"))
        if player.drawn is None:
            deck.lose_track()
        close_hand(case, player)
    if player.hand is None:  # what was spent may belong to a round that nobody ended
        player.spent = player.gone = player.spent_in_doubt = 0
    deck.deal_from(size)


def show_hand(case: Case) -> None:
    """The cards now in hand. The first hand of a round is its draw too."""
    player, cards, zombies = case.player, case.move.cards, sorted(case.move.numbers)
    whole = bool(zombies) or "zombie" in case.move.words
    again = player.hand is not None and player.cards_used > 0 and len(cards) == HAND_SIZE
    same_zombies = player.drawn == len(zombies) and not again and _all_attack(player, zombies)
    room = HAND_SIZE - (len(zombies) if whole or again else player.drawn or 0)
    if len(cards) > room:
        case.forbid(say("hand.too_many", n=max(0, room)), "virus.draw")
    if (whole and not same_zombies) or again:
        if player.hand is not None and not player.cards_used and player.drawn is None:
            player.hand = None  # the same hand, told in full
        _draw(case, zombies)
    elif not player.has_drawn:
        _draw_by_hand(case)
    elif len(cards) > room - player.cards_used:
        case.assume(say("if.fewer_used", who=player.label, n=player.cards_used), "virus.draw")
    _hold(case, cards)
    key = "hand.noted" if cards else "hand.noted_empty"
    case.tell(say(key, who=player.label, cards=card_list(case.box, cards)), "virus.costs")
    if zombies and not same_zombies:
        _lay_out(case, zombies)


def _all_attack(player: Player, zombies: list[int]) -> bool:
    return not Counter(zombies) - Counter(card.size for card in player.attacking)


def _draw_by_hand(case: Case) -> None:
    """Short of five cards, the others may be zombies or spent, and a `draw` can still say which."""
    deck = case.player.deck
    counted_after_drawing = deck.reshuffle_due and "size" in deck.entered
    if len(case.move.cards) == HAND_SIZE and not counted_after_drawing:
        _draw(case, [])
    elif not counted_after_drawing:
        _take_five(case)
    deck.entered = ["hand"]


def _hold(case: Case, cards: tuple[str, ...]) -> None:
    player = case.player
    if Counter(cards) - draw_pile_cards(case.box, case.state, player):
        player.record, player.deck.listed = "partial", False
    for name, copies in Counter(cards).items():
        card = case.box.card[name]
        if copies > card.copies:
            case.impossible(say("hand.copies", card=card.label, n=card.copies), "virus.components")
        claim_copy(case, card, "virus.draw", held=True, copies=copies)
        note_drawn(case, card, copies)
    if not (player.spent and Counter(cards) <= Counter(player.hand or ())):  # else the others were paid away
        player.dealt = [*(Counter(player.dealt) - Counter(player.hand or ())).elements(), *cards]
    player.gone = max(0, min(player.cards_used, HAND_SIZE - (player.drawn or 0) - len(cards)))
    player.hand, player.spent, player.spent_in_doubt, player.struck_in_doubt = list(cards), 0, 0, []
    if player.drawn is None and len(cards) == HAND_SIZE:
        player.drawn = 0


def check_fit(player: Player) -> None:
    """Draws what follows from the size of the draw pile."""
    deck = player.deck
    if deck.size == 0 and player.drawn is not None:
        deck.run_out()
    elif deck.size is not None and len(deck.drawable) > deck.size:
        deck.lose_track()


def count_pile(case: Case, pile: str, cards: int) -> None:
    player, deck = case.player, case.player.deck
    if pile == "discard-pile":
        deck.discard_size = cards
        return
    before_drawing = deck.shuffling and cards >= HAND_SIZE
    if deck.size is None or before_drawing:
        error = cards - draw_pile_expected(case.box, case.state, player)
        if not (before_drawing or player.has_drawn):  # it may have been counted before the draw or after
            error = min(error, error + HAND_SIZE, key=abs)
        if before_drawing or (abs(error) < HAND_SIZE and not deck.overdue):
            deck.unseen, deck.counted = deck.unseen + error, True
    deck.size, deck.expected, deck.overdue = cards, None, 0
    deck.entered = [told for told in deck.entered if told not in ("size", "whole")]
    deck.entered.append("whole" if before_drawing else "size")
    if deck.rest != 0 and deck.reshuffle_due:  # draws have passed since the reshuffle
        deck.lose_track()
    check_fit(player)


def close_round(case: Case, player: Player) -> None:
    deck = player.deck
    if deck.size is None:
        deck.expected = draw_pile_expected(case.box, case.state, player)
    if not deck.past_this_draw:
        deck.top_cards, deck.rest_cards = [], []
    if not player.has_drawn:
        player.record = "partial"
    if player.drawn is None and deck.drawable:
        player.shields = 0  # a zombie that nobody entered may have used them up
    pass_round(player)
    close_hand(case, player)


def pass_round(player: Player) -> bool:
    """Takes five cards off for a draw that nobody entered. False if that draw needed a reshuffle."""
    deck = player.deck
    told, dealt, overdue = deck.entered, deck.past_this_draw, deck.overdue
    deck.entered, deck.took = [], []
    if "draw" not in told and player.drawn is None:
        if "discard" not in told:
            deck.lose_track()
        deck.forget_order()
    if not dealt:
        deck.deal_from(deck.size if deck.size is not None else deck.expected or 0)
    if deck.size == 0:
        deck.run_out()
    check_fit(player)
    deck.shuffling = False
    return deck.overdue == overdue
