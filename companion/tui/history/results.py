"""The results of all games, and putting the records right: a note, a false result, a player's name."""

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
from companion.records.statistics import finished
from companion.store.campaign import Chronicle
from companion.store.results import Result
from companion.table import Table
from companion.tui import say as app_text
from companion.tui.history import say
from companion.tui.history.keeping import with_chronicle, with_results
from companion.tui.host import Host
from companion.tui.screens.files import ask_for_text, attempt
from companion.tui.screens.picker import MenuItem, pick_action


def show_results(app: Host) -> None:
    def show(results: list[Result]) -> None:
        items = [
            MenuItem(
                Joined([describe_result(result), *result.notes[-1:]], " · "),
                partial(show_result, app, result, partial(show_results, app)),
            )
            for result in sorted(finished(results), key=lambda result: result.updated, reverse=True)
        ]
        pick_action(app, say("menu.results"), items, "" if items else records_text("results.none"))

    with_results(app, show)


def show_result(app: Host, result: Result, then: Callable[[], object]) -> None:
    """`then` is called after a change."""

    def note(text: str) -> None:
        app.inform(add_note(result, text))
        then()

    def remove() -> None:
        app.inform(remove_result(result))
        then()

    about = Joined([describe_result(result), *result.notes], "\n")
    # Undo cannot take this back, so it is asked twice.
    sure = [
        MenuItem(app_text("shelf.keep"), then),
        MenuItem(say("result.for_good"), partial(attempt, app, remove)),
    ]
    items = [
        *(
            [MenuItem(say("result.open"), partial(app.open_game, path))]
            if (path := saved_game(result))
            else []
        ),
        MenuItem(say("result.note"), partial(ask_for_text, app, say("result.note"), note, about)),
        MenuItem(say("result.remove"), partial(pick_action, app, say("result.remove"), sure, about)),
    ]
    pick_action(app, say("result.title"), items, about)


def note_open_game(app: Host) -> None:
    if not (table := app.table):
        return

    def note(text: str) -> None:
        with Table(table.path, seat=app.seat) as other:  # the screen shows what another table adds
            allowed(other.note(text))

    attempt(app, lambda: ask_for_text(app, say("menu.note"), note, Joined(table.notes()[-5:], "\n")))


def rename_a_player(app: Host) -> None:
    def show(chronicle: Chronicle) -> None:
        seated = _seated(app)
        names = [*seated, *(name for name in players(chronicle) if fold(name) not in map(fold, seated))]
        items = [MenuItem(name, partial(_ask_name, app, name)) for name in names]
        pick_action(app, say("menu.rename"), items, "" if items else records_text("rename.nobody"))

    with_chronicle(app, show)


def _seated(app: Host) -> list[str]:
    table = app.table
    return (
        list(map(str, table.game.speakers(table.state).values()))
        if table and has_names(table.game.id)
        else []
    )


def _ask_name(app: Host, old: str) -> None:
    def everywhere(new: str) -> None:
        done = rename_player(old, new)
        app.reload()
        app.inform(done)

    def here(new: str) -> None:
        if app.table:
            with Table(app.table.path, seat=app.seat) as other:
                allowed(other.rename(old, new))

    def ask(rename: Callable[[str], None]) -> None:
        ask_for_text(app, say("menu.rename"), rename, say("rename.new", old=old), old)

    if old in _seated(app):
        scopes = [
            MenuItem(say("rename.everywhere"), partial(ask, everywhere)),
            MenuItem(say("rename.here"), partial(ask, here)),
        ]
        pick_action(app, say("menu.rename"), scopes, old)
    else:
        ask(everywhere)
