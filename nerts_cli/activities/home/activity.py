"""The home screen: the player's progress, and the next thing to do. It must be quick to import."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from nerts_cli.activities.home.menu import DECK, LADDER, MENU, PLAY, TRAIN, MenuItem
from nerts_cli.activities.home.page_viewer import PageViewer
from nerts_cli.activities.progress import current_streak, load_seeing
from nerts_cli.errors import InputError
from nerts_cli.match.ladder import RUNGS
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.notation.words import capitalised, counted, seconds, shortened
from nerts_cli.store import progress
from nerts_cli.store.database import Store
from nerts_cli.store.games import has_kept_score
from nerts_cli.store.ladder import next_rung, rungs_won
from nerts_cli.ui.activity import Activity, Context, Jobs, Verbs
from nerts_cli.ui.frame import Frame, Grid, Note, Page

_BY_WORD = {w: c for c in MENU for w in (c.key, c.command)}
_GAME = "Nerts: everyone plays solitaire at once, racing to empty a 13-card pile."
_LOOK_AT_DATE_MS = 10_000  # a timer set for midnight would sleep when the computer does


class NextStep(NamedTuple):
    """What Enter starts from the home screen, with the words that offer it."""

    item: MenuItem
    name: str
    why: str


class Home(Activity):
    """The home screen, to which everything that it opens comes back.

    Without a screen, it ends at once and only its farewell is printed.
    """

    about = "`nerts --help` lists every command."
    meanings = {Verb.HINT: Verb.HELP.does}  # noqa: RUF012

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._jobs: Jobs = deque()
        self.command = ""  # a command for the caller to run, before it opens this again
        self._farewell: Page | None = None  # of the last thing opened that had one
        self._refresh()
        self.done = not self.on_screen

    def shown(self) -> Frame:
        cells = [(Note(each.key, "key"), each.does.ljust(28)) for each in MENU]
        half = -(-len(cells) // 2)
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=("", ""))
        blocks = (*(self._standing or (_GAME,)), Grid(tuple((*a, *b) for a, b in pairs)))
        page = Page(self._next.name, blocks, outcome=self._next.why)
        keys = (enter_key("start that"), Verb.HELP.key(), Verb.CLOSE.key("quit"))
        return Frame(page, corner=f"{self._now:%A} {self._now.day} {self._now:%B}", keys=keys)

    def farewell(self) -> Page | None:
        if self.on_screen:
            return self._farewell
        item, name, why = self._next
        commands = [(f"nerts {each.command}", each.does) for each in MENU]
        blocks = (
            *self._standing,
            f"{name} {why} Start with `nerts {item.command}`.",
            Grid((*commands, ("nerts --help", "every command"))),
        )
        return Page(_GAME, blocks)

    def verbs(self) -> Verbs:
        return {Verb.HINT: self.help, Verb.CLOSE: self.quit}

    def enter(self) -> None:
        self._choose(self._next.item)

    def handle_word(self, word: str) -> bool:
        if item := _BY_WORD.get(word.removeprefix("nerts")):
            self._choose(item)
        return item is not None

    def wake_ms(self) -> int:
        return _LOOK_AT_DATE_MS

    def run_clock(self, elapsed_ms: int) -> None:
        if self.context.now().date() != self._now.date():
            self.notes = []
            self._refresh()

    def jobs(self) -> Jobs:
        return self._jobs

    @property
    def enter_is_costly(self) -> bool:
        return True

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        is_key = len(typed) == 1 and typed.lower() in (*_BY_WORD, *Verb.CLOSE.words, "?")
        return (typed, "") if is_key and not self.helping else None

    def wanted(self) -> str:
        return "Press Enter, or one of the letters above."

    def help_lines(self) -> tuple[Key, ...]:
        return tuple((item.key, item.does) for item in MENU)

    def _choose(self, item: MenuItem) -> None:
        self._jobs = deque([self._start(item)])
        self.think()  # most need no more than this

    def _start(self, item: MenuItem) -> Iterator[None]:
        if not item.start:
            self.command = item.command
            return self.quit()
        context = replace(self.context, progress=self._show_progress)
        try:
            yield from item.prepare(context)
            self.open(item.start(context), partial(self._come_back, item))
        except InputError as error:
            self.turn_away(f"{capitalised(str(error)).rstrip('.')}.")

    def _show_progress(self, name: str, done: int, total: int) -> None:
        self.notes = [Note(f"{name}…", "muted")]

    def _come_back(self, item: MenuItem, child: Activity) -> None:
        """Shows the farewell of what just ended: under the menu, or alone if it has a grid."""
        # The workout may have asked for a setting.
        self.context = replace(self.context, settings=child.context.settings)
        page = child.farewell()
        self._farewell = page or self._farewell
        if self.done:
            return
        self._refresh()
        if page and any(isinstance(block, Grid) for block in page.blocks):
            self.open(PageViewer(self.context, item.does, page))
        elif page:
            self.say(" ".join(map(str, (page.heading, *page.blocks))))

    def _refresh(self) -> None:
        """Reads the player's progress from the store, and works out the next step."""
        self._now, self._won = self.context.now(), rungs_won(self.store)
        self._rung = next_rung(self.store)
        self._is_new = progress.is_newcomer(self.store)
        self._seeing = load_seeing(self.store, self._now)
        self._has_people = has_kept_score(self.store)
        self._next = self._find_next()
        rival = _rival_to_catch(self.store) if self._has_people else ()
        rows = (*rival, *(() if self._is_new else self._rows()))
        self._standing = (Grid(rows),) if rows else ()

    def _find_next(self) -> NextStep:
        has_clock = not self.context.settings.plain
        workout = progress.load_workout(self.store, self._now.date())
        if workout and (left := workout.left(has_clock)):
            number = workout.offered(has_clock).index(left[0]) + 1
            minutes = counted(sum(step.minutes for step in left), "minute")
            return NextStep(
                TRAIN,
                "Go on with today's workout.",
                f"Step {number} is next, with about {minutes} to go.",
            )
        if not workout and self._is_new:
            return NextStep(
                TRAIN, "Learn Nerts in ten minutes.", "You play each lesson, and cannot lose."
            )
        if not workout:
            drill = f"a drill ({self._seeing.focus.label}), " if has_clock else ""
            return NextStep(
                TRAIN, "Do today's workout.", f"Ten minutes: {drill}a round and puzzles."
            )
        if self._has_people:
            item, how = (DECK, "with real cards") if has_clock else (PLAY, "again")
            return NextStep(item, f"Play {how}.", "Today's workout is done.")
        if self._won == len(RUNGS):
            return NextStep(
                PLAY, "Play a game.", "You have done today's workout, and the whole ladder."
            )
        rung = self._rung
        return NextStep(LADDER, f"Try rung {rung.number}: {rung.name}.", "Today's workout is done.")

    def _rows(self) -> Iterator[tuple[str, str]]:
        yield "Streak", self._streak()
        rung = self._rung
        climbing = f"rung {rung.number} of {len(RUNGS)} is next: {rung.name}"
        if not self._has_people:
            yield "Ladder", f"all {len(RUNGS)} rungs won" if self._won == len(RUNGS) else climbing
        focus = self._seeing.patterns[self._seeing.focus]
        if focus.points:
            yield "Seeing", f"{focus.label} is costing you in your rounds"
        elif focus.drilled_ms:
            taken, target = seconds(focus.drilled_ms), seconds(focus.target_ms)
            yield "Seeing", f"{focus.label} takes you {taken}, with a target of {target}"
        else:
            yield "Seeing", f"{focus.label} is the next pattern to time"

    def _streak(self) -> str:
        days, today = current_streak(self.store, self._now).current, self._now.date()
        dates = progress.streak_days(self.store)
        if not days:
            return "today's workout starts one"
        if today in dates:
            return f"{counted(days, 'day')}, counting today"
        if today - timedelta(days=1) in dates:
            return f"{counted(days, 'day')}, and today's workout makes it {days + 1}"
        return f"{counted(days, 'day')}: you missed yesterday, so train today to keep it"


def _rival_to_catch(store: Store) -> list[tuple[str, str]]:
    """The row on the rival who is next to catch, if any. Its imports are slow, so they wait."""
    from nerts_cli.activities.people.words import times_ahead
    from nerts_cli.people.evenings import Evenings
    from nerts_cli.store.sheets import load_sheets

    evenings = Evenings(load_sheets(store))
    if not (key := evenings.rival):
        return []
    return [("To catch", f"{shortened(evenings.names[key], 12)}: {times_ahead(evenings, key)}")]
