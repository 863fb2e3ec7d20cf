"""One line of the mission editor."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widgets import Checkbox, Input, Label

from companion.core.names import MAX_LINE_LENGTH, fold
from companion.records.mission_form import Field
from companion.tui.translated import language, plain
from companion.tui.widgets.tick import Tick
from companion.virus.cards import printed_box


class _CardSuggester(Suggester):
    """Completes the last card of a list."""

    def __init__(self, lang: str) -> None:
        super().__init__(case_sensitive=True)
        self._names = [card.label.render(lang) for card in printed_box().cards]

    async def get_suggestion(self, value: str) -> str | None:
        begun = value.rpartition(",")[2].lstrip(" 0123456789")
        meant = next((name for name in self._names if begun and fold(name).startswith(fold(begun))), None)
        return value + meant[len(begun) :] if meant else None


class FieldRow(Horizontal):
    """Writes what is typed straight into its field. A text is typed in one language at a time."""

    def __init__(self, field: Field, text_lang: str) -> None:
        super().__init__()
        self.field = field
        self._text_lang = text_lang
        self.entry: Input | Checkbox
        if field.kind == "tick":
            self.entry = Tick(plain(field.label), field.ticked, compact=True)
        else:
            self.entry = Input(
                self._value(),
                placeholder=self._other_languages(),
                suggester=_CardSuggester(language()) if field.kind == "cards" else None,
                compact=True,
                max_length=MAX_LINE_LENGTH,
            )

    def compose(self) -> ComposeResult:
        if self.field.kind != "tick":
            yield Label(plain(self.field.label))
        yield self.entry

    def _value(self) -> str:
        return self.field.wording.get(self._text_lang, "") if self.field.kind == "text" else self.field.typed

    def _other_languages(self) -> str:
        return " ".join(text for lang, text in self.field.wording.items() if lang != self._text_lang)

    def type_in(self, lang: str) -> None:
        self.keep()
        self._text_lang = lang
        if isinstance(self.entry, Input) and self.field.kind == "text":
            self.entry.value, self.entry.placeholder = self._value(), self._other_languages()

    def keep(self) -> None:
        if isinstance(self.entry, Checkbox):
            self.field.ticked = self.entry.value
        elif self.field.kind == "text":
            self.field.wording[self._text_lang] = self.entry.value
        else:
            self.field.typed = self.entry.value

    def on_click(self) -> None:
        self.entry.focus()
