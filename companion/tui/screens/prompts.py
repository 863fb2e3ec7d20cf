"""The dialogs for a seat's prompts that do not fit the key bar."""

from textual.content import Content

from companion.core.verdict import Kind
from companion.seat.view import Action, Prompt
from companion.tui.screens import dialog
from companion.tui.screens.picker import Choice, Picker
from companion.tui.widgets.feed import MARKS

_WIDEST_COLUMN = 32


def dialog_for(prompt: Prompt) -> dialog.Dialog[str]:
    """Its result is the id of the choice, or the typed text."""
    if prompt.kind == "text":
        return dialog.LineDialog(prompt.title, prompt.note, prompt.value)
    column = min(_WIDEST_COLUMN, max((len(each.label) for each in prompt.choices if each.detail), default=0))
    choices = [Choice(_label(each, column), each.id, f"{each.label} {each.words}") for each in prompt.choices]
    return Picker(prompt.title, choices, prompt.note)


def _label(action: Action, column: int) -> Content:
    mark, colour = MARKS[Kind(action.mark)] if action.mark else ("", "")
    return Content.assemble(
        (mark and f"{mark} ", f"bold {colour}"),
        action.label.ljust(column),
        (action.detail and f"  {action.detail}", "dim"),
    )
