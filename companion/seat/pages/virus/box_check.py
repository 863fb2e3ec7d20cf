"""Check my box: one question at a time, and at the end the file for a friend."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.core.errors import CompanionError
from companion.core.text import Joined
from companion.records.virus import say as box_text
from companion.records.virus.box_check import Doubt, doubts, question, settle
from companion.records.virus.box_file import box_as_toml, import_box
from companion.records.virus.missions import find_mission
from companion.seat.pages import say
from companion.seat.pages.files import ask_for_file, export_to
from companion.seat.pages.layout import Button, Heading, Layout, PageRow, Paragraph, Permission
from companion.seat.pages.page import Desk, Page
from companion.seat.pages.virus.editor import MissionEditor


class BoxCheck(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._doubts, self._index = doubts(), 0

    def _step(self, step: int) -> None:
        self._index = max(0, min(self._index + step, len(self._doubts)))

    def layout(self) -> Layout:
        asking = self._index < len(self._doubts)
        buttons = [
            *[Button("previous", say("box.previous"), partial(self._step, -1), "left backspace u")]
            * (self._index > 0),
            *[Button("skip", say("box.skip"), partial(self._step, 1), "right")] * asking,
            Button("import", say("box.friends_file"), self._ask_for_file, "i", needs=Permission.FILES),
        ]
        try:
            rows = self._question(self._doubts[self._index]) if asking else self._conclusion()
        except CompanionError as error:
            rows = [Paragraph(error.message, "bad")]
        progress = box_text("progress", n=self._index + 1, of=len(self._doubts)) if asking else ""
        return Layout(
            Joined([say("menu.box"), progress], " · "), rows, buttons, [Paragraph(say("box.stop"), "quiet")]
        )

    def _question(self, doubt: Doubt) -> list[PageRow]:
        """An id names its question, so that a tap too many answers no other."""
        desk, asked, answer = self.desk, question(doubt), partial(self._answer, doubt)
        rows: list[PageRow] = [
            Heading(asked.subject),
            Paragraph(asked.remark or "", "quiet"),
            Paragraph(asked.text, "strong"),
        ]
        for number, each in enumerate(asked.answers):
            key = each.typed if len(each.typed) == 1 else ""
            rows.append(Button(f"{self._index}-{number}", each.label, partial(answer, each.typed), key))
        if asked.hint:
            begun = asked.assumed.render(desk.lang) if doubt.kind == "deck" else ""
            other = partial(desk.ask, asked.subject, answer, asked.hint, begun)
            rows.append(Button(f"{self._index}-other", say("box.other"), other))
        elif doubt.kind == "mission":
            rows.append(Button(f"{self._index}-edit", say("box.edit"), partial(self._edit, doubt)))
        return rows

    def _edit(self, doubt: Doubt) -> None:
        self.desk.open(
            MissionEditor(self.desk, find_mission(doubt.subject), saved=lambda _: self._answer(doubt, ""))
        )

    def _answer(self, doubt: Doubt, typed: str) -> None:
        """What was kept stays in sight, so that an Enter too many is noticed."""
        settle(doubt, typed)
        self._step(1)
        settled = question(doubt)
        kept = "box.kept_for_later" if doubt.kind == "mission" else "box.kept"
        self.desk.tell(say(kept, subject=settled.subject, value=settled.assumed))

    def _conclusion(self) -> list[PageRow]:
        left = len(doubts())
        return [
            Paragraph(box_text("left", n=left) if left else box_text("all_settled"), "strong"),
            Button("done", say("box.close"), self.leave),
            Button("share", say("box.share"), self._share, needs=Permission.FILES),
            Button("take", say("box.import"), self._ask_for_file, needs=Permission.FILES),
        ]

    def _share(self) -> None:
        share_box(self.desk)

    def _ask_for_file(self) -> None:
        take_box(self.desk, self._start_over)

    def _start_over(self) -> None:
        self._doubts, self._index = doubts(), 0


def share_box(desk: Desk) -> None:
    export_to(desk, say("box.share"), "my-box.toml", box_as_toml())


def take_box(desk: Desk, then: Callable[[], object] = lambda: None) -> None:
    """Asks for a friend's file, and says what it will change before it does."""

    def take(path: Path, *, replace: bool) -> None:
        desk.tell(import_box(path, replace=replace).told(box_text("imported")))
        then()

    def offer(path: Path) -> None:
        found = import_box(path, dry_run=True)
        choices = [
            *[Button("import", say("box.take"), partial(take, path, replace=False))] * bool(found.changes),
            Button("keep", say("box.leave"), lambda: None),
            *[Button("replace", say("box.take_theirs"), partial(take, path, replace=True))]
            * bool(found.kept),
        ]
        desk.pick(say("box.import"), choices, found.told(box_text("will_import")))

    ask_for_file(desk, say("box.import"), offer)
