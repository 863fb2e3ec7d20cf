"""A hand is five picks from the short list of what can be in it."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from companion.core.names import fold
from companion.core.text import Joined, Text
from companion.move_log.striking import Strike
from companion.move_log.timeline import Played
from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.cards import pick_card
from companion.seat.virus.drawing import correction_or_new_round
from companion.seat.virus.markers import size_option
from companion.seat.virus.reshuffling import reshuffle_first
from companion.virus.guidance import can_be_in_hand
from companion.virus.setup import starting_deck
from companion.virus.state import HAND_SIZE

_Pick = str | int
"""A card's name, or a zombie card's size."""

_LETTERS = "abcdefghijklmnopqrstvwxyz"  # u is undo


def enter_hand(actor: Actor, then: Effect = None) -> Effect:
    pad = partial(_pad, actor, (), then)
    if actor.player.hand is not None and not _just_entered(actor):
        return correction_or_new_round(actor, pad, pad)
    return reshuffle_first(actor, pad)


def _pad(actor: Actor, held: tuple[_Pick, ...], then: Effect) -> Effect:
    """What follows by itself waits for Enter, or a player who typed on would press marker keys."""
    slip = _just_entered(actor)
    state = (slip and actor.table.strike(slip.seq, record=False).after) or actor.state
    player = state.player(actor.name)
    with_zombies = player.drawn is None
    room = HAND_SIZE if with_zombies else player.cards_unaccounted
    if len(held) >= room:
        return _play(actor, held, then)
    possible = can_be_in_hand(actor.box, state, player)
    left = Counter[_Pick]([*possible.cards.elements(), *possible.zombies.elements()]) - Counter(held)
    sure = Counter[_Pick]([*possible.sure_cards.elements(), *possible.sure_zombies.elements()]) - Counter(
        held
    )
    rest = _following(left, sure, room - len(held))

    def pick(card: _Pick) -> Effect:
        return partial(_pad, actor, (*held, card), then)

    letters = _letters(actor, (each for each in possible.cards))
    done = say("ask.hand_rest", cards=_named(actor, rest)) if rest else say("ask.hand_done")
    other = partial(pick_card, actor, say("key.hand"), pick, "hand", back=partial(_pad, actor, held, then))
    options = [
        *(size_option(n, pick(n), likely=n in left) for n in actor.player.zombie_sizes if with_zombies),
        *(
            Option(name, actor.box.card[name].label, pick(name), key, likely=name in left, piece=name)
            for name, key in letters.items()
        ),
        Option("other", say("ask.other_card"), other, "space"),
        Option(
            "erase",
            say("key.erase"),
            partial(_pad, actor, held[:-1], then),
            "backspace",
            likely=bool(held),
        ),
        Option("done", done, _play(actor, (*held, *rest), then), "enter", likely=bool(held or rest)),
    ]
    title = say("ask.hand", who=player.label, cards=_named(actor, held), n=len(held), of=room)
    return Question(title, options)


def _following(left: Counter[_Pick], sure: Counter[_Pick], places: int) -> tuple[_Pick, ...]:
    """The cards that must fill all the places still open; none if there is a choice."""
    free = left - sure
    missing = places - sure.total()
    if missing == 0 or 0 < missing == free.total() or (len(free) == 1 and 0 < missing < free.total()):
        return (*sure.elements(), *list(free.elements())[:missing])
    return ()


def _play(actor: Actor, held: tuple[_Pick, ...], then: Effect) -> Effect:
    cards = tuple(each for each in held if isinstance(each, str))
    zombies = tuple(each for each in held if isinstance(each, int))
    move = actor.move("hand", cards=cards, numbers=zombies, words=("zombie",) * bool(zombies))
    slip = _just_entered(actor)
    return Play(Strike(slip.seq, move) if slip else move, then)


def _just_entered(actor: Actor) -> Played | None:
    """A hand from which nothing has been played yet. To enter it again is to correct it."""
    if actor.player.hand is None:
        return None
    last = next((each for each in reversed(actor.this_round()) if each.move.player == actor.name), None)
    return last if last and last.move.verb == "hand" else None


def _named(actor: Actor, cards: Iterable[_Pick]) -> Text:
    return Joined(
        (f"[{each}]" if isinstance(each, int) else actor.box.card[each].label for each in cards), ", "
    )


def _letters(actor: Actor, wanted: Iterable[str]) -> dict[str, str]:
    """A letter of its name for each card. The oldest cards choose first, so each keeps its key all game."""
    wanted = list(wanted)
    letters: dict[str, str] = {}
    own = starting_deck(actor.box, actor.name, actor.state.mission) + actor.player.gained
    for name in dict.fromkeys([*own, *wanted]):
        label = fold(actor.box.card[name].label.render(actor.lang))
        liked = [*(word[0] for word in label.split()), *label, *_LETTERS]
        letters[name] = next((key for key in liked if key in _LETTERS and key not in letters.values()), "")
    return {name: key for name, key in letters.items() if name in wanted}
