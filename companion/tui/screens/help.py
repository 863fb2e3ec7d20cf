"""The help page, made from the same keys that the screen obeys."""

from collections.abc import Sequence

from textual.content import Content

from companion.tui import say
from companion.tui.screens.dialog import TextDialog
from companion.tui.translated import plain
from companion.tui.widgets.key_bar import Key


def help_page(keys: Sequence[Key]) -> TextDialog:
    rows = [plain(say("help.intro")), Content("")]
    listed = [(key.name, key.help) for key in keys if key.help]
    listed += [("F1", say("help.help")), ("^p", say("help.palette")), ("^q", say("help.quit"))]
    rows += [plain(f"{name:>6}  ", "bold $text-accent") + plain(text) for name, text in listed]
    rows += [Content(""), plain(say("help.marks")), plain(say("help.unofficial"), "dim")]
    return TextDialog(say("menu.help"), Content("\n").join(rows))
