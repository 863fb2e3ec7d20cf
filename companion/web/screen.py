"""A phone's screen, as the HTML of each of its parts."""

from functools import lru_cache
from typing import Any

from companion.core.errors import CompanionError
from companion.core.text import LANGUAGES
from companion.records.summary import Summary, summarise
from companion.seat.enquiry import cited, topics
from companion.seat.view import Notice, View
from companion.table import Table, game_as_corrected
from companion.web import say
from companion.web.painting import paint, paint_parts
from companion.web.phone import Phone, Sheet
from companion.web.seats import THEMES, seats_at
from companion.web.setup import SetupForm, startable_games

_PARTS = ("top", "now", "mine", "others", "log", "dock")


class Screen:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._read: Notice | None = None
        """The last notice that no prompt covered. A newer one is shown on the prompt itself."""

    def parts(self) -> dict[str, str]:
        phone, table = self._phone, self._phone.room.table
        view = phone.seat.view() if phone.seat else None
        seats = seats_at(table) if table else []
        scene = {
            "phone": phone,
            "room": phone.room,
            "table": table,
            "view": view,
            "actions": {action.id: action for action in view.actions} if view else {},
            "seats": seats,
            "seat": next((seat for seat in seats if view and seat.id == phone.place.seat), None),
        }
        if table is None:
            scene |= self._about(Sheet("setup"))
        parts = paint_parts("screen.html", _PARTS, phone.place.lang, **scene)
        return parts | {"sheet": self._sheet(view, scene).strip()}

    def _sheet(self, view: View[Any] | None, scene: dict[str, Any]) -> str:
        phone, lang = self._phone, self._phone.place.lang
        while phone.sheets:
            sheet = phone.sheets[-1]
            try:
                about = self._about(sheet)
            except KeyError:  # not for this table
                phone.sheets.pop()
            except CompanionError as error:
                phone.sheets.pop()
                phone.remark = error.message
            else:
                return paint(f"sheet-{sheet.kind}.html", lang, **scene | about, about=sheet.about)
        if view and view.prompt and view.prompt.kind != "keys":
            return paint("prompt.html", lang, **scene, news=view.notice != self._read)
        self._read = view.notice if view else None
        return ""

    def _about(self, sheet: Sheet) -> dict[str, Any]:
        """What a sheet shows besides the seat's view. Raises KeyError if it cannot be shown."""
        phone, table, lang = self._phone, self._phone.room.table, self._phone.place.lang
        playing = table.game if table else None
        match sheet.kind:
            case "menu":
                names = {code: say("menu.language").render(code) for code in LANGUAGES}
                return {"languages": names, "themes": ("", *THEMES)}
            case "ask":
                return {"topics": () if phone.question.strip() else topics(playing, lang)}
            case "rule":
                return {"rules": cited(sheet.about.split(), playing, lang).rules}
            case "setup" if phone.form:
                return {"form": phone.form, "games": startable_games(), **_preview(phone.form)}
            case "summary" if table:
                return {"summary": _summary(table, table.seq)}
            case "briefing" | "seats" if table:
                return {}
            case "more" | "board" | "line" if phone.seat:
                return {}
        raise KeyError(sheet.kind)


@lru_cache(maxsize=1)
def _summary(table: Table, _entries: int) -> Summary:
    return summarise(table)


def _preview(form: SetupForm) -> dict[str, Any]:
    try:
        return {"briefing": game_as_corrected(form.game).briefing(form.starting_state()), "problem": None}
    except CompanionError as error:
        return {"briefing": None, "problem": error.message}
