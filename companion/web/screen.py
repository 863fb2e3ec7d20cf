"""A phone's screen during one connection: a tap goes in, and the parts that changed come out."""

from typing import Any

from companion.core.text import LANGUAGES, render
from companion.seat.enquiry import topics
from companion.seat.pages import say as pages_text
from companion.seat.view import Notice
from companion.web import say
from companion.web.holder import THEMES
from companion.web.messages import Tap, Update
from companion.web.painting import paint, paint_parts
from companion.web.phone import OpenSheet, Phone
from companion.web.seating import has_sheet

_SEAT_PARTS = ("now", "mine", "others", "log", "dock")


class PhoneScreen:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._sent: dict[str, str] = {}
        self._read: dict[str, Notice] = {}
        """Each seat's last notice that no prompt covered. A newer one is shown on the prompt itself."""

    def update(self, tap: Tap | None = None) -> Update:
        """The first has every part. Only one call may be under way for a phone at a time."""
        phone = self._phone
        reply = phone.obey(tap) if tap else None
        phone.catch_up()
        seating, sent = phone.seating, self._sent
        self._sent = self._parts()
        return Update(
            reply=reply,
            game=phone.game,
            kind=seating.table.game.id if seating else "",
            seat=seating.active if seating else "",
            seen={each: seat.view().seq for each, seat in seating.seats.items()} if seating else {},
            entries=seating.table.seq if seating else 0,
            lang=phone.lang,
            theme=phone.holder.theme,
            holder=phone.holder.model_dump_json(),
            parts={name: html for name, html in self._sent.items() if html != sent.get(name)},
        )

    def _parts(self) -> dict[str, str]:
        seating, lang = self._phone.seating, self._phone.lang
        scene = self._scene(seating.active if seating else "")
        if seating and seating.side_by_side:
            panes = [paint("pane.html", lang, **self._scene(each)) for each in seating.seats]
            parts = dict.fromkeys(_SEAT_PARTS, "") | {"panes": "".join(panes)}
        else:
            parts = paint_parts("screen.html", _SEAT_PARTS, lang, **scene) | {"panes": ""}
        return parts | {"top": paint("top.html", lang, **scene), "sheet": self._sheet(scene).strip()}

    def _scene(self, seat_id: str) -> dict[str, Any]:
        """What every template may use."""
        phone, seating = self._phone, self._phone.seating
        view = seating.seats[seat_id].view() if seating and seat_id else None
        seat = seating.choice(seat_id) if seating and seat_id else None
        acting = seat if seat and seat.name else seating and seating.acting
        return {
            "page": phone.lobby.view,
            "phone": phone,
            "room": phone.room,
            "seating": seating,
            "table": seating and seating.table,
            "view": view,
            "actions": {action.id: action for action in view.actions} if view else {},
            "seat": seat,
            "who": render(acting.label, phone.lang) if acting else "",
            "side_by_side": bool(seating and seating.side_by_side),
        }

    def _sheet(self, scene: dict[str, Any]) -> str:
        phone, view = self._phone, scene["view"]
        if phone.sheets:
            sheet = phone.sheets[-1]
            return paint(f"sheet-{sheet.kind}.html", phone.lang, **scene | self._about(sheet), sheet=sheet)
        if phone.lobby.view and phone.lobby.view.can_leave:
            return paint("sheet-page.html", phone.lang, **scene)
        if phone.seat and has_sheet(phone.seat):
            news = view.notice != self._read.get(scene["seat"].id)
            return paint("prompt.html", phone.lang, **scene, news=news)
        if phone.seating:
            self._read = {each: seat.view().notice for each, seat in phone.seating.seats.items()}
        return ""

    def _about(self, sheet: OpenSheet) -> dict[str, Any]:
        """What a sheet shows besides the seat's view."""
        phone = self._phone
        match sheet.kind:
            case "menu":
                names = {code: say("menu.language").render(code) for code in LANGUAGES}
                groups = [
                    (pages_text(f"menu_group.{name}"), each) for name, each in phone.lobby.entries().items()
                ]
                return {"languages": names, "themes": THEMES, "groups": groups}
            case "ask":
                playing = phone.seating.table.game if phone.seating else None
                return {"topics": () if phone.question.strip() else topics(playing, phone.lang)}
        return {"about": sheet.about}
