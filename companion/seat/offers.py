"""What the last reply offers, for as long as it still fits the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.errors import InputError
from companion.core.text import render
from companion.core.verdict import Offer
from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import Feed
from companion.seat.options import Effect, Option, Play, Question, anything

_KEYS = "123456789abcdefghijklmnop"


def _replied(feed: Feed, controls: GameControls) -> Iterator[Offer]:
    table = controls.table
    for offer in () if feed.only_checked else feed.reply.offers:
        try:
            move = offer.move or table.game.read(feed.state, offer.line)
        except InputError:  # an example of a line, rather than a whole one
            continue
        basis = controls.basis_of(move)
        if basis(feed.state) == basis(table.state) and controls.can_take(move):
            yield replace(offer, move=move)


def _option(name: str, offer: Offer, controls: GameControls) -> Option:
    return Option(name, offer.label, controls.taking(Play(offer.move)), basis=controls.basis_of(offer.move))


def live_offers(feed: Feed, controls: GameControls) -> list[Option]:
    return [_option(f"offer:{n}", offer, controls) for n, offer in enumerate(_replied(feed, controls))]


def all_offers(feed: Feed, controls: GameControls) -> list[Option]:
    """The reply's and what is owed; failing those, what is due and what would be nice to have."""
    if feed.after_break and (resuming := list(controls.after_break())):
        return resuming
    owed = {offer.move: offer for offer in controls.owed()}
    offers = {offer.move: offer for offer in _replied(feed, controls)} | owed
    return [
        _option(f"offer:{number}", offer, controls)._replace(lit=offer.move in owed)
        for number, offer in enumerate(offers.values())
    ] or [*controls.overdue(), *(controls.follow_ups(feed.made) if feed.made else ())]


def checks(feed: Feed, controls: GameControls) -> dict[int, Option]:
    """For each step whose pieces the player can check, by its place: what to do if they are not so.

    Where the app expects nothing, the player's first step stands in, so that they can still say what came.
    """
    table, made = controls.table, feed.made
    basis = controls.basis_of(made.move) if made else anything
    if made is None or basis(feed.state) != basis(table.state):
        return {}
    steps = dict(enumerate(feed.reply.steps))
    checked = {step.who for step in steps.values() if step.expect}
    first = {step.who: place for place, step in reversed(steps.items())}
    speakers = table.game.speakers(table.state)
    return {
        place: Option(f"not-so:{place}", speakers.get(step.who or "", ""), effect, basis=basis)
        for place, step in steps.items()
        if (step.expect or (step.who not in checked and place == first[step.who]))
        and (effect := controls.not_so(step, made))
    }


def one_key_for(options: Sequence[Option], lang: str) -> Option:
    """The only one, or else the question which."""
    effect: Effect = (lambda: which(options, lang)) if options else None
    return options[0] if len(options) == 1 else Option("", say("which"), effect, basis=anything)


def which(offers: Sequence[Option], lang: str) -> Question:
    """Where each offer is named by one digit, such as a card's size, that digit is its key."""
    labels = [render(offer.label, lang) for offer in offers]
    if all(len(label) == 1 and label.isdigit() for label in labels):
        keyed = [
            offer._replace(key=label, label=f"[{label}]", face=int(label))
            for offer, label in zip(offers, labels, strict=True)
        ]
    else:
        keyed = [offer._replace(key=key) for offer, key in zip(offers, _KEYS, strict=False)]
    if all(label.replace("+", "").isdigit() for label in labels):  # cards by their sizes, in order
        keyed = [offer._replace(piece=label[0]) for offer, label in zip(keyed, labels, strict=False)]
    return Question(
        say("which"), keyed, basis=lambda state: [offer.basis(state) for offer in keyed if offer.basis]
    )
