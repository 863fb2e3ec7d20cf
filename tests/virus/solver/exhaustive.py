"""Every line of play, tried through the referee itself. It shares no code with the solver."""

import heapq
from itertools import combinations, count, permutations

from companion.core import say as core_say
from companion.core.verdict import Kind
from companion.virus import say
from companion.virus.cards import Box
from companion.virus.language.moves import Move
from companion.virus.referee import judge

AGAINST_ZOMBIES = ("kill", "discard", "remove", "discard-card", "run-over", "kill-all", "cure")


def confirmed(box):
    """With no value in doubt, `depends` is left to mean that a move rests on something untold."""
    cards = tuple(card.model_copy(update={"unconfirmed": ()}) for card in box.cards)
    return Box(cards=cards, characters=box.characters)


def best_score(box, state):
    """(zombies short, wounds, cards lost, zombies discarded); in a lost round, the first alone counts."""
    box, tie = confirmed(box), count()
    queue, seen, fewest_left = [((0, 0, 0), next(tie), state, ())], set(), 99
    while queue:
        score, _, state, on_preparing = heapq.heappop(queue)
        if (key := (*map(what_matters, state.players), on_preparing)) in seen:
            continue
        seen.add(key)
        if not any(map(in_debt, state.players)):
            fewest_left = min(fewest_left, sum(card.left for p in state.players for card in p.attacking))
            if not fewest_left:
                return (0, *score)
        for move, start, waiting in candidates(box, state, on_preparing):
            if after := played(box, start, move):
                total = tuple(map(sum, zip(score, price(state, after), strict=True)))
                heapq.heappush(queue, (total, next(tie), after, waiting + stood_up(box, move)))
    return (fewest_left, 0, 0, 0)


def played(box, state, move):
    """The state after a move that rests on nothing untold, and does not lose the game."""
    verdict = judge(box, state, move)
    if verdict.kind is Kind.DEPENDS and move.at:
        ruling = say("if.card_allows_under_attack", who=state.player(move.at[0]).label)
        sure = str(verdict.condition) == str(core_say("only_if", conditions=ruling))
    else:
        sure = verdict.kind is Kind.LEGAL
    return verdict.after if sure and not verdict.after.outcome else None


def price(before, after):
    def doomed(player):
        return sum(player.deck.in_discard) + sum(card.size for card in player.attacking if card.discarded)

    pairs = list(zip(before.players, after.players, strict=True))
    return (
        sum(max(0, len(now.wounds) - len(then.wounds)) for then, now in pairs),
        sum(len(now.destroyed) - len(then.destroyed) for then, now in pairs),
        sum(max(0, doomed(now) - doomed(then)) for then, now in pairs),
    )


def what_matters(player):
    return (
        tuple((card.size, card.left, bool(card.discarded)) for card in player.attacking),
        tuple(sorted((it.card, it.prepared, it.ammo, it.used) for it in player.play_area)),
        tuple(sorted(player.hand)) if player.cards_in_hand else (),
        player.cards_in_hand,
        *(
            tuple(sorted(part))
            for part in (player.wounds, player.scouted, player.pending, player.must_destroy)
        ),
        player.shields + player.shields_this_round,
    )


def in_debt(player):
    return bool(player.must_destroy) or "save-cost" in player.pending


def stood_up(box, move):
    """The cards whose effect on being prepared the move sets off."""
    fuelled = move.verb == "use" and box.card[move.cards[0]].does("prepare")
    names = move.cards[1:] if fuelled else move.cards[:1] if move.verb == "prepare" else ()
    return tuple((move.player, name) for name in names if box.card[name].also_on_preparing)


def candidates(box, state, on_preparing):
    """Each move with the state it is made in. A debt is paid at once, and a reaction lapses if it waits."""
    if debtor := next(filter(in_debt, state.players), None):
        for entry in debtor.play_area:
            if entry.prepared:
                yield Move("destroy", debtor.name, cards=(entry.card,)), state, on_preparing
        return
    for index, (name, card) in enumerate(on_preparing):
        effect = box.card[card].effect
        for move in aimed(state, Move(effect.kind, name), effect.kind, range(1, effect.amount + 1)):
            yield move, state, on_preparing[:index] + on_preparing[index + 1 :]
    lapsed = state.working_copy()
    for player in lapsed.players:
        player.pending = [owed for owed in player.pending if owed not in box.card]
    for player in state.players:
        for name in {name for name in player.pending if name in box.card and box.card[name].reacts_to}:
            for move in uses(box, state, player, Move("use", player.name, cards=(name,))):
                yield move, state, on_preparing
        for move in actions(box, state, player):
            yield move, lapsed, ()


def actions(box, state, player):
    def move(verb, *cards, **parts):
        return Move(verb, player.name, cards=cards, **parts)

    held = player.cards_in_hand or 0
    hand = sorted(set(player.hand)) if held else []
    for name in hand:
        if box.card[name].type == "event":
            yield from uses(box, state, player, move("play", name))
        else:
            yield move("play", name)
    for name in player.scouted:
        yield move("retrieve", name)
    for entry in player.play_area:
        card = box.card[entry.card]
        if not entry.prepared:
            for ammo in range(held + 1) if card.ammo == "any" else [None]:
                yield move("prepare", card.name, ammo=ammo)
            continue
        if card.effect and not card.reacts_to:
            for words in [(), ("itself",)][: 1 + (len(card.pay) > 1)]:
                yield from uses(box, state, player, move("use", card.name, words=words))
        if "ammo" in card.pay:
            yield move("load", card.name)
            near = hand + [other.card for other in player.play_area]
            yield from (move("load", card.name, name) for name in near if box.card[name].does("ammo"))
    for size in {card.size for card in player.attacking}:
        shielded = player.shields or player.shields_this_round
        for slot in ["prevented"] if shielded else {"leg", "arm"} - set(player.wounds):
            yield move("attack", words=(slot,), on=(size,))


def uses(box, state, player, move):
    effect = box.card[move.cards[0]].effect
    if effect.kind == "save":
        for name in {entry.card for entry in player.play_area if entry.prepared}:
            for number in range(1, 1 + sum(entry.card == name for entry in player.play_area)):
                yield move._replace(cards=(*move.cards, name), numbers=(number,))
    elif effect.kind == "retrieve":
        yield from (move._replace(cards=(*move.cards, name)) for name in player.scouted)
    elif effect.kind == "prepare":
        sideways = [entry.card for entry in player.play_area if not entry.prepared]
        for size in range(1, len(sideways) + 1):
            yield from (move._replace(cards=move.cards + some) for some in combinations(sideways, size))
    elif effect.kind == "heal":
        for other in state.players:
            for slots in {*combinations(other.wounds, 1), *combinations(other.wounds, 2)}:
                yield move._replace(words=move.words + slots, at=(other.name,) * (other is not player))
    elif effect.kind.startswith("prevent"):
        yield move
    elif effect.kind in AGAINST_ZOMBIES and effect.reach != "discard":
        yield from aimed(state, move, effect.kind, range(1, 6 if effect.per else effect.amount + 1))


def aimed(state, move, kind, counts):
    """The move at each player, on each order of their cards, and held back to each of the counts."""
    one_by_one = kind in ("kill", "discard", "remove")
    for other in state.players:
        sizes = [card.size for card in other.attacking]
        zombies = sum(card.left for card in other.attacking)
        held_back = [(n,) for n in counts if n <= zombies and one_by_one]
        in_full = [()] * bool(move.cards or not one_by_one)
        for on in sorted(set(permutations(sizes, len(sizes) if one_by_one else 1))) if sizes else ():
            for numbers in held_back + in_full:
                yield move._replace(at=(other.name,) * (other.name != move.player), on=on, numbers=numbers)
