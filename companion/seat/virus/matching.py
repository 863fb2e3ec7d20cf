"""Match the table: a player's pieces as they should lie, each of which can be set to what does lie there."""

from collections.abc import Iterator
from functools import partial

from companion.core.text import Joined
from companion.seat.options import Anyway, Effect, Option, Question, SheetRow
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.cards import pick_card
from companion.seat.virus.correcting import correct_deck
from companion.seat.virus.counts import draw_pile_size, number_name, number_pad, set_number, top_cards
from companion.seat.virus.markers import size_option, size_pad
from companion.virus import say as game_text
from companion.virus.card_places import zombie_pile_is_guess
from companion.virus.state import HAND_SIZE


def match(actor: Actor) -> Question:
    again = Anyway(partial(match, actor))  # else the next key would make a move
    options = (
        []
        if actor.table.guest
        else [Option("deck", say("key.correct_deck"), partial(correct_deck, actor, again), "c")]
    )
    title = say("match.title", who=actor.player.label)
    return Question(title, options, "sheet", lines=list(_lines(actor, again)), again=again)


def _lines(actor: Actor, again: Effect) -> Iterator[SheetRow]:
    player, pile = actor.player, actor.player.zombie_pile

    def setting(what: str, key: str, label: object = say("match.set")) -> Option:
        return Option(what, label, partial(set_number, actor, what, then=again, back=again), key)

    def retyping(what: str, key: str, title: object, most: int) -> Option:
        pad = partial(
            size_pad,
            actor,
            title,
            lambda sizes: actor.play("set", again, words=(what,), numbers=sizes),
            most,
            back=again,
        )
        return Option(what, say("match.retype"), pad, key)

    wave = partial(number_pad, number_name("wave"), partial(_set_wave, actor, again), back=again)
    missed = Option("missed", say("match.missed_one"), actor.play("missed", again, numbers=(1,)), "m")
    yield SheetRow(
        number_name("wave"), player.wave, options=[Option("wave", say("match.set"), wave, "w"), missed]
    )
    yield SheetRow(number_name("saved"), player.saved, options=[setting("saved", "s")])
    wounds = (
        Joined((game_text(f"slot.{slot}") for slot in player.wounds), ", ")
        if player.wounds
        else say("board.none")
    )
    yield SheetRow(
        say("match.wounds"), wounds, options=[_toggle_wound(actor, slot, again) for slot in ("leg", "arm")]
    )

    def pile_as(cards: list[int]) -> Effect:
        return actor.play("set", again, words=("zombie-pile",), numbers=tuple(sorted(cards)))

    def without(size: int) -> Effect:
        return pile_as([*pile[: pile.index(size)], *pile[pile.index(size) + 1 :]])

    fewer = Question(
        say("match.which_gone"),
        [size_option(n, without(n)) for n in actor.player.zombie_sizes if n in pile],
        back=again,
    )
    more = [
        Option(f"more-{n}", say("match.one_more", size=n), pile_as([*pile, n]), str(n), face=n)
        for n in actor.player.zombie_sizes
        if pile.count(n) < actor.player.zombie_cards.count(n)
    ]
    label = say("board.zombie_pile")
    changes = [*more, *[Option("fewer", say("match.one_fewer"), fewer, "f")] * bool(pile)]
    retype = retyping("zombie-pile", "z", label, len(actor.player.zombie_cards))
    if zombie_pile_is_guess(actor.state, player):
        top = Option("top-cards", say("count.top_cards"), partial(top_cards, actor, again), "o")
        yield SheetRow(label, say("board.not_tracked"), options=[top, retype])
    else:
        yield SheetRow(label, "" if pile else say("board.none"), pile, options=[*changes, retype])
    attackers, label = [card.size for card in player.attacking], say("board.attack")
    yield SheetRow(
        label,
        "" if attackers else say("board.none"),
        attackers,
        options=[retyping("attacking", "t", label, HAND_SIZE + 3)],
    )
    discards = [
        setting("discard-pile", "p", say("match.discard_pile")),
        setting("discard-zombies", "x", say("match.discard_zombies")),
    ]
    yield SheetRow(
        number_name("draw-pile"),
        draw_pile_size(actor),
        options=[setting("draw-pile", "d", say("match.count")), *discards],
    )
    lying = Joined(
        (
            say(
                "match.lies",
                card=actor.box.card[each.card].label,
                how=say(f"match.{'prepared' if each.prepared else 'sideways'}"),
            )
            for each in player.play_area
        ),
        ", ",
    )
    place = partial(pick_card, actor, say("match.play_area"), partial(_place, actor, again), back=again)
    yield SheetRow(
        say("match.play_area"),
        lying if player.play_area else say("board.none"),
        options=[Option("card", say("match.card"), place, "y")],
    )
    if any(goal.kind == "kills" for goal in actor.state.mission.goals):
        yield SheetRow(number_name("kills"), player.kills, options=[setting("kills", "k")])
    yield SheetRow(number_name("round"), actor.state.round, options=[setting("round", "r")])


def _toggle_wound(actor: Actor, slot: str, then: Effect) -> Option:
    wounds = [each for each in ("leg", "arm") if (each in actor.player.wounds) != (each == slot)]
    label = say(
        "match.wound_off" if slot in actor.player.wounds else "match.wound_on", slot=game_text(f"slot.{slot}")
    )
    return Option(slot, label, actor.play("set", then, words=("wounds", *wounds)), slot[0])


def _set_wave(actor: Actor, then: Effect, wave: int) -> Effect:
    """A wave that is higher on the table most likely means reshuffles that nobody entered."""
    marker_only, missed = actor.play("set", then, words=("wave",), numbers=(wave,)), wave - actor.player.wave
    if missed < 1:
        return marker_only
    options = [
        Option(
            "missed", say("match.missed", n=missed), actor.play("missed", then, numbers=(missed,)), "enter"
        ),
        Option("marker", say("match.marker_only"), marker_only, "m"),
    ]
    return Question(say("match.why_higher", n=wave), options, back=then)


def _place(actor: Actor, then: Effect, name: str) -> Question:
    card = actor.box.card[name]
    options = [
        Option(how, say(f"match.{how}"), actor.play("set", then, cards=(name,), words=(how,)), key)
        for how, key in (("prepared", "p"), ("sideways", "s"), ("gone", "g"))
    ]
    if "ammo" in card.pay:
        pad = number_pad(
            say("match.ammo"), lambda ammo: actor.play("set", then, cards=(name,), ammo=ammo), back=then
        )
        options.append(Option("ammo", say("match.ammo"), pad, "a"))
    return Question(card.label, options, back=then)
