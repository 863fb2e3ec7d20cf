"""Who gets in: only a request with the link's token, and from no other site's page."""

import logging
import secrets

from aiohttp import web
from aiohttp.http import HttpProcessingError


def has_token(request: web.Request, token: str) -> bool:
    """Static files have it in their path, so that one script can import the next."""
    given = request.match_info.get("token") or request.query.get("token", "")
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def from_own_page(request: web.Request) -> bool:
    """A browser always names the page that posts, and another site's page that reads. A script names none."""
    origin = request.headers.get("Origin")
    return origin is None or origin.lower() == f"http://{request.host}".lower()


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self' 'unsafe-inline'",  # bars have their length in a style attribute
        "img-src data:",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    )
    response.headers["Content-Security-Policy"] = "; ".join(policy)
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")


def discreet_log() -> logging.Logger:
    """For the server's own faults. aiohttp's report of a malformed request quotes it, token and all."""
    log = logging.getLogger(__name__)
    log.addFilter(_quotes_no_request)
    return log


def _quotes_no_request(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
