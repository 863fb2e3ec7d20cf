"""What the app offers outside the game itself, in a few groups. Typing finds an entry in any of them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content

from companion.core.text import LANGUAGES, Joined
from companion.seat.pages import say as pages_text
from companion.tui import say
from companion.tui.host import Host
from companion.tui.screens.dialog import TextDialog
from companion.tui.screens.phones import show_phones
from companion.tui.screens.picker import Choice, Picker
from companion.tui.translated import plain, tr
from companion.tui.widgets.canvas import OnClick, fit
from companion.tui.widgets.key_bar import Key

_REPAIR_KEYS = ("v", "e")  # the log, and matching the table: wanted in a hurry
_NAME_WIDTH = 28
_WIDEST_LINE = 70


class MenuItem(NamedTuple):
    label: object
    action: OnClick
    members: Sequence["MenuItem"] = ()


def menu_label(key: Key) -> str:
    label = tr(key.label)
    return f"{label[:1].upper()}{label[1:]} ({key.name})"


def menu_of(app: Host, keys: Sequence[Key] = ()) -> Iterator[MenuItem]:
    """`keys` are the game's. Those that have no place in the key bar can be reached here by mouse."""

    def group(label: object, members: Sequence[MenuItem]) -> MenuItem:
        return MenuItem(label, partial(_pick, app, label, members, app.action_menu), members)

    hidden = {key.key: MenuItem(menu_label(key), key.action) for key in keys if key.help and not key.in_bar}
    pages = {
        name: [MenuItem(entry.label, partial(app.show_page, entry.id)) for entry in entries]
        for name, entries in app.lobby.entries().items()
    }
    yield from pages.pop("play")
    if app.lobby.desk.here.started and app.table and not app.table.seq:
        yield MenuItem(pages_text("games.take_back"), lambda: app.follow_lobby(app.lobby.take_back()))
    yield from (hidden.pop(key) for key in _REPAIR_KEYS if key in hidden)
    if hidden:
        yield group(say("menu.moves"), list(hidden.values()))
    yield from (group(pages_text(f"menu_group.{name}"), items) for name, items in pages.items())
    if app.phones:
        yield MenuItem(say("menu.phones"), partial(show_phones, app))
    others = (lang for lang in LANGUAGES if lang != app.lang)
    settings = [
        *(MenuItem(say("menu.language").render(lang), partial(app.set_language, lang)) for lang in others),
        MenuItem(say("menu.theme"), app.switch_theme),
        MenuItem(say("menu.help"), app.action_help),
        MenuItem(say("rules.title"), app.action_ask),
    ]
    yield group(say("menu.settings"), settings)
    yield MenuItem(say("menu.quit"), app.exit)


def leaves(items: Iterable[MenuItem]) -> list[MenuItem]:
    return [leaf for item in items for leaf in item.members or [item]]


def show_menu(app: Host, keys: Sequence[Key]) -> None:
    _pick(app, say("key.menu"), list(menu_of(app, keys)), lambda: None)


def _pick(app: Host, title: object, items: Sequence[MenuItem], left: OnClick) -> None:
    def run(action: OnClick | None) -> None:
        (action or left)()

    shown, found = ([Choice(_label(each), each.action) for each in some] for some in (items, leaves(items)))
    groups = [Choice(_label(each), each.action, tr(each.label)) for each in items if each.members]
    app.push_screen(Picker(title, shown, searched=found + groups), run)


def _label(item: MenuItem) -> Content:
    if not item.members:
        return plain(item.label)
    members = tr(Joined((each.label for each in item.members), ", "))
    return plain(f"{tr(item.label)} ›".ljust(_NAME_WIDTH)) + plain(
        fit(members, _WIDEST_LINE - _NAME_WIDTH), "dim"
    )


def help_page(keys: Sequence[Key]) -> TextDialog:
    """Made from the same keys that the screen obeys."""
    rows = [plain(say("help.intro")), Content("")]
    listed = [(key.name, key.help) for key in keys if key.help]
    listed += [("F1", say("help.help")), ("^p", say("help.palette")), ("^q", say("help.quit"))]
    rows += [plain(f"{name:>6}  ", "bold $text-accent") + plain(text) for name, text in listed]
    rows += [Content(""), plain(say("help.marks")), plain(say("help.unofficial"), "dim")]
    return TextDialog(say("menu.help"), Content("\n").join(rows))
