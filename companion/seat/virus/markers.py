"""Markers, draws and fights in as few keys as they can be."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.core.text import Joined
from companion.core.verdict import Offer
from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.virus import say as game_text
from companion.virus.goals import can_be_seen, progress
from companion.virus.language.moves import Move

RUN = "Run"


def size_option(size: int, effect: Effect, *, likely: bool = True) -> Option:
    return Option(str(size), f"[{size}]", effect, str(size), likely=likely, face=size, piece=str(size))


def wound(actor: Actor, slot: str) -> Play:
    """With attackers entered, a wound is one of them attacking."""
    return actor.play("attack" if actor.player.attacking else "wound", words=(slot,))


def heal(actor: Actor) -> Effect:
    if len(actor.player.wounds) < 2:
        return actor.play("heal")
    options = [
        Option(slot, game_text(f"slot.{slot}"), actor.play("heal", words=(slot,)), slot[0])
        for slot in ("leg", "arm")
    ]
    return Question(say("key.heal"), options)


def toggle_goal(actor: Actor) -> Play:
    parts = progress(actor.box, actor.state, actor.player)
    unseen = [part.met for part in parts if not can_be_seen(part.goal)]
    return actor.play("goal", words=("no" if unseen and all(unseen) else "yes",))


def settle(offers: Sequence[Offer], title: object) -> Effect:
    """Takes what is owed, asking which way if there are several."""
    options = [Option(offer.line, offer.label, Play(offer.move), str(n)) for n, offer in enumerate(offers, 1)]
    return options[0].effect if len(options) == 1 else Question(title, options)


def _ask_size(actor: Actor, title: object, move: Callable[[int], Move], likely: Iterable[int]) -> Question:
    """Every size has its key, so that the referee can say why not; only the likely ones are shown."""
    sizes = actor.player.zombie_sizes
    shown = set(likely) or set(sizes)
    return Question(title, [size_option(n, Play(move(n)), likely=n in shown) for n in sizes])


def return_card(actor: Actor) -> Question:
    out = actor.player.deck.zombies + [card.size for card in actor.player.attacking]
    return _ask_size(actor, say("ask.return"), lambda size: actor.move("return", numbers=(size,)), out)


def size_pad(
    actor: Actor,
    title: object,
    done: Callable[[tuple[int, ...]], Effect],
    most: int,
    cards: tuple[int, ...] = (),
    *,
    back: Effect = None,
    counted: bool = False,
) -> Effect:
    """Takes zombie cards by their sizes, until Enter or the `most` that there can be; `counted` shows it."""
    if len(cards) >= most:
        return done(cards)
    again = partial(size_pad, actor, title, done, most, back=back, counted=counted)
    options = [
        *(size_option(n, partial(again, (*cards, n))) for n in actor.player.zombie_sizes),
        Option("done", say("key.done" if cards else "key.no_zombies"), done(cards), "enter"),
        Option("done-too", "", done(cards), "d", group="unlisted", likely=False),
        Option("erase", say("key.erase"), partial(again, cards[:-1]), "backspace", likely=bool(cards)),
    ]
    heading = Joined([title, f"{len(cards)}/{most}" * counted])
    return Question(
        say("ask.sizes", title=heading, cards=" ".join([*map(str, cards), "_"])), options, back=back
    )


def run(actor: Actor) -> Play:
    """The referee asks from which card, if there is a choice."""
    return actor.play("play", cards=(RUN,))


def strike(actor: Actor, move: Move) -> Effect:
    """The card's size is asked for only if the app cannot tell."""
    player = actor.player
    if player.attacking or player.drawn is not None:
        return Play(move)

    def aimed(size: int) -> Move:
        return move._replace(numbers=(size,)) if move.verb.endswith("-card") else move._replace(on=(size,))

    return _ask_size(actor, say("ask.which_card"), aimed, player.deck.drawable)


def fight(actor: Actor) -> Question:
    def option(key: str, what: str, verb: str, **parts: object) -> Option:
        return Option(what, say(f"key.{what}"), strike(actor, actor.move(verb, **parts)), key)

    options = [
        option("k", "kill_card", "kill-card"),
        option("d", "discard", "discard", numbers=(1,)),
        option("c", "discard_card", "discard-card"),
        Option("discard_all", say("key.discard_all"), actor.play("discard", words=("all",)), "a"),
        option("r", "remove", "remove", numbers=(1,)),
        option("p", "prevented", "attack", words=("prevented",)),
    ]
    return Question(say("key.fight"), options)
