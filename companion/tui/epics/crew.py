"""The nine heroes: a list, cards with large figures where there is room, or a grid on a phone."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.epics.heroes import Ability
from companion.epics.state import Hero
from companion.tui.epics import say
from companion.tui.epics.drawing import DIM
from companion.tui.translated import tr
from companion.tui.widgets.canvas import Canvas, Line, Span, cropped, fit, wrap
from companion.tui.widgets.figures import figure

if TYPE_CHECKING:
    from companion.tui.epics.screen import Screen

_COLUMNS = 3
_CARD_HEIGHT = 6


def ability_in_short(ability: Ability) -> str:
    if ability.kind == "turn":
        return tr(say("ability.turn", face=ability.to) if ability.to else say("ability.any"))
    return tr(say(f"ability.{ability.kind}", dice=ability.dice))


class _Look(NamedTuple):
    mark: str
    style: str
    life_style: str
    note: str


class Crew(Canvas):
    def __init__(self, screen: "Screen") -> None:
        super().__init__()
        self._screen = screen

    def draw(self, width: int, height: int) -> list[Line]:
        heroes = self._screen.state.heroes
        columns = 1 if len(heroes) <= height < _COLUMNS * _CARD_HEIGHT else _COLUMNS
        build = self._row if columns == 1 else self._cell if height < len(heroes) else self._card
        blocks = []
        for number, hero in enumerate(heroes, 1):
            touch = partial(self._screen.moves.touch_hero, hero.name)
            rows = (cropped(row, width // columns) for row in build(number, hero, width // columns))
            blocks.append([[span._replace(action=touch) for span in row] for row in rows])
        return [
            [span for row in rows for span in row]
            for start in range(0, len(blocks), columns)
            for rows in zip(*blocks[start : start + columns], strict=True)
        ]

    def _look(self, hero: Hero) -> _Look:
        life_style = "bold $text-error" if hero.life <= 1 else "$text-success"
        if hero.name == self._screen.state.hero:
            return _Look("▶", "bold $text-accent", life_style, ability_in_short(hero.ability))
        if not hero.alive:
            return _Look("✗", f"strike {DIM}", DIM, tr(say("hero.dead")))
        if hero.resting:
            return _Look("z", DIM, DIM, tr(say("hero.resting")))
        return _Look(" ", "bold", life_style, ability_in_short(hero.ability))

    def _row(self, number: int, hero: Hero, width: int) -> list[Line]:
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

    def _cell(self, number: int, hero: Hero, width: int) -> list[Line]:
        look = self._look(hero)
        name = Span(f"{look.mark} {hero.name:<7}", look.style.removeprefix("strike "))
        return [[name, Span(f" ♥{hero.life}", look.life_style)]]

    def _card(self, number: int, hero: Hero, width: int) -> list[Line]:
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


def _hearts(hero: Hero) -> str:
    return ("♥" * hero.life).ljust(hero.full_life, "·")


def _owner(hero: Hero) -> str:
    return f"{tr(say('hero.owner', player=hero.owner))} " if hero.owner else ""
