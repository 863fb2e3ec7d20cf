"""A phone, played by Chromium: it reads the page and touches it."""

import contextlib
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import PATIENCE_SECONDS

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
_AT_REST = "document.body.matches('[data-connected=true][aria-busy=false]')"
_CLOCK = Path(__file__).with_name("page_clock.js").read_text(encoding="utf-8")
_REACH = """(target) => {
    target.scrollIntoView({ block: "nearest" });
    return target.getBoundingClientRect().toJSON();
}"""
_FLAWS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility() && !each.closest("[inert], .unseen"));
    const name = (each) => `${each.className || each.id} "${each.textContent.trim().slice(0, 30)}"`;
    const small = shown("button, input, summary")
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
    const cut = shown("button, p, li, h1, h2, main, #dock, #table, .sheet-body").filter((each) =>
        each.scrollWidth > each.clientWidth + 2 || each.getBoundingClientRect().right > innerWidth + 1);
    return Object.entries({ small, cut })
        .flatMap(([flaw, found]) => found.map((each) => `${flaw}: ${name(each)}`));
}"""
_SPLIT = """(elements) => elements
    .filter((each) => each.checkVisibility() && !each.closest("[inert], .unseen"))
    .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
    .flatMap((text) => [...text.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map(([word]) => word))"""
_HAS_ROBOTO = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const width = (font) => Object.assign(pen, { font: `9px ${font}` }).measureText("i").width;
    return width("Roboto, monospace") !== width("monospace");
}"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[f"--disable-{name}" for name in _QUIET]
        )


class Phone:
    def __init__(self, browser, width=390, height=844, *, script=_CLOCK, **options):
        screen = {"width": width, "height": height}
        self.context = browser.new_context(viewport=screen, is_mobile=True, has_touch=True, **options)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = self.context.new_page()
        self.page.add_init_script(script)
        self.addresses, self.errors = [], []
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, link):
        self.page.goto(link)
        return self.rest()

    def rest(self):
        """Waits until it is connected, and each tap has been answered."""
        self.page.wait_for_function(f"() => {_AT_REST}")
        return self

    def find(self, what):
        """A selector, or the id of an action: the last such button that no sheet covers."""
        selector = what if what[0] in "#.[" else f'button[data-id="{what}"]'
        return self.page.locator(f":is({selector}):not([inert] *)").last

    def centre(self, what):
        box = self.find(what).evaluate(_REACH)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, point, after=1000):
        """`after` is in milliseconds since the last touch."""
        heard = self.page.evaluate(f"clock += {after}, heard")
        self.page.touchscreen.tap(*point)
        self.page.wait_for_function(f"() => heard > {heard}")
        return self

    @contextlib.contextmanager
    def slow_network(self):
        """Nothing from the server arrives until it ends."""
        self.page.evaluate("hold()")
        yield
        self.page.evaluate("release()")

    def tap(self, *whats):
        for what in whats:
            self.find(what).wait_for()
            with self.slow_network():  # or the button could move while the finger comes down
                self.touch(self.centre(what))
            self.rest()
        return self

    def back(self):
        heard = self.page.evaluate("heard")
        self.page.evaluate("history.back()")
        self.page.wait_for_function(f"() => heard > {heard}")
        return self.rest()

    def do(self, what):
        """Taps one of the page's own buttons, such as the menu."""
        return self.tap(f'[data-do="{what}"]')

    def press(self, *controls):
        """Taps buttons or ticks of the open page, or with `field=value` one of a selector's choices."""
        for control in controls:
            name, _, value = control.partition("=")
            self.tap(
                f'[name$=":{name}"][value="{value}"]' if value else f'[data-id$=":{name}"], [name$=":{name}"]'
            )
        return self

    def write(self, field, text):
        self.find(f'[name$=":{field}"]').fill(text)
        return self.rest()

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text)
        return self

    def split_words(self, selector):
        return self.page.locator(selector).evaluate_all(_SPLIT)

    def flaws(self):
        """Small targets, text that is cut off or split in mid-word, and what axe-core finds serious."""
        found = Axe().run(self.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        named = [f"{each['id']}: {node['html'][:120]}" for each in serious for node in each["nodes"]]
        # Only in a phone's own font: a desktop's may be much wider.
        split = self.split_words("body *") if self.page.evaluate(_HAS_ROBOTO) else []
        return self.page.evaluate(_FLAWS) + split + named
