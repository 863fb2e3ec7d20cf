"""All results, their win rates, and putting them right: a note, a false result, a player's name."""

from collections.abc import Callable
from functools import partial

from companion.core.names import fold
from companion.core.text import Joined
from companion.records import say as records_text
from companion.records.result_edits import (
    add_note,
    allowed,
    describe_result,
    has_names,
    players,
    remove_result,
    rename_player,
    saved_game,
)
from companion.records.results import game_name, notes_of, records_of
from companion.records.statistics import csv_file, finished, win_rates
from companion.seat.pages import say
from companion.seat.pages.files import export_to, records_for
from companion.seat.pages.layout import Button, Heading, Layout, PageRow, Paragraph, Permission, RatesChart
from companion.seat.pages.page import Desk, Page
from companion.store.results import Result

_NOTES_SHOWN = 5


class ResultsPage(Page):
    def load(self) -> None:
        results = sorted(
            finished(records_for(self.desk).results), key=lambda each: each.updated, reverse=True
        )
        self._rows: list[PageRow] = [
            Button(
                each.id,
                Joined([describe_result(each), *each.notes[-1:]], " · "),
                partial(show_result, self.desk, each),
            )
            for each in results
        ]

    def layout(self) -> Layout:
        return Layout(
            say("menu.results"), self._rows or [Paragraph(records_text("results.none"))], searchable=True
        )


def show_result(desk: Desk, result: Result) -> None:
    about = Joined([describe_result(result), *result.notes], "\n")
    note = partial(desk.ask, say("result.note"), lambda text: desk.tell(add_note(result, text)), about)
    for_good = Button("remove", say("result.for_good"), lambda: desk.tell(remove_result(result)))
    remove = partial(desk.confirm, say("result.remove"), about, for_good)
    choices = [
        *(
            Button("open", say("result.open"), partial(desk.go_to, path))
            for path in [saved_game(result)]
            if path
        ),
        Button("note", say("result.note"), note),
        Button("remove", say("result.remove"), remove, needs=Permission.DELETE),
    ]
    desk.pick(say("result.title"), choices, about)


class StatisticsPage(Page):
    def load(self) -> None:
        self._results = records_for(self.desk).results
        self._rows: list[PageRow] = []
        for game, by, rates in win_rates(self._results):
            title = (
                Heading(game_name(game))
                if by == "game"
                else Paragraph(records_text(f"statistics.by_{by}"), "quiet")
            )
            self._rows += [title, RatesChart(rates)]

    def layout(self) -> Layout:
        export = Button("export", say("result.csv"), self._export, "e", needs=Permission.FILES)
        return Layout(
            say("menu.statistics"), self._rows or [Paragraph(records_text("statistics.none"))], [export]
        )

    def _export(self) -> None:
        export_to(self.desk, say("result.csv"), "games.csv", csv_file(self._results, self.desk.lang))


def note_this_game(desk: Desk) -> None:
    def note(text: str) -> None:
        with desk.table() as table:
            allowed(table.note(text))

    with desk.table() as table:
        desk.ask(say("menu.note"), note, Joined(notes_of(table)[-_NOTES_SHOWN:], "\n"))


def rename_a_player(desk: Desk) -> None:
    seated = _seated(desk)
    names = {fold(name): name for name in (*seated, *players(records_for(desk)))}
    choices = [
        Button(key, name, partial(_ask_name, desk, name, key in map(fold, seated)))
        for key, name in names.items()
    ]
    desk.pick(say("menu.rename"), choices, "" if choices else records_text("rename.nobody"))


def _seated(desk: Desk) -> list[str]:
    if not desk.here.path:
        return []
    with desk.table() as table:
        facts = records_of(table.game.id).facts(table.state) if has_names(table.game.id) else {}
    return [
        name or character
        for name, character in zip(facts.get("names", ()), facts.get("characters", ()), strict=True)
    ]


def _ask_name(desk: Desk, old: str, seated: bool) -> None:
    def everywhere(new: str) -> None:
        desk.tell(rename_player(old, new))

    def here(new: str) -> None:
        with desk.table() as table:
            allowed(table.rename(old, new))

    def ask(rename: Callable[[str], None]) -> None:
        desk.ask(say("menu.rename"), rename, say("rename.new", old=old), old)

    if seated:
        scopes = {"everywhere": everywhere, "here": here}
        desk.pick(
            say("menu.rename"),
            (Button(id, say(f"rename.{id}"), partial(ask, how)) for id, how in scopes.items()),
            old,
        )
    else:
        ask(everywhere)
