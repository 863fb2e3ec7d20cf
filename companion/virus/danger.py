"""The chance of each number of zombies in a player's next five cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.card_places import (
    deck_size,
    draw_pile_expected,
    zombie_pile_is_guess,
    zombies_are_placed,
)
from companion.virus.cards import Box
from companion.virus.state import HAND_SIZE, Player, State
from companion.virus.wording import sizes

Missing = Literal["draw-pile", "discard-zombies", "discard-pile", "rest", "fight"]
Assumption = Literal["cards", "spread", "fight"]
BAR_WIDTH = 20


class Danger(NamedTuple):
    chances: dict[int, Fraction]
    """By the number of zombies, not of zombie cards."""
    missing: Missing | None = None
    """What the app would have to be told to be certain."""
    sure_next: tuple[int, ...] = ()
    """Cards that are certain to be in the next hand."""
    in_draw_pile: tuple[int, ...] = ()
    sure_before_reshuffle: int = 0
    """At least this many of `in_draw_pile` come before the next reshuffle; the others right after it."""
    assumes: tuple[Assumption, ...] = ()
    guessed: bool = False
    """The zombie pile is a guess, so the deck may hold fewer zombies, and other ones."""


def _hands(zombie_cards: list[int], pile: int, drawn: int) -> Iterator[tuple[Counter[int], Fraction]]:
    """Drawing from a shuffled pile that holds these zombie cards: the multivariate hypergeometric law."""
    drawn = min(drawn, pile)
    groups = Counter(zombie_cards)
    for taken in product(*(range(min(count, drawn) + 1) for count in groups.values())):
        if 0 <= (others := drawn - sum(taken)) <= pile - len(zombie_cards):
            ways = prod(map(comb, groups.values(), taken)) * comb(pile - len(zombie_cards), others)
            yield Counter(dict(zip(groups, taken, strict=True))), Fraction(ways, comb(pile, drawn))


def zombie_chances(zombie_cards: list[int], pile: int, drawn: int) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for hand, chance in _hands(zombie_cards, pile, drawn):
        chances[sum(hand.elements())] += chance
    return dict(sorted(chances.items()))


def next_hand(player: Player) -> Danger:
    """Only what is certain: there are no chances if something is `missing`."""
    deck = player.deck
    if deck.size is None:
        return Danger({}, "draw-pile", tuple(deck.on_top))
    if not zombies_are_placed(player):
        return Danger({}, "discard-zombies")
    in_pile = tuple(deck.drawable)
    known = Danger({}, None, tuple(deck.on_top), in_pile, max(0, len(in_pile) - deck.size % HAND_SIZE))
    if deck.reshuffle_due:
        known = known._replace(sure_next=in_pile)
        if player.attacking:
            return known._replace(missing="fight")
        if deck.discard_size is None:
            return known._replace(missing="discard-pile")
        rest, shuffled = deck.size, deck.in_discard + player.next_reshuffle
        pile = deck.discard_size + len(player.next_reshuffle) - player.pile_runs_short
    elif deck.rest is None:
        return known._replace(missing="rest")
    else:
        rest, shuffled, pile = deck.rest, deck.in_draw, deck.size - deck.rest
        known = known._replace(sure_before_reshuffle=max(known.sure_before_reshuffle, len(deck.on_top)))
    if pile < len(shuffled):
        return known._replace(missing="discard-pile" if deck.reshuffle_due else "draw-pile")
    chances = zombie_chances(shuffled, pile, HAND_SIZE - rest)
    known = known._replace(chances={sum(known.sure_next) + n: chance for n, chance in chances.items()})
    return known._replace(sure_next=in_pile) if deck.size == HAND_SIZE else known


def danger_of(box: Box, state: State, player: Player) -> Danger:
    """Always has chances: the certain ones, else those from the expected size, with what they assume."""
    certain, guessed = next_hand(player), zombie_pile_is_guess(state, player)
    if certain.chances:
        return certain._replace(guessed=guessed)
    size = draw_pile_expected(box, state, player)
    player = player.model_copy(deep=True)
    deck = player.deck
    due = size < HAND_SIZE and not deck.just_shuffled
    assumes: list[Assumption] = [] if player.enters_every_card else ["cards"]
    if due and player.attacking:
        assumes.append("fight")
        deck.in_discard += [card.size for card in player.attacking if card.discarded]
        player.attacking = []
    cards = deck_size(box, state, player)
    if due and not size:
        deck.run_out()
    placed = zombies_are_placed(player) and not (due and len(deck.drawable) > size)
    if due:
        added = player.next_reshuffle
        discards = cards - size if deck.discard_size is None else deck.discard_size
        top, maybe = (deck.drawable, []) if placed else ([], deck.drawable)
        old = _Rest(size, top, maybe, cards - len(deck.in_discard))
        below, below_size = deck.in_discard + added, discards + len(added) - player.pile_runs_short
    elif placed and (rest := deck.rest if deck.rest is not None else deck.rest_expected):
        maybe = list((Counter(deck.maybe_on_top) & Counter(deck.in_draw)).elements())
        old = _Rest(rest, deck.on_top, maybe, size - len(deck.took))
        below, below_size = list((Counter(deck.in_draw) - Counter(maybe)).elements()), size - rest
    else:
        old = _Rest(0, [], [], 0)
        below, below_size = deck.drawable, size if placed else max(size, cards - len(deck.in_discard))
    if not placed or old.maybe or (deck.rest is None and deck.rest_expected is None):
        assumes.append("spread")
    in_pile = tuple(deck.drawable) if placed else ()
    return Danger(
        _across(old, below, below_size),
        certain.missing if assumes else None,
        in_pile if size == HAND_SIZE else tuple(old.zombies),
        in_pile,
        max(len(old.zombies), len(in_pile) - size % HAND_SIZE),
        tuple(assumes),
        guessed,
    )


class _Rest(NamedTuple):
    """What is left of the old draw pile, which is drawn before any shuffled card."""

    size: int
    zombies: list[int]
    maybe: list[int]
    """Zombie cards that lie anywhere `among` so many cards, of which the rest is a part."""
    among: int


def _across(rest: _Rest, below: list[int], below_size: int) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for on_top, chance in _hands(rest.maybe, max(rest.among, len(rest.maybe), rest.size), rest.size):
        shuffled = below + list((Counter(rest.maybe) - on_top).elements())
        first = sum(rest.zombies) + sum(on_top.elements())
        others = zombie_chances(shuffled, max(below_size, len(shuffled)), HAND_SIZE - rest.size)
        for zombies, given in others.items():
            chances[first + zombies] += chance * given
    return dict(sorted(chances.items()))


def percent(chance: Fraction) -> str:
    """Never rounds to a certainty."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def bar(chance: Fraction, width: int = BAR_WIDTH) -> str:
    full, eighths = divmod(max(1, round(chance * width * 8)), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()


def notes(danger: Danger) -> list[Text]:
    """What is sure to come, and what the app would need to be told."""
    if danger.guessed:
        return [say("danger.guessed")]
    lines: list[Text] = []
    if danger.assumes:
        clauses = Joined((say(f"danger.if_{each}") for each in danger.assumes), "; ")
        lines.append(say("danger.assumes", what=clauses))
    elif danger.missing:
        lines.append(say(f"danger.missing_{danger.missing}"))
    if danger.sure_next:
        lines.append(say("danger.sure_next", cards=sizes(danger.sure_next)))
    if danger.in_draw_pile and danger.in_draw_pile != danger.sure_next:
        everything = danger.sure_before_reshuffle == len(danger.in_draw_pile)
        some = "danger.some_come" if danger.sure_before_reshuffle else "danger.may_come"
        key = "danger.all_come" if everything else some
        lines.append(say(key, cards=sizes(danger.in_draw_pile), n=danger.sure_before_reshuffle))
    return lines


def describe_danger(player: Player, danger: Danger) -> Text:
    rows = [f"{zombies:>3} {percent(chance):>4} {bar(chance)}" for zombies, chance in danger.chances.items()]
    return Joined([say("danger.heading", who=player.label), *rows, *notes(danger)], "\n")
