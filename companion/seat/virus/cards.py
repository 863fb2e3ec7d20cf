"""Card by card: which move a card is likely to make, and the choices that a move still needs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.core.text import Joined, Text
from companion.core.verdict import Kind
from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.correcting import correct_card
from companion.virus import say as game_text
from companion.virus.cards import Card
from companion.virus.language.moves import Move
from companion.virus.options import allowed_forms, describe_move, open_moves
from companion.virus.setup import starting_deck
from companion.virus.shortlist import likeliest_cards
from companion.virus.state import HAND_SIZE
from companion.virus.wording import effect_in_words

_VERB_KEYS = {
    "play": "p", "prepare": "r", "use": "u", "scout": "s", "retrieve": "g", "load": "l",
    "reward": "f", "discard": "d", "destroy": "x",
}  # fmt: skip


def verb_at(card: Card, place: str) -> str | None:
    """What is usually done with a card that lies there. None for one that works by itself."""
    if place == "prepared":
        return "use" if card.traits.is_used else None
    return {"hand": "play", "sideways": "prepare", "scouted": "retrieve"}.get(place)


def _places(actor: Actor, card: Card) -> Iterator[str]:
    """Where the player is known to have the card, the place nearest to its use first."""
    player = actor.player
    lying = {entry.prepared for entry in player.play_area if entry.card == card.name}
    yield from (place for place, upright in (("prepared", True), ("sideways", False)) if upright in lying)
    if player.hand is None:
        own = starting_deck(actor.box, player.name, actor.state.mission) + player.gained
        gone = [*player.discarded, *player.destroyed, *(entry.card for entry in player.play_area)]
        held = own.count(card.name) > gone.count(card.name)
    else:
        held = card.name in player.hand and bool(player.cards_in_hand)
    if held:
        yield "hand"
    if card.name in player.scouted:
        yield "scouted"


def _aims(actor: Actor, move: Move) -> list[Move]:
    """The move for its own player, and for each other who could do with it."""
    card = actor.box.card[move.cards[0]]
    acts_now = move.verb == "use" or (move.verb == "play" and card.type == "event")
    if not (acts_now and card.traits.helps_others):
        return [move]
    return [
        move._replace(at=() if other.name == actor.name else (other.name,))
        for other in actor.state.players
        if other.name == actor.name or (other.wounds if card.traits.heals else other.attacking)
    ]


def _possible(actor: Actor, move: Move) -> bool:
    return any(allowed_forms(actor.box, actor.state, move))


def likely_move(actor: Actor, card: Card) -> Move | None:
    """The usual move of the first of its places where the referee allows it."""
    for place in _places(actor, card):
        verb = verb_at(card, place)
        if verb == "use" and card.reacts_to and card.name not in actor.player.pending:
            continue
        if verb and any(_possible(actor, aim) for aim in _aims(actor, actor.move(verb, cards=(card.name,)))):
            return actor.move(verb, cards=(card.name,))
    return None


def _default_verb(actor: Actor, card: Card) -> str:
    if move := likely_move(actor, card):
        return move.verb
    if places := list(_places(actor, card)):  # the referee will say why not
        return verb_at(card, places[0]) or "play"
    player = actor.player
    if card.name in starting_deck(actor.box, player.name, actor.state.mission) + player.gained:
        return "play"
    return "reward" if "reward" in player.pending else "scout"


def move_label(actor: Actor, move: Move) -> Text:
    return say("card_move", verb=say(f"verb.{move.verb}"), card=actor.box.card[move.cards[0]].label)


def pick_card(
    actor: Actor, title: object, then: Callable[[str], Effect], verb: str = "", *, back: Effect = None
) -> Question:
    options = []
    for card in likeliest_cards(actor.box, actor.state, actor.player, verb):
        place = next(_places(actor, card), "hand")
        lies = "" if place == "hand" else say(f"match.{place}")
        label = Joined([card.label, "?" * bool(card.unconfirmed)], "")
        detail = Joined([lies, effect_in_words(card)], " · ")
        names = f"{card.name} {card.hungarian}"
        options.append(Option(card.name, label, partial(then, card.name), detail=detail, words=names))
    return Question(title, options, "list", back=back)


def pick(actor: Actor, *, only_check: bool = False) -> Question:
    title = Joined([actor.player.label, say("key.may_i" if only_check else "key.card")], ": ")
    return pick_card(actor, title, partial(act_on, actor, only_check=only_check))


def turn_up(actor: Actor, verb: str) -> Question:
    """Which card came off the area deck, by scouting or as a reward?"""
    question = pick_card(actor, say(f"ask.{verb}"), lambda name: actor.play(verb, cards=(name,)), verb)
    zombies = [
        Option(str(size), say("ask.zombie_card", size=size), actor.play(verb, numbers=(size,)))
        for size in sorted(set(actor.player.zombies_in_area))
    ]
    unnamed = Option("unnamed", say("ask.unnamed"), actor.play(verb))
    return replace(question, options=[unnamed, *zombies, *question.options])


def act_on(actor: Actor, name: str, *, only_check: bool = False) -> Question:
    """Each verb carries the referee's mark, and Enter is the natural next step."""
    card = actor.box.card[name]
    unfit = {"prepare", "use", "load"} if card.type == "event" else set() if card.is_a("weapon") else {"load"}
    first, options = _default_verb(actor, card), []
    for verb, key in _VERB_KEYS.items():
        if verb not in unfit:
            move = actor.move(verb, cards=(name,))
            kind = actor.table.game.judge(actor.state, move).kind
            mark = kind.value if kind in (Kind.LEGAL, Kind.ILLEGAL) else ""
            effect = partial(refine, actor, move, only_check=only_check)
            options.append(Option(verb, say(f"verb.{verb}"), effect, key, mark=mark))
            if verb == first:
                options.insert(0, options[-1]._replace(id="likely", key="enter"))
                options[-1] = options[-1]._replace(group="unlisted", likely=False)
    if not actor.table.guest:
        options.append(Option("correct", say("key.correct"), partial(correct_card, actor, name), "c"))
    return Question(Joined([card.label, "?" * only_check], ""), options)


def refine(actor: Actor, move: Move, *, only_check: bool = False) -> Effect:
    """Asks for the ammo, the Magazine or the player helped, where there is a choice."""
    card, player = actor.box.card[move.cards[0]], actor.player
    forms: dict[str, tuple[object, Move]]
    if move.verb == "prepare" and card.ammo == "any":
        most = HAND_SIZE - 1 if player.cards_in_hand is None else player.cards_in_hand
        forms = {str(n): (game_text("cost.ammo", n=n), move._replace(ammo=n)) for n in range(most + 1)}
    elif move.verb == "load" and (magazine := actor.box.card_that("ammo")):
        loaded = move._replace(cards=(card.name, magazine.name))
        forms = {"1": (say("ask.any_card"), move), "2": (magazine.label, loaded)}
    else:
        aims = _aims(actor, move)
        if len(aims) > 1:
            aims = [aim for aim in aims if _possible(actor, aim)] or [move]
        patients = {aim.at[0] if aim.at else actor.name: aim for aim in aims}
        forms = {
            str(number): (other.label, patients[other.name])
            for number, other in enumerate(actor.state.players, 1)
            if other.name in patients
        }
    options = [
        Option(key, label, Play(form, only_check=only_check), key) for key, (label, form) in forms.items()
    ]
    return options[0].effect if len(options) == 1 else Question(card.label, options)


def moves(actor: Actor) -> Question:
    options = [
        Option(
            move.line,
            describe_move(actor.box, actor.state, move),
            partial(refine, actor, move) if move.verb == "prepare" else Play(move),
            detail=verdict.condition or "",
            mark=verdict.kind.value,
        )
        for move, verdict in open_moves(actor.box, actor.state, actor.player)
    ]
    return Question(
        Joined([actor.player.label, say("key.moves")], ": "), options, "list", say("ask.moves_note")
    )
