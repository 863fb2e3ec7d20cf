"""The nine heroes: a list, or cards with large figures where there is room."""

from typing import Any, NamedTuple

from companion.seat.epics.view import HeroView
from companion.seat.view import View
from companion.tui.epics.drawing import DIM
from companion.tui.widgets.canvas import Line, Span, cropped, fit, wrap
from companion.tui.widgets.figures import figure
from companion.tui.widgets.seat_canvas import SeatCanvas

_COLUMNS = 3
_CARD_HEIGHT = 6


class _HeroLook(NamedTuple):
    mark: str
    style: str
    life_style: str
    note: str


class HeroList(SeatCanvas):
    def part(self, view: View[Any]) -> tuple[HeroView, ...]:
        heroes: tuple[HeroView, ...] = view.board.heroes
        return heroes

    def draw(self, width: int, height: int) -> list[Line]:
        columns, build = (1, self._row) if height < _COLUMNS * _CARD_HEIGHT else (_COLUMNS, self._card)
        blocks = []
        for number, hero in enumerate(self.part(self.view), 1):
            rows = (cropped(row, width // columns) for row in build(number, hero, width // columns))
            touch = self.tap(hero.action)
            blocks.append([[span._replace(action=touch) for span in row] for row in rows])
        return [
            [span for row in rows for span in row]
            for start in range(0, len(blocks), columns)
            for rows in zip(*blocks[start : start + columns], strict=True)
        ]

    def _look(self, hero: HeroView) -> _HeroLook:
        life_style = "bold $text-error" if hero.life <= 1 else "$text-success"
        return {
            "active": _HeroLook("▶", "bold $text-accent", life_style, hero.ability_short),
            "ready": _HeroLook(" ", "bold", life_style, hero.ability_short),
            "resting": _HeroLook("–", DIM, DIM, hero.note),
            "dead": _HeroLook("✗", f"strike {DIM}", DIM, hero.note),
        }[hero.status]

    def _row(self, number: int, hero: HeroView, width: int) -> list[Line]:
        look = self._look(hero)
        return [
            [
                Span(f"{look.mark} ", look.style.removeprefix("strike ")),
                Span(f"{number} ", "$text-accent"),
                Span(hero.name, look.style),
                Span(" " * (8 - len(hero.name))),
                Span(f"{hero.life} {_hearts(hero):<7}", look.life_style),
                Span(f"{_owner(hero)}{look.note}", look.style if look.mark == "▶" else DIM),
            ]
        ]

    def _card(self, number: int, hero: HeroView, width: int) -> list[Line]:
        look, inner = self._look(hero), width - 4
        active = look.mark == "▶"
        corners, across, down = ("┏┓┗┛", "━", "┃") if active else ("╭╮╰╯", "─", "│")
        edge = "$text-accent" if active else "$secondary 60%"
        title = fit(f" {look.mark.strip() or number} {hero.name} {_owner(hero)}", inner)
        words = wrap([Span(look.note, DIM)], inner - 5)
        beside = [[Span(_hearts(hero), look.life_style)], *words, []]
        digits = figure(min(hero.life, 9), 3)
        body = [
            [],
            *([Span(f"{row}  ", look.life_style), *text] for row, text in zip(digits, beside, strict=False)),
        ]
        top = [
            Span(corners[0] + across, edge),
            Span(title, look.style),
            Span(across * (width - 3 - len(title)) + corners[1], edge),
        ]
        rows = [[Span(f"{down} ", edge), *cropped(row, inner), Span(f" {down}", edge)] for row in body]
        return [top, *rows, [Span(corners[2] + across * (width - 2) + corners[3], edge)]]


def _hearts(hero: HeroView) -> str:
    return ("♥" * hero.life).ljust(hero.full_life, "·")


def _owner(hero: HeroView) -> str:
    return hero.owner_short and f"{hero.owner_short} "
