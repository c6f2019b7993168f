"""A phone at the table: headless Chromium at 360×640, with touch."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.net.tables import PATIENCE_S

_FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
_DOUBLE_TAP_MS = 400
expect.set_options(timeout=1000 * PATIENCE_S)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        stop = pytest.fail if os.environ.get("NERTS_NEEDS_CHROMIUM") else pytest.skip
        stop("the browser tests need `chromium` on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


class Phone:
    def __init__(self, browser, table, name=None, size=(360, 640), touch=True, link=None):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        table.callback(context.close)
        self.page, self.troubles, self.fetched = context.new_page(), [], []
        # The page's own stopwatch moves only when it is told, so a slow machine changes no tap.
        self.page.add_init_script("window.nowMs = 1e6; performance.now = () => window.nowMs")
        self.page.on("pageerror", self.troubles.append)
        self.page.on("console", lambda said: "Policy" in said.text and self.troubles.append(said))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(link or table.link)
        if name:
            self.knock(name)
            self.sees_any("#between", "#table")

    def knock(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Join").click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_any(self, *selectors):
        expect(
            self.page.locator(", ".join(f"{each}:visible" for each in selectors)).first
        ).to_be_visible()

    def is_playing(self):
        self.sees_any("#table")
        expect(self.page.locator("#banner")).to_be_hidden()

    def later(self, ms=_DOUBLE_TAP_MS):
        self.page.evaluate("ms => window.nowMs += ms", ms)

    def point_of(self, place):
        """A card's corner, which shows even when it is covered; or a place, by its selector."""
        selector = f'button[data-card="{place}"]' if len(place) == 2 else place
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + min(8, box["height"] / 2)

    def tap(self, *places):
        for place in places:
            self.later()
            self.page.touchscreen.tap(*self.point_of(place))

    def drag(self, source, target=None, by=0):
        session = self.page.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = self.point_of(source), self.point_of(target or source)
        to_y += by
        self.later()
        path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)]
        for kind, points in [("Start", path[:1]), *(("Move", [p]) for p in path[1:]), ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )

    def pile(self, number):
        return f'.pile[data-place="{number}"]'

    def shows(self, selector, *cards):
        shown = self.page.locator(f"{selector} [data-card]")
        expect(shown).to_have_count(len(cards))
        for at, card in enumerate(cards):
            expect(shown.nth(at)).to_have_attribute("data-card", card)

    def boxes(self, selector):
        script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return self.page.locator(selector).locator("visible=true").evaluate_all(script)
