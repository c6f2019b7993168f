"""A phone at the table: headless Chromium at 360×640, with touch."""

import os
import shutil
from contextlib import contextmanager
from functools import cached_property

import pytest
from playwright.sync_api import expect, sync_playwright

from nerts_cli.room import messages
from tests.net.tables import PATIENCE_S, order

_FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
QUICK_MS = 125  # between a quick player's taps
# The page's stopwatch moves only when it is told, so a slow machine changes no tap. With a lag,
# each message waits on that stopwatch, and so the host is never taken for silent.
_STOPWATCH = """
    Object.assign(window, {nowMs: 1e6, lagMs: 0, onTheWay: []});
    performance.now = () => nowMs;
    Object.defineProperty(Event.prototype, "timeStamp", {get: () => nowMs});
    const delay = (deliver) => lagMs ? onTheWay.push([nowMs + lagMs / 2, deliver]) : deliver();
    window.later = (ms) => {
        nowMs += ms;
        while (onTheWay[0]?.[0] <= nowMs) onTheWay.shift()[1]();
    };
    const usualTimeout = setTimeout;
    window.setTimeout = (call, ms) => usualTimeout(() => (lagMs && ms > 4000) || call(), ms);
    window.WebSocket = class extends WebSocket {
        send(text) { delay(() => super.send(text)); }
        addEventListener(kind, listener) {
            const late = (event) => delay(() => listener(event));
            super.addEventListener(kind, kind === "message" ? late : listener);
        }
    };
"""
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
    """By default it asks for less motion, so that each card is where it is going to be."""

    def __init__(
        self,
        browser,
        table,
        name=None,
        size=(360, 640),
        touch=True,
        link=None,
        script="",
        **options,
    ):
        options = {"has_touch": touch, "is_mobile": touch, "reduced_motion": "reduce"} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        table.callback(context.close)
        self.page, self.troubles, self.fetched = context.new_page(), [], []
        self.page.add_init_script(_STOPWATCH + script)
        self.page.on("pageerror", self.troubles.append)
        self.page.on("console", lambda said: "Policy" in said.text and self.troubles.append(said))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(link or table.link)
        if name:
            self.knock(name)
            self.sees_any("#between", "#table")

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def knock(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Join").click()

    def press(self, name):
        """A button, once the page has stood long enough to be read."""
        button = self.page.get_by_role("button", name=name)
        expect(button).to_be_visible()
        self.later(1100)
        button.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_any(self, *selectors):
        expect(
            self.page.locator(", ".join(f"{each}:visible" for each in selectors)).first
        ).to_be_visible()

    def is_playing(self):
        self.sees_any("#table")
        expect(self.page.locator("#banner")).to_be_hidden()

    def later(self, ms=QUICK_MS):
        self.page.evaluate("ms => later(ms)", ms)

    def lag(self, round_trip_ms):
        """With none, all that was on its way arrives."""
        self.page.evaluate(
            "ms => { lagMs = ms; onTheWay.splice(0).forEach(([, deliver]) => deliver()) }",
            round_trip_ms,
        )

    def point_of(self, place):
        """A card's corner, which shows even when it is covered; or a place, by its selector."""
        if not isinstance(place, str):
            return place
        selector = f'button[data-card="{place}"]' if len(place) == 2 else place
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + min(8, box["height"] / 2)

    def touch(self, kind, *points):
        """`points` are each a finger's number and its place."""
        touches = [dict(zip("xy", self.point_of(at), strict=True), id=n) for n, at in points]
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )

    def tap(self, *places):
        for place in places:
            point = self.point_of(place)
            self.later()
            self.page.touchscreen.tap(*point)

    def drag(self, source, target=None, by=(0, 0), ms=400, lifts=True, rests_ms=(0, 0)):
        """The finger rests before it moves, and before it lifts."""
        (x, y), (to_x, to_y) = self.point_of(source), self.point_of(target or source)
        to_x, to_y = to_x + by[0], to_y + by[1]
        self.later()
        self.touch("Start", (0, (x, y)))
        self.later(rests_ms[0])
        for step in range(1, 5):
            self.later(ms / 4)
            self.touch("Move", (0, (x + (to_x - x) * step / 4, y + (to_y - y) * step / 4)))
        self.page.evaluate("new Promise(requestAnimationFrame)")  # moves arrive with a frame
        self.later(rests_ms[1])
        if lifts:
            self.touch("End")

    def pile(self, number):
        return f'.pile[data-place="{number}"]'

    def shows(self, selector, *cards):
        shown = self.page.locator(f"{selector} [data-card]")
        expect(shown).to_have_count(len(cards))
        for at, card in enumerate(cards):
            expect(shown.nth(at)).to_have_attribute("data-card", card)

    def cards(self, selector):
        """As they are just now."""
        script = "all => all.map(each => each.dataset.card)"
        return self.page.locator(f"{selector} [data-card]").evaluate_all(script)

    def agrees_with(self, table, seat=1):
        """Waits until it shows the host's table."""
        order(table.host, messages.AskForState)
        told = table.host.received.state.table
        cards = told.players[seat].cards
        places = {
            "#foundations": [each.top for each in told.foundations],
            "#nerts": [cards.nerts],
            "#waste": [cards.waste],
            **{self.pile(number): pile for number, pile in enumerate(cards.piles, 1)},
        }
        for place, held in places.items():
            self.shows(place, *filter(None, held))
        expect(self.page.locator("#stock")).to_have_text(f"stock: {cards.stock_size}")
        expect(self.page.locator("#nerts small")).to_contain_text(f": {cards.nerts_size}")
        expect(self.page.locator(".passing")).to_have_count(0)

    def boxes(self, selector):
        script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return self.page.locator(selector).locator("visible=true").evaluate_all(script)
