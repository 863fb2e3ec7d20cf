"""Check my box: one question at a time, and at the end the file for a friend."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import OptionList, Static

from companion.core.text import Joined
from companion.records.missions import find_mission, users_box
from companion.records.virus import say as box_text
from companion.records.virus.box_check import Doubt, doubts, question, settle
from companion.records.virus.box_file import box_as_toml, import_box
from companion.store.files import create_file
from companion.tui import say as app_text
from companion.tui.host import Host, host_of
from companion.tui.missions import say
from companion.tui.missions.editor import MissionEditor
from companion.tui.screens.dialog import Dialog
from companion.tui.screens.files import ask_for_file, ask_for_text, attempt, export_to
from companion.tui.screens.picker import MenuItem, pick_action
from companion.tui.translated import plain
from companion.tui.widgets.key_bar import Key


def check_box(app: Host) -> None:
    before = users_box()

    def closed(_: None) -> None:
        if app.table and users_box() != before:  # the open game goes by the cards as they are now
            app.reload()

    app.push_screen(_BoxCheck(doubts()), closed)


class _BoxCheck(Dialog[None]):
    DEFAULT_CSS = """
    _BoxCheck #subject { text-style: bold; color: $text-accent; margin-top: 1; }
    _BoxCheck #question { text-style: bold; margin-bottom: 1; }
    _BoxCheck .frame { max-height: 24; }
    _BoxCheck #kept { color: $text-success; }
    _BoxCheck #remark { color: $foreground 75%; }
    """
    # All with priority, so that keys typed ahead keep their order.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", show=False, priority=True),
        Binding("left,backspace,u", "step(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("enter", "pick", show=False, priority=True),
        Binding("i", "import", show=False, priority=True),
        *(Binding(str(number), f"number({number})", show=False, priority=True) for number in range(10)),
    ]
    AUTO_FOCUS = "OptionList"

    def __init__(self, found: Sequence[Doubt]) -> None:
        super().__init__(box_text("title"))
        self._doubts = found
        self._index = 0
        self._items: list[MenuItem] = []
        self._typed: list[str] = []

    def body(self) -> Iterable[Widget]:
        yield from (Static(id=part) for part in ("subject", "remark", "question"))
        yield OptionList(compact=True)
        yield Static(id="kept")

    def keys(self) -> Sequence[Key]:
        return [
            *[Key("enter", app_text("key.pick"), self.action_pick)] * (self._index == 0),
            *[Key("←", say("box.previous"), partial(self.action_step, -1))] * (self._index > 0),
            *[Key("→", say("box.skip"), partial(self.action_step, 1))] * (self._index < len(self._doubts)),
            Key("i", say("box.key_import"), self.action_import),
            Key("escape", say("box.stop"), self.action_close),
        ]

    def on_mount(self) -> None:
        self.action_step(0)

    def action_step(self, step: int) -> None:
        self.query_one("#kept", Static).update("")
        self._index = max(0, min(self._index + step, len(self._doubts)))
        if self._index < len(self._doubts):
            attempt(host_of(self), partial(self._ask, self._doubts[self._index]))
        else:
            self._conclude()

    def _show(self, progress: object, items: list[MenuItem], **parts: object) -> None:
        self.retitle(Joined([box_text("title"), progress], " · "))
        for part, text in parts.items():
            self.query_one(f"#{part}", Static).update(plain(text))
            self.query_one(f"#{part}").display = bool(text)
        self._items = items
        self.query_one(OptionList).set_options(plain(item.label) for item in items).highlighted = 0

    def _ask(self, doubt: Doubt) -> None:
        app, asked = host_of(self), question(doubt)

        def answer(typed: str) -> None:
            settle(doubt, typed)
            self.action_step(1)
            # In sight, so that an Enter too many is noticed.
            kept = say(
                "box.kept_for_later" if doubt.kind == "mission" else "box.kept",
                subject=asked.subject,
                value=question(doubt).assumed,
            )
            self.query_one("#kept", Static).update(plain(kept))

        def edit() -> None:
            app.push_screen(
                MissionEditor(find_mission(doubt.subject)), lambda saved: answer("") if saved else None
            )

        items = [
            MenuItem(each.label, partial(attempt, app, partial(answer, each.typed))) for each in asked.answers
        ]
        self._typed = [each.typed for each in asked.answers]
        if asked.hint:
            begun = plain(asked.assumed).plain if doubt.kind == "deck" else ""
            items.append(
                MenuItem(
                    say("box.other"), partial(ask_for_text, app, asked.subject, answer, asked.hint, begun)
                )
            )
        elif doubt.kind == "mission":
            items.append(MenuItem(say("box.edit"), partial(attempt, app, edit)))
        progress = box_text("progress", n=self._index + 1, of=len(self._doubts))
        self._show(progress, items, subject=asked.subject, remark=asked.remark or "", question=asked.text)

    def _conclude(self) -> None:
        left = len(doubts())
        items = [
            MenuItem(say("box.close"), self.action_close),
            MenuItem(say("box.share"), partial(attempt, host_of(self), self._share)),
            MenuItem(say("box.import"), self.action_import),
        ]
        self._typed = []
        self._show(
            "",
            items,
            subject="",
            remark="",
            question=box_text("left", n=left) if left else box_text("all_settled"),
        )

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.highlighted = ((options.highlighted or 0) + step) % len(self._items)

    def action_pick(self) -> None:
        self._items[self.query_one(OptionList).highlighted or 0].action()

    def action_number(self, number: int) -> None:
        """Only goes to the answer, since Enter after a number is a habit."""
        if str(number) in self._typed:
            self.query_one(OptionList).highlighted = self._typed.index(str(number))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.query_one(OptionList).options:  # not one of the question before
            self._items[event.option_index].action()

    def _share(self) -> None:
        content = box_as_toml()
        export_to(host_of(self), say("box.share"), "my-box.toml", lambda path: create_file(path, content))

    def action_import(self) -> None:
        app = host_of(self)

        def take(path: Path, *, replace: bool = False) -> None:
            done = import_box(path, replace=replace)
            self._doubts, self._index = doubts(), 0
            self.action_step(0)
            if done.kept:
                items = [
                    MenuItem(say("keep_mine"), lambda: None),
                    MenuItem(
                        say("box.take_theirs"), partial(attempt, app, partial(take, path, replace=True))
                    ),
                ]
                pick_action(app, say("box.import"), items, done.message)
            else:
                app.inform(done.message, seconds=8)

        if self.app.screen is self:
            ask_for_file(app, say("box.import"), take)
