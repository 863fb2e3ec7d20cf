"""The mission editor: a form, and what it would have the players lay out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from companion.core.errors import CompanionError, InputError
from companion.core.text import LANGUAGES, Joined
from companion.records import say as records_text
from companion.records.virus.card_lists import complete_card
from companion.records.virus.mission_form import SECTIONS, Field, FieldError, MissionForm
from companion.records.virus.missions import SAMPLE_SEATS, list_missions, preview, save_mission
from companion.seat.pages import say
from companion.seat.pages.layout import (
    Button,
    ButtonRow,
    Heading,
    Layout,
    PageRow,
    Paragraph,
    Permission,
    TextBox,
    Tick,
)
from companion.seat.pages.page import Desk, Page, WrongFieldError
from companion.store.missions import mission_files
from companion.virus.mission import Mission
from companion.virus.setup import Seat, mission_title

MOST_MISSIONS_FROM_GUESTS = 50
"""A guest can add none once the user has this many mission files."""
_FEW_FIELDS = ("id", "name", "wave", "goals.saved", "goals.text")


class MissionEditor(Page):
    """A `copy` starts from the mission, and leaves it as it is. A guest begins with a few of the fields."""

    holds_work = True

    def __init__(
        self,
        desk: Desk,
        mission: Mission | None = None,
        *,
        copy: bool = False,
        seats: Sequence[Seat] = (),
        saved: Callable[[Mission], object] = lambda mission: None,
    ) -> None:
        super().__init__(desk)
        self._seats, self._saved = seats or SAMPLE_SEATS, saved
        self._replacing = mission.id if mission and not copy else ""
        purpose = say("missions.copy_of" if copy else "missions.edit")
        self._title = (
            Joined([purpose, mission_title(mission)], ": ")
            if mission and mission.goals
            else say("missions.new")
        )
        self._text_lang = desk.lang
        self._form = MissionForm(
            mission.model_copy(update={"id": ""}) if mission and copy else mission, desk.lang
        )
        self._untouched = self._form.contents()
        self._preview: object = ""
        self.whole = copy or desk.may(Permission.CORRECT)

    def _id(self, field: Field) -> str:
        alike = [each for each in self._form.fields if each.key == field.key]
        return f"{field.key}-{alike.index(field)}"

    def layout(self) -> Layout:
        """While the form has a fault, the last sound preview stays."""
        status = []
        try:
            self._preview = preview(self._form.mission(draft=True), self._seats)
        except InputError as error:
            status.append(Paragraph(error.message, "bad"))
        texts = Button("language", say(f"editor.texts_{self._text_lang}"), self._next_language, "ctrl+t f4")
        return Layout(
            self._title,
            list(self._rows()),
            [
                Button("save", say("editor.save"), self._save, "ctrl+s f2", tone="strong"),
                *[texts] * self.whole,
            ],
            status,
            [Paragraph(self._preview, "steps")],
            say("editor.preview", n=len(self._seats)),
        )

    def _rows(self) -> Iterator[PageRow]:
        for section, keys in SECTIONS.items():
            fields = [
                each
                for each in self._form.fields
                if each.key in keys and (self.whole or each.key in _FEW_FIELDS)
            ]
            if fields:
                yield Heading(records_text(f"section.{section}"))
            yield from map(self._row, fields)
        if not self.whole:
            yield ButtonRow([Button("whole", say("editor.whole"), partial(setattr, self, "whole", True))])

    def _row(self, field: Field) -> Tick | TextBox:
        if field.kind == "tick":
            return Tick(
                self._id(field), field.label, field.ticked, partial(setattr, field, "ticked"), hint=field.hint
            )
        return TextBox(
            self._id(field),
            field.label,
            field.wording.get(self._text_lang, "") if field.kind == "text" else field.typed,
            partial(self._type, field),
            field.hint,
            " ".join(text for lang, text in field.wording.items() if lang != self._text_lang),
            numeric=field.key == "wave" or (field.key == "goals.saved" and not self.whole),
            complete=partial(complete_card, self._form.box, self.desk.lang)
            if field.kind == "cards"
            else None,
        )

    def _type(self, field: Field, typed: str) -> None:
        if field.kind == "text":
            field.wording[self._text_lang] = typed
        else:
            field.typed = typed
        if self.whole:
            self._form.grow(field)

    def _next_language(self) -> None:
        self._text_lang = LANGUAGES[(LANGUAGES.index(self._text_lang) + 1) % len(LANGUAGES)]

    def _save(self) -> None:
        self.desk.open(self)
        try:
            mission = self._form.mission()
            if self.desk.may(Permission.CORRECT):
                save_mission(mission, self._replacing)
            else:
                _add_as_guest(mission)
        except CompanionError as error:
            field = error.field if isinstance(error, FieldError) else self._form.first("id")
            raise WrongFieldError(self._id(field), error.message) from error
        self.desk.tell(say("missions.saved", mission=mission_title(mission)))
        self._saved(mission)
        super().leave()

    def leave(self) -> None:
        if self._form.contents() == self._untouched:
            super().leave()
        else:
            self.desk.ask_about_unsaved(say("editor.unsaved"), self._save, super().leave)


def _add_as_guest(mission: Mission) -> None:
    """It takes the place of none: neither the user's, nor one that ships."""
    if held := list_missions().get(mission.id):
        raise InputError(say("editor.taken", mission=mission_title(held.mission)))
    if len(mission_files()) >= MOST_MISSIONS_FROM_GUESTS:
        raise InputError(say("editor.too_many", n=MOST_MISSIONS_FROM_GUESTS))
    save_mission(mission)
