"""What the app gives back for the cards entered: where each one is, its chances, and the table to lay out."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from companion.core.names import fold
from companion.core.text import Joined
from companion.seat.options import Effect, Option, Question, SheetRow
from companion.seat.virus import say
from companion.seat.virus.actor import Actor
from companion.seat.virus.basis import whole_table
from companion.virus import say as game_text
from companion.virus.danger import percent


def my_cards(actor: Actor, card_moves: Callable[[], Sequence[Option]], laying_out: Effect) -> Question:
    """`card_moves` lets a player who has entered no card yet begin with one key."""
    from companion.virus.card_chances import card_sheet  # not needed for the first frame

    again = partial(my_cards, actor, card_moves, laying_out)
    sheet = card_sheet(actor.box, actor.state, actor.player)
    rows = [SheetRow(label, text) for _, label, text in sheet.lists]
    if moves := card_moves():
        rows.append(SheetRow(say("cards.enter"), options=[move._replace(lit=False) for move in moves]))
    pages = [
        Option("next-hand", say("cards.next_hand"), partial(_next_hand, actor, again), "h"),
        Option("scouting", say("cards.scouting"), partial(_scouting, actor, again), "s"),
        Option("layout", say("key.layout"), laying_out, "l"),
        Option("close", "", None, "p", group="unlisted", likely=False),
    ]
    title = say("cards.title", who=actor.player.label)
    return Question(
        title,
        pages,
        "sheet",
        say("cards.exact_if") if not actor.player.enters_every_card else "",
        rows,
        again=again,
    )


def _next_hand(actor: Actor, back: Effect) -> Question:
    from companion.virus.card_chances import card_sheet

    sheet = card_sheet(actor.box, actor.state, actor.player)
    rows = [
        SheetRow(actor.box.card[name].label, percent(chance), share=float(chance))
        for name, chance in sorted(sheet.next_hand.items(), key=lambda pair: -pair[1])
    ]
    title, again = say("cards.next_hand_title", who=actor.player.label), partial(_next_hand, actor, back)
    return Question(title, (), "sheet", Joined(sheet.notes), rows, back=back, again=again)


def _scouting(actor: Actor, back: Effect) -> Question:
    """Cards with equal chances share a row, so that the whole area deck fits on one screen."""
    from companion.virus.card_chances import card_sheet

    sheet = card_sheet(actor.box, actor.state, actor.player)
    cards = [(actor.box.card[name].label, chances) for name, chances in sheet.scouting.items()]
    types = [(game_text(f"type.{kind}"), chances) for kind, chances in sheet.scouting_types.items()]
    cards.sort(key=lambda pair: fold(pair[0].render(actor.lang)))
    rows = [*_by_chance(types), *_by_chance(cards)]
    title, again = say("cards.scouting_title", who=actor.player.label), partial(_scouting, actor, back)
    return Question(title, (), "sheet", say("cards.scouting_note"), rows, back=back, again=again)


def _by_chance(named: Iterable[tuple[object, tuple[Fraction, ...]]]) -> list[SheetRow]:
    alike: dict[tuple[Fraction, ...], list[object]] = {}
    for label, chances in named:
        alike.setdefault(chances, []).append(label)
    return [
        SheetRow(Joined(map(percent, chances), " · "), Joined(alike[chances], ", "))
        for chances in sorted(alike, reverse=True)
    ]


def layout(actors: Sequence[Actor], index: int = 0, *, packing: bool = False) -> Question:
    """One player's part of the table as it stands, or how to put it away so that it can be rebuilt."""
    from companion.virus.layout import layout_rows, packing_steps

    actor = actors[index]
    box, state, player = actor.box, actor.state, actor.player
    if packing:
        rows = [SheetRow(f"{n}.", step) for n, step in enumerate(packing_steps(box, state, player), 1)]
    else:
        rows = [
            SheetRow(row.label, "" if row.zombies else row.text, row.zombies)
            for row in layout_rows(box, state, player)
        ]
    page = partial(layout, actors, packing=packing)
    others = [
        Option(other.name, other.player.label, partial(page, n), str(n + 1))
        for n, other in enumerate(actors)
        if n != index
    ]
    turn = say("layout.lay_out" if packing else "layout.pack")
    options = [
        *others,
        Option("turn", turn, partial(layout, actors, index, packing=not packing), "l" if packing else "p"),
    ]
    title = say("layout.pack_title" if packing else "layout.title", who=player.label, n=state.round)
    return Question(title, options, "sheet", lines=rows, again=partial(page, index), basis=whole_table)
