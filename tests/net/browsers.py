"""Debian's WebKit and Firefox, which Playwright cannot drive, at about a phone's size.

A phone on the home network is outside a secure context, and 127.0.0.1 is inside one. So each
browser reaches loopback under a `host` that it does not know to be loopback.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from tests.net.tables import PATIENCE_S

WIDTH, HEIGHT = 360, 640
_REACTION_MS = 400  # the page ignores a tap that comes before a person could have seen the card
_UNTIL = """new Promise((resolve) => {
    const look = () => { const found = %s; if (found) resolve(found); else setTimeout(look, 20); };
    look();
    setTimeout(() => resolve(null), %d);
})"""
# WebKit's driver has no log, and runs no script until the page has loaded.
_LISTEN = """["error", "unhandledrejection", "securitypolicyviolation"].forEach((kind) =>
    addEventListener(kind, ({ message, reason, blockedURI }) =>
        (window.troubles ??= []).push(String(message ?? reason ?? blockedURI))))"""


class Browser(ExitStack):
    """Each kind has `start`, `go`, `reload`, `value`, `troubles` and a way to `_perform`."""

    programs = ()
    host = pointer = ""

    def __init__(self, folder):
        super().__init__()
        if missing := [name for name in self.programs if not shutil.which(name)]:
            stop = pytest.fail if os.environ.get("NERTS_NEEDS_BROWSERS") else pytest.skip
            stop(f"this test needs `{missing[0]}` on the path")
        self.folder, self.log = folder, folder / "browser.log"

    def until(self, expression):
        """Waits for some JavaScript to be true, and returns its value."""
        found = self.value(_UNTIL % (expression, 1000 * PATIENCE_S))
        assert found, (expression, self.value("document.body.innerText"), self.troubles())
        return found

    def sees(self, selector):
        self.until(f"document.querySelector({selector!r})?.getClientRects().length")

    def cards(self, selector):
        every = f"document.querySelectorAll({selector + ' [data-card]'!r})"
        return self.value(f"[...{every}].map((each) => each.dataset.card)")

    def tap(self, selector, after_ms=_REACTION_MS):
        self.sees(selector)
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        actions = [
            {"type": "pause", "duration": after_ms},
            {"type": "pointerMove", **middle},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        kind = {"pointerType": self.pointer}
        self._perform({"type": "pointer", "id": "thumb", "parameters": kind, "actions": actions})

    def type(self, text):
        actions = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keys", "actions": actions})

    def _serve(self, *command, **env):
        """Runs a command that listens on loopback at `{port}`, and returns that once it does."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        own = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TMPDIR": str(self.folder)}
        process = subprocess.Popen(
            [part.format(port=port) for part in command],
            env=own | env,
            stdout=self.enter_context(self.log.open("w")),
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.callback(_end, process)
        for _ in range(20 * PATIENCE_S):
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                return port
            with suppress(subprocess.TimeoutExpired):
                process.wait(1 / 20)
                break
        raise AssertionError(f"{command[0]} did not start: {self.log.read_text()}")


def _end(process):
    """With its children, which share its group."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    process.wait(PATIENCE_S)


class WebKit(Browser):
    """Over plain WebDriver. Its MiniBrowser has no services to call, and takes no touches."""

    programs = ("WebKitWebDriver", "xvfb-run")
    host, pointer = "[::ffff:7f00:1]", "mouse"

    def start(self):
        driver = ("WebKitWebDriver", "--host=127.0.0.1", "--port={port}")
        port = self._serve("xvfb-run", "-a", *driver, NO_AT_BRIDGE="1")
        self._line = self.enter_context(closing(HTTPConnection("127.0.0.1", port, 2 * PATIENCE_S)))
        wanted = {"timeouts": {"script": 2000 * PATIENCE_S}}
        self._session, self._earlier = "/session", []
        self._session += "/" + self._ask("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._ask("/window/rect", width=WIDTH, height=HEIGHT)

    def go(self, link):
        self._ask("/url", url=link)
        self.value(_LISTEN)

    def reload(self):
        self._earlier = self.troubles()
        self._ask("/refresh")
        self.value(_LISTEN)

    def value(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def troubles(self):
        return self._earlier + self.value("window.troubles ?? []")

    def _perform(self, source):
        self._ask("/actions", actions=[source])

    def _ask(self, path, **fields):
        self._line.request("POST", self._session + path, json.dumps(fields))
        response = self._line.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, (value, self.log.read_text())
        return value


class Firefox(Browser):
    """Over WebDriver BiDi. Whatever else it would call goes to a proxy that refuses."""

    programs = ("firefox-esr",)
    host, pointer = "nerts.local", "touch"

    def start(self):
        self._write_preferences()
        flags = ("--headless", "--no-remote", "--profile", str(self.folder))
        port = self._serve(
            *("firefox-esr", *flags, "--remote-debugging-port", "{port}"),
            MOZ_DISABLE_NONLOCAL_CONNECTIONS="1",
            MOZ_CRASHREPORTER_DISABLE="1",
        )
        self._line = self.enter_context(connect(f"ws://127.0.0.1:{port}/session", proxy=None))
        self._asked, self._logged = 0, []
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        self._ask("session.subscribe", events=["log.entryAdded"], contexts=[*self._tab.values()])
        size = {"width": WIDTH, "height": HEIGHT}
        self._ask("browsingContext.setViewport", **self._tab, viewport=size)

    def go(self, link):
        self._ask("browsingContext.navigate", **self._tab, url=link, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", **self._tab, wait="complete")

    def value(self, expression):
        as_json = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        done = self._ask("script.evaluate", expression=as_json, target=self._tab, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def troubles(self):
        self.value("true")  # whatever was logged comes before the answer
        return [entry["text"] for entry in self._logged if entry["level"] == "error"]

    def _perform(self, source):
        self._ask("input.performActions", **self._tab, actions=[source])

    def _ask(self, method, **params):
        self._asked += 1
        self._line.send(json.dumps({"id": self._asked, "method": method, "params": params}))
        while (told := json.loads(self._line.recv(2 * PATIENCE_S)))["type"] == "event":
            self._logged.append(told["params"])
        assert told["type"] == "success", told
        return told["result"]

    def _write_preferences(self):
        nowhere = self.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))  # and never listens
        preferences = {
            "dom.w3c_touch_events.enabled": 1,
            "network.dns.localDomains": self.host,
            "network.proxy.type": 1,
            "network.proxy.no_proxies_on": self.host,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": nowhere.getsockname()[1] for kind in ("http", "ssl")},
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.trr.mode": 5,  # no DNS over HTTPS
            "network.dns.native_https_query": False,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "app.update.disabledForTesting": True,
            "datareporting.policy.dataSubmissionEnabled": False,
        }
        lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in preferences.items())
        (self.folder / "user.js").write_text("\n".join(lines))
