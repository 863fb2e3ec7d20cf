"""Killing, discarding and removing zombies, and being attacked by them."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations

from companion.core.names import MAX_NUMBER, whole_number
from companion.virus import say
from companion.virus.referee import markers
from companion.virus.referee.case import Case
from companion.virus.referee.piles import place_in_pile, return_offers
from companion.virus.state import Attacker, Player
from companion.virus.wording import size_name

EVERY_ZOMBIE = MAX_NUMBER + 1
_RULES = {"kill": "virus.kill", "remove": "virus.remove", "discard": "virus.discard-zombie"}


def strike(case: Case) -> None:
    move = case.move
    amount = EVERY_ZOMBIE if "all" in move.words else move.numbers[0] if move.numbers else 1
    if move.on and "all" not in move.words:
        there = sum(card.left for card in aimed_at(case, move.on, amount))
        if amount > there:
            case.impossible(say("fight.too_many", n=there), "virus.partial", "virus.kill")
    hit(case, move.verb, amount)


def hit(case: Case, how: str, amount: int) -> None:
    """Kills, discards or removes up to `amount` attacking zombies."""
    owner, order = case.target, case.move.on
    cards = aimed_at(case, order, amount)
    if not order and len({card.size for card in cards}) > 1 and 0 < amount < sum(card.left for card in cards):
        case.choose_cards(_orders(cards, amount))
    struck: list[tuple[Attacker, int]] = []
    for card in cards:
        if taken := min(card.left, amount - sum(count for _, count in struck)):
            struck.append((card, taken))
    if total := sum(count for _, count in struck):
        case.tell(say(f"fight.{how}", who=owner.label, n=total))
    case.cite(_RULES[how])
    if 0 < total < amount < EVERY_ZOMBIE:
        case.cite("virus.effects")
    for card, count in struck:
        _mark(case, card, how, count)


def _orders(cards: list[Attacker], amount: int) -> Iterator[tuple[int, ...]]:
    """Each different way to spend the whole amount, taking the sizes in some order."""
    zombies = Counter[int]()
    for card in cards:
        zombies[card.size] += card.left
    outcomes = set()
    for order in permutations(sorted(zombies)):
        spent: dict[int, int] = {}
        for size in order:
            if left := amount - sum(spent.values()):
                spent[size] = min(left, zombies[size])
        if (outcome := frozenset(spent.items())) not in outcomes:
            outcomes.add(outcome)
            *whole, last = spent
            yield (*(size for size in whole for card in cards if card.size == size), last)


def aimed_at(case: Case, named: tuple[int, ...], amount: int = 1) -> list[Attacker]:
    """The attacking cards that a move may hit: one for each size named, then their equals.

    Empty if the app cannot tell which they are.
    """
    owner = case.target
    if owner is not case.player:
        case.cite("virus.helping")
    for size, wanted in Counter(named).items():
        for _ in range(wanted - sum(card.size == size for card in owner.attacking)):
            _bring_out(case, size)
    if not owner.attacking:
        _suppose_attackers(case, amount)
    others = sorted(
        (card for card in owner.attacking if not named or card.size in named), key=lambda card: card.left
    )
    listed = [others.pop([card.size for card in others].index(size)) for size in named]
    return listed + sorted(others, key=lambda card: named.index(card.size) if named else 0)


def _suppose_attackers(case: Case, amount: int) -> None:
    owner = case.target
    possible = owner.could_be_attacking
    if not possible:
        case.forbid(say("fight.no_target", who=owner.label), "virus.effects")
    elif len(set(possible)) == 1 and (amount == 1 or len(possible) == 1):
        _bring_out(case, possible[0])
    else:
        case.assume(say("if.attacked", who=owner.label), "virus.effects")
        ask_for_returns(case, possible)
        if owner.drawn is None:
            owner.deck.lose_track()


def ask_for_returns(case: Case, candidates: list[int]) -> None:
    owner = case.target
    case.tell(say("fight.untracked", who=owner.label))
    case.offer(return_offers(case, owner, candidates))


def _bring_out(case: Case, size: int) -> None:
    """Puts a card among the attackers that nobody entered as drawn."""
    owner = case.target
    if size in owner.could_be_attacking:
        case.assume(say("if.attacked_by", who=owner.label, size=size_name(size)), "virus.effects")
    else:
        reason = say("fight.not_attacking", who=owner.label, size=size_name(size))
        if size not in owner.deck.zombies + owner.zombie_pile:
            case.impossible(reason, "virus.effects", "virus.zombie-pile")
        case.forbid(reason, "virus.effects", *(() if size in owner.deck.zombies else ("virus.reshuffle",)))
    if size in owner.zombies_in_area and (owner.drawn is not None or size not in owner.deck.drawable):
        owner.zombies_in_area.remove(size)
    elif size in owner.deck.zombies:
        owner.deck.take(size)
        owner.deck.lose_track()
    owner.attacking.append(Attacker(size=size))


def _mark(case: Case, card: Attacker, how: str, count: int) -> None:
    """Marks zombies on a card, and sends it where it belongs once none is left."""
    owner = case.target
    if how == "discard":
        card.discarded += count
    else:
        card.killed += count
    if how == "kill":
        case.player.kills += count
    if card.left:
        case.tell(say("fight.left", size=size_name(card.size), n=card.left), "virus.partial")
        return
    owner.attacking = [other for other in owner.attacking if other is not card]
    helped = owner is not case.player
    if card.discarded:
        owner.deck.in_discard = sorted([*owner.deck.in_discard, card.size])
        key = "fight.to_their_discard" if helped else "fight.to_discard"
        case.direct(say(key, who=owner.label, size=size_name(card.size)), "virus.discard-zombie", who=owner)
    else:
        case.direct(place_in_pile(owner, card.size, named=helped), "virus.kill", who=owner)


def whole_card(case: Case, named: tuple[int, ...]) -> Attacker | None:
    """The one card aimed at; of equal cards, the one with the most zombies left."""
    if len(named) > 1:
        case.impossible(say("fight.one_card"), "virus.effects")
    cards = aimed_at(case, tuple(whole_number(str(size), 1, case.state.largest_zombie) for size in named))
    if len(sizes := sorted({card.size for card in cards})) > 1:
        case.choose_cards((size,) for size in sizes)
    return max(reversed(cards), key=lambda card: card.left, default=None)


def finish(case: Case, card: Attacker, how: str) -> None:
    case.cite(_RULES[how])
    _mark(case, card, how, card.left)


def strike_card(case: Case) -> None:
    how = case.move.verb.removesuffix("-card")
    if card := whole_card(case, case.move.numbers or case.move.on):
        case.tell(say(f"fight.{how}", who=case.target.label, n=card.left))
        finish(case, card, how)


def attack(case: Case) -> None:
    player = case.player
    case.cite("virus.attack")
    cards = aimed_at(case, case.move.on[:1])
    if len(sizes := sorted({card.size for card in cards})) > 1:
        case.choose_cards((size,) for size in sizes)
    shielded = player.shields_this_round or player.shields
    if player.shields_this_round:
        player.shields_this_round -= 1
    elif player.shields:
        player.shields -= 1
    if shielded or "prevented" in case.move.words:
        case.tell(say("wound.prevented", who=player.label), "virus.prevent")
        if not shielded:
            case.assume(say("if.prevented"))
            if any(case.box.card[entry.card].traits.shields for entry in player.play_area):
                player.record = "partial"
            case.lost += [card for card in case.box.cards if card.traits.shields]
    else:
        markers.wound(case)
    if cards:
        case.tell(say("fight.attacker_dies"))
        _mark(case, cards[0], "die", 1)


def discard_pile_is_known(player: Player) -> bool:
    return not player.deck.drawable or (player.deck.placed and player.drawn is not None)


def hit_discard_pile(case: Case, how: str, amount: int) -> None:
    """Sends whole cards with up to `amount` zombies from a discard pile back to the zombie pile."""
    owner, deck = case.target, case.target.deck
    case.cite(_RULES[how], *(["virus.helping"] if owner is not case.player else []))
    chosen = case.move.on or _best_in_discard(case, amount)
    if len(chosen) > 1 and sum(chosen) > amount:
        case.forbid(say("fight.at_most", n=amount), "virus.effects")
    for size in chosen:
        if size not in deck.in_discard:
            if size not in deck.drawable or discard_pile_is_known(owner):
                case.impossible(
                    say("fight.not_in_discard", who=owner.label, size=size_name(size)), "virus.effects"
                )
            case.assume(say("if.in_discard", who=owner.label, size=size_name(size)))
            deck.take(size)
            deck.lose_track()
            deck.in_discard = sorted([*deck.in_discard, size])
        if size > amount:
            case.assume(say("if.part_of_card", size=size_name(size)), "virus.partial")
        else:
            clear_from_discard(case, how, [size])


def clear_from_discard(case: Case, how: str, cards: list[int]) -> None:
    owner = case.target
    for size in cards:
        owner.deck.in_discard.remove(size)
        case.player.kills += size if how == "kill" else 0
        case.direct(place_in_pile(owner, size, named=True), who=owner)


def _best_in_discard(case: Case, amount: int) -> tuple[int, ...]:
    owner = case.target
    there = owner.deck.in_discard
    if not discard_pile_is_known(owner):
        case.assume(say("if.discard_has_zombies", who=owner.label), "virus.effects")
        ask_for_returns(case, owner.deck.zombies)
        return ()
    if not there:
        case.forbid(say("fight.discard_empty", who=owner.label), "virus.effects")
    fitting = {
        cards
        for count in range(1, amount + 1)
        for cards in combinations(there, count)
        if sum(cards) <= amount
    }
    fullest = sorted(
        cards
        for cards in fitting
        if all(sum(cards) + size > amount for size in Counter(there) - Counter(cards))
    )
    if len(fullest) > 1:
        case.choose_cards(fullest)
    return fullest[0] if fullest else tuple(there[:1])
