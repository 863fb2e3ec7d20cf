"""The last reply as a seat shows it, with the actions that belong to it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.verdict import Kind
from companion.seat import say
from companion.seat.controls import GameControls
from companion.seat.feed import Feed, notice_of
from companion.seat.instructions import instructions
from companion.seat.offers import all_offers, checks, one_key_for
from companion.seat.options import Option
from companion.seat.presenter import Presenter
from companion.seat.view import Action, Notice


def notice_and_keys(feed: Feed, controls: GameControls, show: Presenter) -> tuple[Notice, list[Action]]:
    """The keys are one for all its offers, and one for all its checks."""
    table, offers, doubts = controls.table, all_offers(feed, controls), checks(feed, controls)

    def one_key(name: str, key: str, options: Sequence[Option]) -> Action:
        first, label, hint = one_key_for(options, show.lang), say(f"key.{name}"), say(f"help.{name}")
        lit = any(option.lit for option in options)
        return show(
            Option(name, label, first.effect, key, hint, "unlisted", False, basis=first.basis, lit=lit)
        )

    take, not_so = one_key("offer", "space", offers), one_key("not_so", "=", list(doubts.values()))
    each_not_so = {
        place: show(each._replace(label=not_so.label, key=not_so.key)) for place, each in doubts.items()
    }
    steps = instructions(feed.reply.steps, show.lang, table.game.speakers(table.state), each_not_so, not_so)
    notice = replace(
        notice_of(feed.reply, table.game, show.lang),
        steps=steps,
        offers=tuple(map(show, offers)),
        only_checked=feed.only_checked,
    )
    if steps and not (notice.text or steps[0].expect):  # it is all instruction
        notice = replace(notice, text=steps[0].text, steps=steps[1:])
    if (
        feed.reply.kind is Kind.ERROR and feed.reply.must_choose and feed.reply.headline
    ):  # no more than a question
        notice = replace(notice, kind="info", text=show.text(feed.reply.headline))
    elif feed.recorded and table.state.outcome:
        notice = replace(notice, kind=table.state.outcome)
    elif feed.reply.kind is Kind.LEGAL and not (feed.recorded or feed.only_checked):
        notice = replace(notice, kind="info")
    return notice, [take, not_so]
