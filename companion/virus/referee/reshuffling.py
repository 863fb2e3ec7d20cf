"""Reshuffles: as they happen, as they really went, and those that nobody entered."""

from collections import Counter

from companion.core.names import all_of
from companion.core.text import Text
from companion.virus import say
from companion.virus.card_places import (
    deck_cards,
    deck_size,
    draw_pile_cards,
    draw_pile_expected,
    named_ammo,
    places_of,
    surely_among,
    zombie_pile_is_guess,
)
from companion.virus.guidance import draw_pile, due_now
from companion.virus.language.moves import Move
from companion.virus.referee.case import Case
from companion.virus.referee.drawing import close_hand
from companion.virus.state import HAND_SIZE, Player
from companion.virus.wording import sizes

_LIKELY_DRIFT = 2
"""A zombie pile that is out by more cards than this, its last among them, is more likely a slip in typing."""
_KILLED_SHARE = 0.7
_LAID_OUT_UNSEEN = 2
"""By how much a deck is typically smaller than entered if no card is; see docs/reference/tracking.md."""


def reshuffle(case: Case) -> None:
    player, deck = case.player, case.player.deck
    _check_due(case)
    left = draw_pile_expected(case.box, case.state, player)
    guess = case.move.took is None and zombie_pile_is_guess(case.state, player)
    doubted = deck.overdue > 0 or deck.passed_over
    if deck.overdue:
        case.offer(case.missed_offer())
    close_hand(case, player)
    if left >= HAND_SIZE or deck.overdue:
        player.record = "partial"
    deck.margin = _margin(case) + _probably_returned(player) * guess
    if case.move.took is not None:
        _match_pile(case, sorted(case.move.took))
    added, short = player.next_reshuffle, player.pile_runs_short
    # Any zombie card of the deck may be back on a pile that is a guess.
    fullest = sorted(player.zombie_pile + deck.zombies * guess)[: player.wave + 1]
    may_be_short, short = short, len(fullest) <= player.wave
    _slide_under(case, left, added)
    player.wave += 1
    player.reshuffles += 1
    player.discarded = []
    if short:
        player.pending.append("short-pile")
        deck.unseen -= 1  # until the destroyed card is named
    _size_new_pile(case, len(added) - short)
    deck.listed = player.record == "complete" and player.enters_every_card
    deck.took, deck.shuffling, deck.just_shuffled = added, True, True
    deck.entered = [told for told in deck.entered if told == "draw"]
    _instruct(case, added if fullest == added else [], short=may_be_short, doubted=doubted)


def _check_due(case: Case) -> None:
    """A reshuffle must always be entered, so only a count just made can rule it out."""
    player, deck = case.player, case.player.deck
    pile = draw_pile(case.box, case.state, player)
    if deck.just_shuffled and not deck.reshuffle_due:
        case.tell(say("reshuffle.again", who=player.label))
    if deck.size is not None and not deck.reshuffle_due and {"size", "whole"} & set(deck.entered):
        case.forbid(say("reshuffle.not_due", who=player.label, n=deck.size), "virus.reshuffle")
    elif not (deck.reshuffle_due or (pile.certain and pile.due)):
        case.assume(say("if.pile_low_for", who=player.label) if case.for_several else say("if.pile_low"))
    if player.attacking:
        case.assume(say("if.fight_over"), "virus.round-end")


def _margin(case: Case) -> int:
    """Nil for a player who names their cards. After a count, only what has changed since is unseen."""
    player = case.player
    if player.discarded or draw_pile_cards(case.box, case.state, player).total() < HAND_SIZE:
        return 0
    return _LAID_OUT_UNSEEN // 2 if player.deck.counted else _LAID_OUT_UNSEEN


def _probably_returned(player: Player) -> int:
    """Of the deck's zombie cards, how many a player who enters no returns has typically killed by now."""
    return round(len(player.deck.zombies) * _KILLED_SHARE)


def _match_pile(case: Case, took: list[int]) -> None:
    """The pile is sorted: it had these on top, so it held no other card below the largest of them."""
    player, deck = case.player, case.player.deck
    recorded, due = Counter(player.zombie_pile), player.wave + 1
    case.must_exist(took, among=player.zombie_pile + deck.zombies)
    below = [size for size in (recorded - Counter(took)).elements() if size >= max(took, default=0)]
    wrong_count = say("reshuffle.took_other", who=player.label, wave=due, n=len(took))
    if len(took) > due:
        case.forbid(wrong_count, "virus.reshuffle", offers=case.missed_offer(len(took) - due))
        player.wave = len(took) - 1
    elif len(took) < due:
        reached_bottom = recorded.total() < due or max(recorded) in took
        if recorded.total() - len(took) > _LIKELY_DRIFT and not reached_bottom:
            case.forbid(wrong_count, "virus.reshuffle", "virus.short-pile")
        if recorded.total() > len(took):
            case.assume(say("if.pile_ran_out"), "virus.short-pile")
        below = []
    for size in (Counter(took) - recorded).elements():
        # It went back unentered, so it had been drawn.
        (deck.in_discard.remove if size in deck.in_discard else deck.take)(size)
    if strayed := list((recorded - Counter(took + below)).elements()):
        deck.in_draw += strayed
        deck.lose_track()


def _slide_under(case: Case, left: int, added: list[int]) -> None:
    """The shuffled cards go under the `left` that remain of the old draw pile."""
    player, deck = case.player, case.player.deck
    old, due = deck.drawable, left < HAND_SIZE and not deck.overdue
    placed = due and (deck.placed or not old) and len(old) <= left
    places = left - len(old) if placed else 0
    unseen = places_of(case.box, case.state, player).draw_pile
    deck.rest_cards, deck.top_cards = (
        sorted(unseen.elements()),
        sorted(surely_among(unseen, places).elements()),
    )
    deck.on_top, deck.maybe_on_top = (old, []) if placed else ([], old)
    deck.in_draw = sorted(deck.maybe_on_top + deck.in_discard + added)
    deck.rest = left if placed and deck.size is not None else None
    deck.rest_expected = left if due else None
    deck.in_discard, deck.placed, deck.overdue, deck.passed_over = [], True, 0, False
    deck.cards = sorted((deck_cards(case.box, case.state, player) - named_ammo(player)).elements())


def _size_new_pile(case: Case, growth: int) -> None:
    player, deck = case.player, case.player.deck
    counted = None
    if case.move.numbers:
        counted = case.move.numbers[0]
        if counted - (deck.rest or 0) < len(deck.in_draw):
            case.assume(say("if.count_fits", n=counted, zombies=len(deck.drawable)))
            counted = None
    elif deck.rest is not None and deck.discard_size is not None:
        counted = deck.rest + deck.discard_size + growth
    if counted is not None:
        deck.unseen += counted - deck_size(case.box, case.state, player)
        deck.counted = True
    # A deck of under five cards is simply all drawn, which a certain size would forbid.
    deck.size = counted if counted is not None and counted >= HAND_SIZE else None
    deck.expected = deck_size(case.box, case.state, player) if deck.size is None else None
    deck.discard_size = None


def _instruct(case: Case, added: list[int], *, short: bool, doubted: bool) -> None:
    """The wave says how many cards move, whatever else was forgotten. Their sizes are only a check."""
    player = case.player
    if not case.for_several:
        case.tell(say("reshuffle.wave", who=player.label, wave=player.wave), "virus.reshuffle")
    if case.move.took is not None:
        key = "reshuffle.pile_now" if player.zombie_pile else "pile.emptied"
        case.tell(say(key, who=player.label, pile=sizes(player.zombie_pile)))
        if added:  # as a check, so that a slip in naming them can be put right in turn
            case.direct(say("reshuffle.took"), expect=added)
    else:
        case.direct(_how_many(player, short=short), expect=added)
        if doubted:
            case.direct(say("reshuffle.move_more"))
    if short:
        case.direct(
            say("reshuffle.short" if case.move.took is None else "reshuffle.was_short"), "virus.short-pile"
        )
    case.direct(say("reshuffle.shuffle"))
    for reminder in case.state.mission.reminders_at("reshuffle"):
        case.direct(reminder, "virus.missions")


def _how_many(player: Player, *, short: bool) -> Text:
    if player.wave == 1 and not short:
        return say("reshuffle.move_one")
    return say("reshuffle.move_up_to" if short else "reshuffle.move", n=player.wave)


def reshuffles_of_all(case: Case) -> list[Move]:
    """The single reshuffles that `reshuffle-all` stands for."""
    names = case.move.at or due_now(case.box, case.state)
    if not names:
        case.impossible(say("reshuffle.nobody_due"), "virus.reshuffle")
    players = [case.state.player(name) for name in dict.fromkeys(names)]
    for wave in dict.fromkeys(player.wave for player in players) if players[1:] else ():
        labels = [player.label for player in players if player.wave == wave]
        key = "reshuffle.waves" if labels[1:] else "reshuffle.wave"
        case.tell(say(key, who=all_of(labels), wave=wave + 1), "virus.reshuffle")
    return [Move("reshuffle", player.name) for player in players]


def make_up_missed(case: Case) -> None:
    """Reshuffles that were made at the table and not entered. With "zombie", the wave is right already."""
    player, deck = case.player, case.player.deck
    count = case.move.numbers[0] if case.move.numbers else 1
    if "zombie" in case.move.words:
        player.wave = max(0, player.wave - count)
    draws = max(deck.overdue, deck.past_this_draw)
    deck.margin = _margin(case)
    deck.lose_track()
    deck.in_draw, deck.in_discard = deck.zombies, []
    cards = 0
    for _ in range(count):
        draws -= cards // HAND_SIZE  # from the deck that the last one made
        deck.unseen -= player.pile_runs_short
        deck.in_draw += player.next_reshuffle
        player.wave += 1
        cards = deck_size(case.box, case.state, player) + len(player.attacking)
    guess = zombie_pile_is_guess(case.state, player)
    player.reshuffles += count
    player.discarded, player.record, deck.listed, deck.rest_cards = [], "partial", False, []
    deck.size = None
    deck.expected = max(cards % HAND_SIZE, cards - HAND_SIZE * max(deck.past_this_draw, draws))
    deck.cards, deck.top_cards, deck.took, deck.overdue = None, [], [], 0
    deck.passed_over, deck.just_shuffled = False, False
    deck.entered = [told for told in deck.entered if told in ("draw", "hand")]
    case.tell(say("reshuffle.made_up", who=player.label, n=count, wave=player.wave), "virus.reshuffle")
    if guess:
        case.direct(say("reshuffle.move_none"))
    else:
        check = say("reshuffle.compare" if player.zombie_pile else "reshuffle.compare_empty")
        case.direct(check, expect=player.zombie_pile)
