"""The page, and the only files that the server gives out."""

from pathlib import Path

from companion.core.text import Text
from companion.games import game_ids, game_part, has_part
from companion.web import say
from companion.web.painting import paint

_NOTICES = ("connecting", "lost", "once", "moved", "waiting", "dropped", "give_up")
_GAME_STYLES = [
    path
    for game in game_ids()
    if has_part(game, layer="web")
    for path in Path(game_part(game, layer="web").__path__[0]).glob("*.css")
]

STATIC_FILES = {
    path.name: path
    for path in (
        *(Path(__file__).parent / "page").iterdir(),
        *_GAME_STYLES,
    )
}
# Named outright: on Windows the guess comes from the registry, and can be text/plain.
CONTENT_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


def index_page(static: str, lang: str, template: str = "index.html", **more: object) -> str:
    """`static` is the address of the folder that the files are in."""
    return paint(
        template,
        lang,
        static=static,
        styles=[path.name for path in _GAME_STYLES],
        # In every language, since a seat can change its own while the page stays.
        notices={notice: say(f"page.{notice}").in_all_languages() for notice in _NOTICES},
        **more,
    )


def refusal_page(words: Text, lang: str) -> str:
    return paint("refusal.html", lang, words=words)
