"""What the app offers outside the game itself. The menu and the command palette both list this."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.core.errors import StoreError
from companion.core.text import LANGUAGES
from companion.store.files import shown
from companion.store.shelf import delete_game, saved_games
from companion.tui import say
from companion.tui.history import say as history_text
from companion.tui.screens.picker import Choice, Picker
from companion.tui.translated import plain
from companion.tui.widgets.canvas import Action

if TYPE_CHECKING:
    from companion.tui.app import CompanionApp
    from companion.tui.screens.shelf import Wish


class MenuItem(NamedTuple):
    label: object
    action: Action


def menu_items(app: "CompanionApp") -> Iterator[MenuItem]:
    """A guest gets nothing that opens, writes or deletes a file other than the game's."""
    if not app.guest:
        yield MenuItem(say("menu.new"), app.show_setup)
        yield MenuItem(say("menu.games"), partial(show_shelf, app))
        yield _opening(app, "campaign", "history.campaign", "show_campaign")
        yield _opening(app, "missions", "missions.listing", "show_missions")
        yield _opening(app, "statistics", "history.statistics", "show_statistics")
    if app.table:
        yield MenuItem(say("menu.briefing"), app.show_briefing)
        yield MenuItem(history_text("menu.summary"), app.show_summary)
    yield MenuItem(say("rules.title"), app.action_ask)
    yield MenuItem(say("menu.help"), app.action_help)
    for lang in LANGUAGES:
        if lang != app.lang:
            yield MenuItem(say("menu.language").render(lang), partial(app.set_language, lang))
    yield MenuItem(say("menu.theme"), app.switch_theme)
    if not app.guest:
        if app.table:
            yield _opening(app, "export", "history.transfer", "export_open_game")
        yield _opening(app, "import", "history.transfer", "import_a_game")
        yield MenuItem(say("menu.quit"), app.exit)


def _opening(app: "CompanionApp", key: str, module: str, function: str) -> MenuItem:
    """Imports the screen only when it is picked, so that the menu itself opens at once."""
    return MenuItem(
        history_text(f"menu.{key}"), lambda: getattr(import_module(f"companion.tui.{module}"), function)(app)
    )


def pick_action(app: "CompanionApp", title: object, items: list[MenuItem], note: object = "") -> None:
    def run(action: Action | None) -> None:
        if action:
            action()

    app.push_screen(Picker(title, [Choice(plain(item.label), item.action) for item in items], note), run)


def show_shelf(app: "CompanionApp") -> None:
    from companion.tui.screens.shelf import Shelf

    def fulfil(wish: "Wish | None") -> None:
        if wish and wish[0] == "open":
            app.open_game(wish[1])
        elif wish:  # the one thing that undo cannot take back, so the one thing that is asked twice
            items = [
                MenuItem(say("shelf.keep"), partial(show_shelf, app)),
                MenuItem(say("shelf.delete"), partial(_delete, app, wish[1])),
            ]
            pick_action(app, say("key.delete"), items, shown(wish[1]))

    app.push_screen(Shelf(saved_games(app.settings())), fulfil)


def _delete(app: "CompanionApp", path: Path) -> None:
    from companion.library.results import gather

    if trouble := gather(path).trouble:  # its result outlasts it
        app.warn(trouble.message)
    if app.table and app.table.path.absolute() == path.absolute():
        app.close_game()
    try:
        delete_game(path)
    except StoreError as error:
        app.warn(error.message)
    show_shelf(app)


def offer_rescue(app: "CompanionApp", path: Path, trouble: StoreError) -> None:
    def make_copy() -> None:
        from companion.store.rescue import rescue

        try:
            rescued = rescue(path)
        except StoreError as error:
            return app.warn(error.message)
        app.warn(rescued.message)
        return None if path.suffix == ".toml" else app.open_game(rescued.copy)

    items = [MenuItem(say("rescue.copy"), make_copy), MenuItem(say("rescue.leave"), lambda: None)]
    pick_action(app, say("rescue.title"), items, trouble.message)
