"""What the app offers outside the game itself. The menu and the command palette both list this."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from companion.core.errors import StoreError
from companion.core.text import LANGUAGES
from companion.records.results import gather
from companion.records.virus import say as box_text
from companion.store.files import shown
from companion.store.rescue import rescue
from companion.store.shelf import delete_game, saved_games
from companion.tui import say
from companion.tui.history import say as history_text
from companion.tui.history.campaign import show_campaign
from companion.tui.history.results import note_open_game, rename_a_player, show_results
from companion.tui.history.statistics import show_statistics
from companion.tui.history.transfer import export_open_game, import_a_game, make_backup, restore_backup
from companion.tui.host import Host
from companion.tui.missions.box_check import check_box
from companion.tui.missions.listing import show_missions
from companion.tui.screens.phones import show_phones
from companion.tui.screens.picker import MenuItem, pick_action
from companion.tui.screens.shelf import Shelf, Wish


def menu_items(app: Host) -> Iterator[MenuItem]:
    """A guest gets nothing that opens, writes or deletes a file other than the game's."""
    if not app.guest:
        yield MenuItem(say("menu.new"), app.show_setup)
        yield MenuItem(say("menu.games"), partial(show_shelf, app))
        yield MenuItem(history_text("menu.campaign"), partial(show_campaign, app))
        yield MenuItem(history_text("menu.missions"), partial(show_missions, app))
        yield MenuItem(history_text("menu.statistics"), partial(show_statistics, app))
        yield MenuItem(history_text("menu.results"), partial(show_results, app))
        if app.phones:
            yield MenuItem(say("menu.phones"), partial(show_phones, app))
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
            yield MenuItem(history_text("menu.export"), partial(export_open_game, app))
        yield MenuItem(history_text("menu.import"), partial(import_a_game, app))
        if app.table:
            yield MenuItem(history_text("menu.note"), partial(note_open_game, app))
        yield MenuItem(history_text("menu.rename"), partial(rename_a_player, app))
        yield MenuItem(box_text("title"), partial(check_box, app))
        yield MenuItem(history_text("menu.backup"), partial(make_backup, app))
        yield MenuItem(history_text("menu.restore"), partial(restore_backup, app))
        yield MenuItem(say("menu.quit"), app.exit)


def show_shelf(app: Host) -> None:
    def fulfil(wish: Wish | None) -> None:
        if wish and wish[0] == "open":
            app.open_game(wish[1])
        elif wish:  # the one thing that undo cannot take back, so the one thing that is asked twice
            items = [
                MenuItem(say("shelf.keep"), partial(show_shelf, app)),
                MenuItem(say("shelf.delete"), partial(_delete, app, wish[1])),
            ]
            pick_action(app, say("key.delete"), items, shown(wish[1]))

    app.push_screen(Shelf(saved_games(app.settings())), fulfil)


def _delete(app: Host, path: Path) -> None:
    if trouble := gather(path).trouble:  # its result outlasts it
        app.warn(trouble.message)
    if app.table and app.table.path.absolute() == path.absolute():
        app.close_game()
    try:
        delete_game(path)
    except StoreError as error:
        app.warn(error.message)
    show_shelf(app)


def offer_rescue(app: Host, path: Path, trouble: StoreError) -> None:
    def make_copy() -> None:
        try:
            rescued = rescue(path)
        except StoreError as error:
            return app.warn(error.message)
        app.warn(rescued.message)
        return None if path.suffix == ".toml" else app.open_game(rescued.copy)

    items = [MenuItem(say("rescue.copy"), make_copy), MenuItem(say("rescue.leave"), lambda: None)]
    pick_action(app, say("rescue.title"), items, trouble.message)
