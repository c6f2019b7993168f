"""The full screen, with the arrow keys for stepping instead of for editing."""

from functools import partial

from prompt_toolkit.key_binding import KeyBindings

from nerts_cli.ui.drivers.live import LiveScreen

_ARROWS = {"right": "forward", "left": "back", "down": "next", "up": "previous"}


class SteppingScreen(LiveScreen):
    def _bindings(self) -> KeyBindings:
        bindings = super()._bindings()
        for key, word in _ARROWS.items():
            bindings.add(key)(partial(self._press, word))
        return bindings

    def _press(self, word: str, _: object) -> None:
        self._submit(word)
