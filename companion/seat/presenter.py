"""Puts options into the seat's language, and remembers what each action meant."""

from functools import lru_cache
from typing import Any

from companion.core.text import render
from companion.seat import say
from companion.seat.options import Option, Question, SheetRow, anything
from companion.seat.view import Action, Prompt, Row


@lru_cache(maxsize=512)
def _action(lang: str, option: Option) -> Action:
    """Nearly all of a view's actions are those of the last one."""
    return Action(
        option.id,
        render(option.label, lang),
        option.key,
        render(option.help, lang),
        option.group,
        option.likely,
        option.enabled,
        render(option.detail, lang),
        option.mark,
        option.face,
        option.words,
        option.lit,
    )


class Presenter:
    """One view in the making, and afterwards the record of what it offered."""

    def __init__(self, lang: str, state: Any, entries: int, acts: int, question: Question | None) -> None:
        self.lang = lang
        self.state = state
        self.entries = entries
        """The journal's length."""
        self.acts = acts
        """How many actions the seat had taken."""
        self.question = question
        self.options: dict[str, Option] = {}
        self.answers: set[str] = set()
        """The ids of the actions that answer the question."""

    def text(self, text: object) -> str:
        return render(text, self.lang)

    def __call__(self, option: Option) -> Action:
        self.options[option.id] = option
        return _action(self.lang, option._replace(effect=None, basis=None))

    def answer(self, option: Option) -> Action:
        """One of the open question's options, wherever it is shown."""
        action = self(option._replace(id=f"answer:{option.id}"))
        self.answers.add(action.id)
        return action

    def prompt(self, number: int) -> Prompt | None:
        question = self.question
        if question is None:
            return None
        options = [Option("text", say("ok"), None, "enter")] if question.typed else question.options
        leave = say("back" if question.kind == "sheet" or question.in_passing else "cancel")
        return Prompt(
            number,
            question.kind,
            self.text(question.title),
            tuple(map(self.answer, options)),
            self.answer(Option("cancel", leave, question.back, "escape", basis=anything)),
            self.text(question.note),
            tuple(map(self._row, question.lines)),
            self.text(question.value),
            question.in_passing,
        )

    def _row(self, line: SheetRow) -> Row:
        actions = tuple(map(self.answer, line.options))
        return Row(self.text(line.label), self.text(line.text), tuple(line.faces), line.share, actions)
