"""Card by card: which move a card is likely to make, and the choices that a move still needs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from string import ascii_lowercase

from companion.core.names import fold
from companion.core.text import Joined, Text
from companion.core.verdict import Kind, Offer
from companion.move_log.striking import Strike
from companion.seat.feed import LastMove
from companion.seat.options import Effect, Option, Play, Question
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.correcting import correct_card
from companion.seat.virus.markers import settle
from companion.virus import say as game_text
from companion.virus.card_places import deck_cards, places_of
from companion.virus.cards import Card
from companion.virus.language.moves import Move
from companion.virus.options import allowed_forms, describe_move, open_moves
from companion.virus.referee.card_effects import can_be_prepared
from companion.virus.referee.owed import owed
from companion.virus.setup import starting_deck
from companion.virus.shortlist import likeliest_cards
from companion.virus.state import HAND_SIZE
from companion.virus.wording import effect_in_words

_VERB_KEYS = {
    "play": "p", "prepare": "r", "use": "u", "scout": "s", "retrieve": "g", "load": "l",
    "reward": "f", "discard": "d", "destroy": "x",
}  # fmt: skip


def verb_at(actor: Actor, card: Card, place: str) -> str | None:
    """What is usually done with a card that lies there. None for one that works by itself."""
    if place != "prepared":
        return {"hand": "play", "deck": "play", "sideways": "prepare", "scouted": "retrieve"}.get(place)
    entries = [entry for entry in actor.player.play_area if entry.card == card.name]
    if card.reloadable and any(entry.ammo_round is not None and not entry.ammo for entry in entries):
        return "load"
    return "use" if card.traits.is_used else None


def cards_at_hand(actor: Actor) -> list[str]:
    """The hand; where that is not entered, the cards of the deck whose playing changes the play area."""
    player, cards = actor.player, actor.box.card
    if player.hand is not None or actor.owes_a_hand:
        return player.hand if player.hand and player.cards_in_hand else []
    can_save = any(cards[entry.card].saved_as for entry in player.play_area)
    deck = deck_cards(actor.box, actor.state, player)
    return [
        name
        for name in sorted(deck)
        if cards[name].type != "event" or (can_save and cards[name].does("save"))
    ]


def _held(actor: Actor) -> Collection[str]:
    """What may be in the hand."""
    return (
        deck_cards(actor.box, actor.state, actor.player)
        if actor.player.hand is None
        else cards_at_hand(actor)
    )


def _places(actor: Actor, card: Card, held: Collection[str]) -> Iterator[str]:
    """Where the player is known to have the card, the place nearest to its use first."""
    player = actor.player
    lying = {entry.prepared for entry in player.play_area if entry.card == card.name}
    yield from (place for place, upright in (("prepared", True), ("sideways", False)) if upright in lying)
    if card.name in held:
        yield "hand"
    if card.name in player.scouted:
        yield "scouted"


def owed_by(actor: Actor, card: Card) -> Sequence[Offer]:
    """The free use or the reaction that the card still has to give."""
    if not actor.player.pending:
        return ()
    debts = owed(actor.box, actor.state, actor.player)
    return next((debt.offers for debt in debts if debt.card == card.name), ())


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


def likely_moves(actor: Actor, card: Card, held: Collection[str]) -> Iterator[Move]:
    """For each of the card's places, the usual move, if the referee allows it.

    Without a hand next to nothing is ruled out, and judging every card would slow each key down.
    """
    for place in _places(actor, card, held):
        if not (verb := verb_at(actor, card, place)):
            continue
        move = actor.move(verb, cards=(card.name,))
        if verb == "use" and owed_by(actor, card):
            yield move
        elif verb == "use" and card.reacts_to:
            continue
        elif (
            actor.player.hand is None
            or (verb == "play" and card.type != "event")
            or any(_possible(actor, aim) for aim in _aims(actor, move))
        ):
            yield move


def _default_verb(actor: Actor, card: Card) -> str:
    held = _held(actor)
    if move := next(likely_moves(actor, card, held), None):
        return move.verb
    if places := list(_places(actor, card, held)):  # the referee will say why not
        return verb_at(actor, card, places[0]) or "play"
    player = actor.player
    if card.name in starting_deck(actor.box, player.name, actor.state.mission) + player.gained:
        return "play"
    return "reward" if "reward" in player.pending else "scout"


def move_label(actor: Actor, move: Move) -> Text:
    return say("card_move", verb=say(f"verb.{move.verb}"), card=actor.box.card[move.cards[0]].label)


def pick_card(
    actor: Actor, title: object, then: Callable[[str], Effect], verb: str = "", *, back: Effect = None
) -> Question:
    options, held = [], _held(actor)
    for card in likeliest_cards(actor.box, actor.state, actor.player, verb):
        place = next(_places(actor, card, held), "hand")
        lies = "" if place == "hand" else say(f"match.{place}")
        label = Joined([card.label, "?" * bool(card.unconfirmed)], "")
        detail = Joined([lies, effect_in_words(card)], " · ")
        names = f"{card.name} {card.hungarian}"
        options.append(Option(card.name, label, partial(then, card.name), detail=detail, words=names))
    options += [Option("new-card", say("update.new_card"), actor.new_card)] * bool(actor.new_card)
    return Question(title, options, "list", back=back)


def pick(actor: Actor, *, only_check: bool = False) -> Question:
    title = Joined([actor.player.label, say("key.may_i" if only_check else "key.card")], ": ")
    return pick_card(actor, title, partial(act_on, actor, only_check=only_check))


def turn_up(actor: Actor, verb: str) -> Question:
    """Which card came off the area deck, by scouting or as a reward? The list holds just those that can."""

    def found(name: str) -> Effect:
        return actor.play(verb, cards=(name,))

    title, box = say(f"ask.{verb}"), actor.box
    in_area = [box.card[name] for name in places_of(box, actor.state, actor.player).area_deck]
    cards = [
        Option(card.name, card.label, partial(found, card.name), words=f"{card.name} {card.hungarian}")
        for card in sorted(in_area, key=lambda card: fold(card.label.render(actor.lang)))
    ]
    zombies = [
        Option(str(size), say("ask.zombie_card", size=size), actor.play(verb, numbers=(size,)))
        for size in sorted(set(actor.player.zombies_in_area))
    ]
    unnamed = Option("unnamed", say("ask.unnamed"), actor.play(verb))
    other = Option("other", say("ask.other_card"), partial(pick_card, actor, title, found, verb))
    return Question(title, [unnamed, *cards, *zombies, other], "list")


def naming_its_card(actor: Actor, play: Play) -> Effect:
    """A scout or a free card that names none asks which it was."""
    move = play.move
    if move.verb in ("scout", "reward") and not (move.cards or move.numbers):
        return partial(turn_up, actor._replace(name=move.player), move.verb)
    return play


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
    if move.verb == "use" and not only_check and (offers := owed_by(actor, card)):
        return settle(offers, card.label)
    if move.verb == "use" and card.does("prepare") and not only_check:
        return tick_cards(actor, move)
    if move.verb == "prepare" and card.ammo == "any":
        most = HAND_SIZE - 1 if player.cards_in_hand is None else player.cards_in_hand
        forms = {str(n): (game_text("cost.ammo", n=n), move._replace(ammo=n)) for n in range(most + 1)}
    elif (
        move.verb == "load"
        and (magazine := actor.box.card_that("ammo"))
        and any(_places(actor, magazine, _held(actor)))
    ):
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


def tick_cards(actor: Actor, move: Move, left_out: frozenset[str] = frozenset()) -> Effect:
    """Which of the sideways cards an effect is to prepare."""
    card = actor.box.card[move.cards[0]]
    names = list(dict.fromkeys(each.name for each in can_be_prepared(actor.box, actor.player, card)))
    if not names:
        return Play(move)
    ticked = [name for name in names if name not in left_out]
    options = [
        Option(
            name,
            Joined(["☑" if name in ticked else "☐", actor.box.card[name].label]),
            partial(tick_cards, actor, move, left_out ^ {name}),
            key,
            piece=name,
        )
        for name, key in zip(names, ascii_lowercase.replace("u", ""), strict=False)
    ]
    done = Play(move._replace(cards=(card.name, *ticked))) if ticked else None
    options.append(Option("done", say("key.done"), done, "enter"))
    return Question(say("ask.prepare_which", card=card.label), options)


def name_ammo(actor: Actor, made: LastMove) -> list[Option]:
    """Named ammo is known to be out of the shuffle, which keeps the next hand's chances exact."""
    move = made.move
    if move.verb not in ("prepare", "load") or move.cards[1:]:
        return []
    weapon = actor.box.card[move.cards[0]]
    loaded = 1 if move.verb == "load" else move.ammo or (0 if weapon.ammo == "any" else weapon.ammo)
    before = places_of(actor.box, made.before, made.before.player(actor.name))
    held = (before.hand or before.deck - before.ammo) - Counter([weapon.name])

    def pick(named: tuple[str, ...]) -> Effect:
        if len(named) == loaded:
            return Strike(made.seq, move._replace(cards=(weapon.name, *named)))
        left = sorted(held - Counter(named))
        options = [Option(name, actor.box.card[name].label, partial(pick, (*named, name))) for name in left]
        return Question(say("ask.ammo", n=len(named) + 1, of=loaded), options, "list")

    return [Option("name-ammo", say("offer.name_ammo"), partial(pick, ()))] if loaded else []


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
