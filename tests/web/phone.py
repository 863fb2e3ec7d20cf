"""A phone, played by Chromium: it reads the screen and touches it."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

from tests.web.serving import PATIENCE_SECONDS, eventually

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
_READ_SCREEN = """() => {
    const terminal = document.getElementById("terminal")?.terminal;
    if (!terminal || !document.getElementById("notice").hidden) return [];
    const row = (_, y) => terminal.buffer.active.getLine(y).translateToString(false, 0, terminal.cols);
    return Array.from({ length: terminal.rows }, row);
}"""


@contextlib.contextmanager
def chromium(pixel_ratio=1):
    # Emulating the pixel ratio alone leaves xterm.js's canvas at the wrong scale.
    flags = [*(f"--disable-{name}" for name in _QUIET), f"--force-device-scale-factor={pixel_ratio}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Phone:
    def __init__(self, browser, width=390, height=664, pixel_ratio=1):
        """By default, what Safari leaves of an iPhone 14's screen."""
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=pixel_ratio,
            is_mobile=True,
            has_touch=True,
        )
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = self.context.new_page()
        self.addresses, self.errors = [], []
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def rows(self):
        """Empty while a notice covers the game."""
        return self.page.evaluate(_READ_SCREEN)

    def shows(self, text):
        return any(text in row for row in self.rows())

    def until(self, condition):
        try:
            return eventually(condition, lambda seconds: self.page.wait_for_timeout(seconds * 1000))
        except AssertionError as error:
            raise AssertionError("\n".join(["still showing:", *self.rows(), *self.errors])) from error

    def sees(self, text):
        """Waits for the text, and gives the middle of its lowest appearance, in pixels."""
        rows = self.until(lambda: (now := self.rows()) and text in "\n".join(now) and now)
        y = max(y for y, row in enumerate(rows) if text in row)
        box = self.page.locator(".xterm-screen").bounding_box()
        return (
            box["x"] + (rows[y].index(text) + len(text) / 2) * box["width"] / len(rows[y]),
            box["y"] + (y + 0.5) * box["height"] / len(rows),
        )

    def tap(self, text):
        self.page.touchscreen.tap(*self.sees(text))

    def drag(self, start, pixels_up):
        x, y = start
        session = self.context.new_cdp_session(self.page)
        moves = [("touchMove", [{"x": x, "y": y - pixels_up * step / 5}]) for step in range(1, 6)]
        for kind, points in [("touchStart", [{"x": x, "y": y}]), *moves, ("touchEnd", [])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
