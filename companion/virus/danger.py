"""The exact chance of each number of zombies in a player's next five cards."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

from companion.core.text import Joined, Text
from companion.virus import say
from companion.virus.state import HAND_SIZE, Player
from companion.virus.wording import sizes

Missing = Literal["draw-pile", "discard-zombies", "discard-pile", "rest", "fight"]
BAR_WIDTH = 20


class Danger(NamedTuple):
    chances: dict[int, Fraction]
    """By the number of zombies, not of zombie cards. Empty if something is `missing`."""
    missing: Missing | None = None
    sure_next: tuple[int, ...] = ()
    """Cards that are certain to be in the next hand."""
    in_draw_pile: tuple[int, ...] = ()
    sure_before_reshuffle: int = 0
    """At least this many of `in_draw_pile` come before the next reshuffle; the others right after it."""


def zombie_chances(zombie_cards: list[int], pile: int, drawn: int) -> dict[int, Fraction]:
    """Drawing from a shuffled pile that holds these zombie cards: the multivariate hypergeometric law."""
    drawn = min(drawn, pile)
    groups = Counter(zombie_cards)
    ways = Counter[int]()
    for taken in product(*(range(min(count, drawn) + 1) for count in groups.values())):
        if (others := drawn - sum(taken)) >= 0:
            zombies = sum(size * count for size, count in zip(groups, taken, strict=True))
            ways[zombies] += prod(map(comb, groups.values(), taken)) * comb(pile - len(zombie_cards), others)
    return {zombies: Fraction(count, comb(pile, drawn)) for zombies, count in sorted(ways.items()) if count}


def next_hand(player: Player) -> Danger:
    deck = player.deck
    if deck.size is None:
        return Danger({}, "draw-pile", tuple(deck.on_top))
    if not deck.placed and deck.drawable:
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
    lines: list[Text] = []
    if danger.missing:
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
