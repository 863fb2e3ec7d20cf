"""Turns data into HTML. Every value is escaped, so a player's text stays text.

A game's own templates lie in its folder here, and are named as in `virus/board.html`.
"""

import re
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache, partial
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from companion.core.text import Catalog, render
from companion.games import game_part, has_part
from companion.web import say


@cache  # Jinja would look again each time for one that a game leaves out
def _source(name: str) -> str | None:
    game, _, file = name.rpartition("/")
    if game and not has_part(game, layer="web"):
        return None
    folder = Path(game_part(game, layer="web").__path__[0]) if game else Path(__file__).parent / "templates"
    if not (folder / file).is_file():
        return None
    return re.sub(r"\n +", "\n", (folder / file).read_text(encoding="utf-8"))  # indentation is not sent


def has_template(name: str) -> bool:
    return _source(name) is not None


TEMPLATES = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)


def _pieces(text: str, names: Iterable[str] = ()) -> list[str]:
    """Words and the numbers of cards or dice, in turns. Brackets in a player's name are only words."""
    pieces, end = [], 0
    for found in re.finditer(
        "|".join([*(re.escape(name) for name in names if "[" in name), r"\[([1-6])\]"]), text
    ):
        if found[1]:
            pieces += [text[end : found.start()], found[1]]
            end = found.end()
    return [*pieces, text[end:]]


TEMPLATES.filters["pieces"] = _pieces


@lru_cache(maxsize=64)
def _piece(lang: str, template: str, /, **values: Hashable) -> Markup:
    return Markup(paint(template, lang, **values))


@cache
def _helpers(lang: str) -> dict[str, object]:
    """In a template, `say` gives a shared text, `own` one of a game's, and `text` renders a `Text`.

    `piece` paints another template from the values given, once for all phones and until they change.
    """

    def own(game: str, key: str, /, **blanks: object) -> str:
        catalog: Catalog = game_part(game, layer="web").say
        return catalog(key, **blanks).render(lang)

    return {
        "lang": lang,
        "kit": TEMPLATES.get_template("kit.html").module,
        "say": lambda key, /, **blanks: say(key, **blanks).render(lang),
        "own": own,
        "piece": partial(_piece, lang),
        "text": lambda text: render(text, lang),
    }


def paint(template: str, lang: str, /, **values: object) -> str:
    return TEMPLATES.get_template(template).render(_helpers(lang) | values)


def paint_parts(template: str, parts: Iterable[str], lang: str, /, **values: object) -> dict[str, str]:
    """The parts are variables that the template sets."""
    painted = TEMPLATES.get_template(template).make_module(_helpers(lang) | values)
    return {part: str(getattr(painted, part)).strip() for part in parts}
