"""The one page, and the only files that the server gives out."""

import html
import json
from pathlib import Path
from string import Template

import textual_serve

from companion.web import say

_OWN = Path(__file__).parent / "page"
_TEXTUAL_SERVE = Path(textual_serve.__file__).parent / "static"
_NOTICES = ("connecting", "lost", "replaced", "ended", "come_back")

STATIC_FILES = {
    path.name: path
    for path in (
        _TEXTUAL_SERVE / "js" / "textual.js",
        _TEXTUAL_SERVE / "css" / "xterm.css",
        *_OWN.glob("*.js"),
        *_OWN.glob("*.css"),
    )
}
# Named outright: on Windows the guess comes from the registry, and can be text/plain.
CONTENT_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


def index_page(host: str, token: str, lang: str) -> str:
    # In every language, since a seat can change its own while the page stays.
    notices = {notice: say(f"page.{notice}").in_all_languages() for notice in _NOTICES}
    blanks = {
        "lang": lang,
        "static": f"/static/{token}",
        "websocket": f"ws://{host}/ws?token={token}",
        "connecting": notices["connecting"][lang],
        "notices": json.dumps(notices, ensure_ascii=False),
    }
    template = Template((_OWN / "index.html").read_text(encoding="utf-8"))
    return template.substitute({name: html.escape(text) for name, text in blanks.items()})
