"""A page, the stack of those that are open, and the few simple pages that others are made of."""

import contextlib
import itertools
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from companion.core.errors import CompanionError, InputError
from companion.core.text import Text
from companion.seat.pages import say
from companion.seat.pages.layout import Button, Layout, Paragraph, Permission, TextBox, Tone
from companion.table import Table

T = TypeVar("T")
_SERIALS = itertools.count(time.time_ns() // 1000)  # none comes again after a restart
_LONGEST_ANSWER = 4096  # a path
_JOBS_KEPT = 64


class Arrival(NamedTuple):
    """The table is to move to this game; with None, to no game."""

    path: Path | None
    started: bool = False
    """It has just been made, which can be taken back."""
    left: Path | None = None
    taken_back: bool = False


class WrongFieldError(InputError):
    def __init__(self, field_id: str, message: Text) -> None:
        super().__init__(message)
        self.field_id = field_id


class SlowJob(Generic[T]):
    def __init__(self, answers: Iterator[T]) -> None:
        self._answers = answers
        self.answer: T | None = None
        self.idle = True
        """False while a step is under way, and after the last."""

    def step(self) -> None:
        with contextlib.suppress(StopIteration):
            self.answer = next(self._answers)
            self.idle = True


class Page:
    """It keeps what was entered. Its buttons and fields may raise CompanionError, which is shown on it."""

    follows_table = False
    """Whether a game that another screen starts may take its place."""
    holds_work = False
    """Whether it stays open when the table moves on all the same, as a phone's does."""

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.serial = next(_SERIALS)

    def load(self) -> None:
        """Reads what is stored. Called whenever the page comes to the top."""

    def layout(self) -> Layout:
        """Called after every key and tap: what is slow belongs in `load`, or in `Desk.slow`."""
        raise NotImplementedError

    def leave(self) -> None:
        self.desk.close(self)


class Desk:
    """What pages may ask of the screen that they are on."""

    def __init__(self, permissions: Permission, lang: str) -> None:
        self.permissions = permissions
        self.lang = lang
        self.here = Arrival(None)
        self.pages: list[Page] = []
        self.forms: dict[str, Page] = {}
        """Each game's set-up, with what was entered into it, until a game is started."""
        self.reported: set[Path] = set()
        self.undo: Callable[[], object] | None = None
        """Set by a screen whose own undo is out of reach under a page."""
        self.hand_over: Callable[[Path], object] | None = None
        """Set by a screen whose user cannot name a path. It takes away a file that was written for them."""
        self.reply: Paragraph | None = None
        self.leaving_for: Arrival | None = None
        self.wanted: list[SlowJob[Any]] = []
        self._jobs: dict[Hashable, SlowJob[Any]] = {}

    def may(self, permission: Permission) -> bool:
        return permission in self.permissions

    def table(self) -> Table:
        """The game at the table, opened anew so that any thread can use it. Raises CompanionError."""
        if self.here.path is None:
            raise InputError(say("no_game"))
        return Table(self.here.path)

    def open(self, page: Page) -> None:
        """One that is open already is gone back to."""
        below = self.pages[: self.pages.index(page)] if page in self.pages else self.pages
        self.pages = [*below, page]

    def close(self, page: Page) -> None:
        self.pages = [each for each in self.pages if each is not page]

    def tell(self, message: object, tone: Tone = "good") -> None:
        self.reply = Paragraph(message, tone)

    def go_to(self, path: Path | None, *, started: bool = False) -> None:
        self.leaving_for = Arrival(path, started, self.here.path)

    def slow(self, key: Hashable, work: Callable[[], Iterator[T]]) -> T | None:
        """For a layout: the work's latest answer, if any. A thread gets the next, while it is wanted.

        The key stands for all that the answers depend on. The work must not raise.
        """
        job = self._jobs.pop(key, None) or SlowJob(work())
        self._jobs = dict([*self._jobs.items(), (key, job)][-_JOBS_KEPT:])
        self.wanted.append(job)
        return job.answer

    def read(self, title: object, text: object) -> None:
        self.open(_TextPage(self, title, text))

    def pick(self, title: object, choices: Iterable[Button], note: object = "") -> None:
        self.open(_ChoicePage(self, title, list(choices), note))

    def confirm(self, title: object, what: object, deed: Button) -> None:
        """Only for what no undo can take back."""
        self.pick(title, [Button("keep", say("keep"), lambda: None), deed], what)

    def ask_about_unsaved(
        self, title: object, save: Callable[[], object], discard: Callable[[], object]
    ) -> None:
        choices = [
            Button("stay", say("editor.stay"), lambda: None),
            Button("save", say("editor.save_it"), save),
            Button("discard", say("editor.discard"), discard),
        ]
        self.pick(title, choices)

    def ask(self, title: object, use: Callable[[str], object], note: object = "", typed: str = "") -> None:
        """For a line of text. It stays open, with the reason, for as long as `use` raises."""
        self.open(_QuestionPage(self, title, use, note, typed))

    def pick_file(self, title: object, use: Callable[[str], object], note: object = "") -> None:
        self.open(_QuestionPage(self, title, use, note, "", picks_file=True))

    def wait_for(self, title: object, meanwhile: object, work: Callable[[], Text]) -> None:
        self.open(_WaitingPage(self, title, meanwhile, work))


def go_on(page: Page) -> Button:
    return Button("close", say("go_on"), page.leave, "enter space", tone="strong")


class _TextPage(Page):
    def __init__(self, desk: Desk, title: object, text: object) -> None:
        super().__init__(desk)
        self._layout = Layout(title, [Paragraph(text)], [go_on(self)])

    def layout(self) -> Layout:
        return self._layout


class _ChoicePage(Page):
    def __init__(self, desk: Desk, title: object, choices: Sequence[Button], note: object) -> None:
        super().__init__(desk)
        closing = [replace(each, run=partial(self._choose, each)) for each in choices]
        self._layout = Layout(title, [*[Paragraph(note)] * bool(note), *closing], searchable=True)

    def _choose(self, choice: Button) -> None:
        choice.run()
        self.leave()

    def layout(self) -> Layout:
        return self._layout


class _QuestionPage(Page):
    def __init__(
        self,
        desk: Desk,
        title: object,
        use: Callable[[str], object],
        note: object,
        typed: str,
        *,
        picks_file: bool = False,
    ):
        super().__init__(desk)
        self._picks_file = picks_file
        self._title, self._use, self._note, self.typed = title, use, note, typed

    def layout(self) -> Layout:
        box = TextBox(
            "answer",
            "",
            self.typed,
            partial(setattr, self, "typed"),
            limit=_LONGEST_ANSWER,
            picks_file=self._picks_file,
        )
        done = Button("ok", say("ok"), self._answer, "enter", tone="strong")
        return Layout(self._title, [*[Paragraph(self._note)] * bool(self._note), box], [done])

    def _answer(self) -> None:
        try:
            if self.typed.strip():
                self._use(self.typed)
        except CompanionError as error:
            raise WrongFieldError("answer", error.message) from error
        self.leave()


class _WaitingPage(Page):
    """Says what is going on while another thread does it, and cannot be left before."""

    def __init__(self, desk: Desk, title: object, meanwhile: object, work: Callable[[], Text]) -> None:
        super().__init__(desk)
        self._title, self._meanwhile, self._work = title, meanwhile, work

    def _outcome(self) -> Iterator[Paragraph]:
        try:
            yield Paragraph(self._work())
        except CompanionError as error:
            yield Paragraph(error.message, "bad")

    def layout(self) -> Layout:
        if outcome := self.desk.slow(self, self._outcome):
            return Layout(self._title, [outcome], [go_on(self)])
        return Layout(self._title, [Paragraph(self._meanwhile, "quiet")])

    def leave(self) -> None:
        if self.desk.slow(self, self._outcome):
            super().leave()
