"""The full-screen driver. It has one thread, and redraws only when something happens."""

import asyncio
import os
import signal
from contextlib import suppress
from dataclasses import replace
from functools import cache

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from rich.text import Text

from nerts_cli.clock import now_ms
from nerts_cli.engine.cards import NO_CARD
from nerts_cli.terminal.drivers import on_ending
from nerts_cli.terminal.drivers.canvas import Canvas, Cells, fragments
from nerts_cli.terminal.drivers.keyboard import Keyboard
from nerts_cli.terminal.drivers.pointer import Pointer
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import PROMPT, draw_frame, felt_of, margin_of
from nerts_cli.ui.frame import HEIGHT, WIDTH, Frame
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.stack import Stack

# Rivals' moves that land closer together than this are drawn together.
_SHORTEST_SLEEP_MS = 160
_ENDING_KEYS = (Keys.ControlC, Keys.ControlZ)
_MOUSE_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)
_PREVIEW_AT = 12
_CAN_STOP = hasattr(signal, "SIGTSTP")
_OTHERWISE = "Ctrl-C leaves. With --plain, a game or a puzzle fits any window."
_mouse_bindings = cache(load_mouse_bindings)


class LiveScreen:
    """Runs a stack on the full screen, with a line to type in, the mouse and a live clock."""

    def __init__(self, stack: Stack, look: Look) -> None:
        self._stack = stack
        self._look = look
        self._takes_clicks = Condition(
            lambda: stack.first.context.settings.mouse or stack.top.takes_clicks
        )
        self._pointer = Pointer()
        self._reports: list[MouseEvent] = []
        self._console = look.console()
        self._canvas = Canvas(self._console, self._rows, self._reports.append)
        self._drawn: list[Cells] = []
        self._drawn_for: object = None  # the window's size, or None once the frame has changed
        self._fits = True
        self._alarm: asyncio.TimerHandle | None = None
        self._slice: asyncio.Handle | None = None
        self._failure: BaseException | None = None
        self._keyboard = Keyboard(stack)
        self._typing = self._keyboard.typing
        bindings = KeyBindings()
        bindings.add(Keys.Any, eager=True)(self._press)
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=self._takes_clicks,
            color_depth=_depth_of(look),
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if os.name == "nt" else None,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05

    def run(self) -> None:
        # The first two are what a closed terminal looks like from inside.
        with suppress(EOFError, OSError), on_ending(self._end_soon):
            self._app.run(self._start, set_exception_handler=False, handle_sigint=False)
        if self._failure:
            raise self._failure

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._fail)
        if _CAN_STOP:
            loop.add_signal_handler(signal.SIGTSTP, self._stop, os.getpid())
            loop.add_signal_handler(signal.SIGCONT, self._carry_on)
        self._stack.first.wake = self._wake_soon
        self._wake()

    def _wake_soon(self) -> None:
        with suppress(RuntimeError):  # the screen has just closed
            if loop := self._app.loop:
                loop.call_soon_threadsafe(self._wake, context=self._app.context)

    def _stop(self, process: int) -> None:
        """Gives the shell its terminal back until `fg`. Process 0 is the whole job."""

        def stop() -> None:
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(process, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)

        self._tick()
        self._stack.top.suspend()
        self._changed()
        run_in_terminal(stop)

    def _carry_on(self) -> None:
        """Takes the terminal back after a stop. SIGSTOP gives no warning, so it resets all."""
        self._app.input.raw_mode().__enter__()  # the application's own exit undoes this too
        self._app.renderer.reset()
        self._stack.top.suspend()
        self._wake()

    def _fail(self, _: object, context: dict[str, object]) -> None:
        """Keeps an error and leaves the screen, so that the terminal is sound when it prints."""
        error = context.get("exception")
        if isinstance(error, BaseException) and not isinstance(error, OSError):
            self._failure = self._failure or error
        self._end()

    def _end_soon(self) -> None:
        if self._app.loop:
            self._app.loop.call_soon_threadsafe(self._end)
        else:
            self._stack.stop()

    def _end(self) -> None:
        if self._app.future and not self._app.future.done():
            self._tick()
            self._app.exit()

    def _tick(self) -> None:
        self._stack.tick(now_ms())

    def _wake(self) -> None:
        self._tick()
        self._changed()

    def _changed(self) -> None:
        """Redraws, and arranges the next tick and the next slice of thought."""
        if self._stack.done:
            return self._end()
        loop = asyncio.get_running_loop()
        self._drawn_for = None
        self._app.invalidate()
        self._keyboard.drop_stale()
        if self._stack.top.rings:
            self._stack.top.rings = False
            self._app.output.bell()
        if self._alarm:
            self._alarm.cancel()
        if (wait_ms := self._stack.top.wake_ms()) is not None:
            self._alarm = loop.call_later(max(wait_ms + 1, _SHORTEST_SLEEP_MS) / 1000, self._wake)
        if self._stack.top.thinking and not self._slice:
            self._think_soon()
        return None

    def _think(self) -> None:
        self._slice = None
        # A key's echo is drawn before any more thinking is done.
        if not self._app.invalidated and self._stack.think():
            self._wake()
        elif self._stack.top.thinking:
            self._think_soon()

    def _think_soon(self) -> None:
        # A timer runs after any waiting key is read, where `call_soon` would run before.
        self._slice = asyncio.get_running_loop().call_later(0, self._think)

    def _frame(self) -> Frame:
        frame, picked = self._stack.frame(), self._pointer.picked
        if picked and isinstance(frame.body, Scene):
            return replace(frame, body=replace(frame.body, picked=picked))
        return frame

    def _rows(self) -> list[Cells]:
        rows, columns = size = self._app.output.get_size()
        if size != self._drawn_for:
            lines = draw_frame(self._frame(), self._look, rows, columns)
            self._fits = lines is not None
            if lines is None:
                self._tick()
                self._stack.top.suspend()
                clock = "The table plays on." if self._stack.first.is_shared else "Paused."
                plea = f"{clock} This window is {columns}×{rows}: make it {WIDTH}×{HEIGHT}."
                painted = self._look.paint(f"{plea} {_OTHERWISE}", "warning")
                lines = list(painted.wrap(self._console, columns))
            placed = [(margin_of(line.cell_len, columns), line) for line in lines]
            self._drawn, self._drawn_for = self._canvas.convert(placed), size
        return self._drawn

    def _preview(self) -> StyleAndTextTuples:
        typed = self._typing.text
        words = self._stack.top.preview(typed) if typed.strip() and self._fits else ""
        text = Text(" " * max(3, _PREVIEW_AT - len(typed))) + self._look.paint(words, "muted")
        if not words or (room := WIDTH - len(PROMPT + typed)) < _PREVIEW_AT:
            return []
        text.truncate(room, overflow="ellipsis")
        return fragments(self._look.spell(text), self._console)

    def _layout(self) -> Layout:
        prompt = BeforeInput(fragments(Text(PROMPT, "key"), self._console))
        typing = BufferControl(self._typing, [prompt, AfterInput(self._preview)])
        margin = Window(width=lambda: margin_of(WIDTH, self._app.output.get_size().columns))
        return Layout(HSplit([self._canvas, VSplit([margin, Window(typing)], height=1)]), typing)

    def _take_report(self, event: KeyPressEvent) -> None:
        """Decodes a mouse report with prompt_toolkit's binding, which fails on unknown ones."""
        with suppress(KeyError, ValueError):
            _mouse_bindings().get_bindings_for_keys((event.key_sequence[0].key,))[-1].call(event)
        while self._reports:
            self._click(self._reports.pop())

    def _click(self, event: MouseEvent) -> None:
        """Handles a press, drag or release. On a page or a face-down table, a click is Enter."""
        pressed = event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT
        follows = event.event_type in (MouseEventType.MOUSE_MOVE, MouseEventType.MOUSE_UP)
        is_meant = pressed or (follows and self._pointer.is_down)
        if not (self._fits and self._takes_clicks() and is_meant):
            return None
        self._tick()
        frame, (rows, columns) = self._stack.frame(), self._app.output.get_size()
        felt = felt_of(frame, self._look, rows, columns)
        x, y = event.position
        target = felt.target_at(x - margin_of(felt.width, columns), y - 1) if felt else None
        if pressed:
            return self._pointer.press(target)
        if event.event_type is MouseEventType.MOUSE_MOVE:
            return self._pointer.move(target)
        scene = frame.body if isinstance(frame.body, Scene) and not frame.body.banner else None
        if (line := self._pointer.release(target, scene, now_ms())) is not None:
            self._keyboard.click(line, now_ms())
        return self._changed()

    def _press(self, event: KeyPressEvent) -> None:
        """Takes every key of this read, so that none is left to prompt_toolkit's own editing."""
        keys, waiting = list(event.key_sequence), event.key_processor.input_queue
        if keys[0].key in _MOUSE_KEYS:
            return self._take_report(event)
        while waiting and waiting[0].key not in _MOUSE_KEYS:
            keys.append(waiting.popleft())
        if self._pointer.picked:
            self._pointer.picked, self._drawn_for = NO_CARD, None
        names = [key.key for key in keys]
        ends_at = next((i for i, name in enumerate(names) if name in _ENDING_KEYS), len(keys))
        self._tick()
        if self._fits and self._keyboard.press(keys[:ends_at], now_ms()):
            self._changed()
        if Keys.ControlC in names or (Keys.ControlD in names and not self._typing.text):
            self._end()
        elif Keys.ControlZ in names and _CAN_STOP:
            self._stop(0)
        return None


def _depth_of(look: Look) -> ColorDepth:
    if not look.colour:
        return ColorDepth.DEPTH_1_BIT
    return ColorDepth.DEPTH_4_BIT if look.few_colours else ColorDepth.DEPTH_8_BIT
