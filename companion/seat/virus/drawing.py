"""Entering the zombie cards of a draw, and what a second draw in one round means."""

from collections import Counter
from functools import partial

from companion.core.text import Joined
from companion.move_log.striking import Strike
from companion.move_log.timeline import Played
from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.markers import size_option
from companion.seat.virus.reshuffling import reshuffle_first
from companion.virus.language.moves import Move
from companion.virus.state import HAND_SIZE


def draw(actor: Actor) -> Effect:
    return reshuffle_first(actor, partial(_pad, actor))


def _pad(actor: Actor, cards: tuple[int, ...] = (), *, any_size: bool = False) -> Effect:
    """Every size has its key, so that the referee can say why not; only those in the deck are shown."""
    done = partial(record_draw, actor, actor.play("draw", numbers=cards))
    if len(cards) == HAND_SIZE:
        return done
    earlier = entered_draw(actor)
    in_deck = Counter([*actor.player.deck.drawable, *(earlier.move.numbers if earlier else ())])
    left, again = in_deck - Counter(cards), partial(_pad, actor, any_size=any_size)
    options = [
        size_option(n, partial(again, (*cards, n)), likely=any_size or n in left)._replace(
            label=say("ask.zombie_card", size=n), group="main" if any_size or n in in_deck else "unlisted"
        )
        for n in actor.player.zombie_sizes
    ]
    options += [
        Option("done", say("key.done" if cards else "key.no_zombies"), done, "enter"),
        Option("done-too", "", done, "d", group="unlisted", likely=False),
        Option("erase", say("key.erase"), partial(again, cards[:-1]), "backspace", likely=bool(cards)),
    ]
    if not any_size and len(in_deck) < len(actor.player.zombie_sizes):
        options.append(
            Option("other", say("ask.other_size"), partial(_pad, actor, cards, any_size=True), "space")
        )
    drawn = Joined(f"[{size}]" for size in cards)
    return Question(say("ask.drawn", cards=drawn) if cards else say("ask.draw"), options)


def entered_draw(actor: Actor) -> Played | None:
    """The move that told this round's zombie cards."""
    if actor.player.drawn is None:
        return None
    draws = [
        each
        for each in actor.this_round()
        if each.move.player == actor.name and each.move.verb in ("draw", "hand")
    ]
    told = [each for each in draws if each.move.verb == "draw" or each.move.words or each.move.numbers]
    return told[-1] if told else next(iter(draws), None)


def record_draw(actor: Actor, play: Play) -> Effect:
    """A second draw would add its attackers to the first one's, and take five more cards off the pile."""
    earlier = entered_draw(actor)
    if earlier is None or play.force:
        return play
    move, zombies = earlier.move, play.move.numbers
    if move.verb == "hand" and len(move.cards) + len(zombies) == HAND_SIZE:
        corrected = move._replace(numbers=zombies, words=("zombie",) * bool(zombies))
    else:
        corrected = play.move
    return correction_or_new_round(actor, Play(Strike(earlier.seq, corrected), play.then), play)


def correction_or_new_round(actor: Actor, correction: Effect, in_new_round: Effect) -> Question:
    options = [Option("correction", say("again.correction"), correction, "enter")]
    begin = partial(_new_round, actor, in_new_round)
    if actor.player.attacking:
        options += [
            Option(f"new-{how}", say(f"again.new_{how}"), actor.play(how, begin, words=("all",)), key)
            for how, key in (("kill", "n"), ("discard", "j"))
        ]
    else:
        options.append(Option("new", say("again.new"), begin, "n"))
    return Question(say("again.title"), options)


def _new_round(actor: Actor, then: Effect) -> Effect:
    """Where a friend's fight is still open, the round stays theirs to end."""
    end = Move("round", numbers=(actor.state.round,))
    if not actor.table.game.judge(actor.state, end).kind.allowed:
        return then
    return Play(end, lambda: None if actor.state.outcome else reshuffle_first(actor, then))
