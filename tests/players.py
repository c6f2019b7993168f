"""A game driven without a terminal: lines go in, time is given, and the screen comes back."""

from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.play.setup import Setup
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.notation.commands import format_move
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.ui.activity import Context
from nerts_cli.ui.stack import Stack
from tests.tables import view_of

# Pile 3 fits pile 2, and the space is the only place for the Nerts card.
MERGE = "nerts: QC +8; piles: KS / 8S / 7H / 2C; waste: 4S +2"


class Player:
    def __init__(
        self, position=None, screen=True, deal=True, setup=None, reviewer=None, **settings
    ):
        """`settings` are fields of `Settings`, and `setup` holds fields of `Setup`."""
        fields = {"seed": 3, "new": True} | (setup or {})
        settings = {"level": "medium"} | settings
        if position:
            start = view_of(position, unseen_rivals=settings.get("opponents", 3))
            fields |= {"start": start, "own_paces": "pace:" in position}
            settings["rules"] = start.rules
        context = Context(open_store(), Settings(**settings), screen)
        self.activity = GameActivity(context, Setup(**fields), reviewer)
        self.stack = Stack(self.activity)
        self.now_ms = 0
        self.stack.tick(0)
        if screen and deal:
            self.type("")

    @property
    def round(self):
        return self.activity.game.round

    @property
    def screen(self):
        return "\n".join(line.plain for line in draw_frame(self.stack.frame(), Look(), 24))

    @property
    def words(self):
        """The screen as one line, so that wrapping does not matter."""
        return " ".join(self.screen.split())

    def type(self, line):
        accepted = self.stack.submit(line)
        self.think()
        return accepted

    def think(self):
        while self.stack.top.thinking:
            self.stack.think()

    def idle(self, ms):
        for step in [500] * (ms // 500) + [ms % 500]:
            self.now_ms += step
            self.stack.tick(self.now_ms)
            self.think()

    def steady_line(self):
        view = self.round.view(0)
        move = STYLES["steady"].choose(Sight(Table.of(view), 0, Dice(0)))
        return "stuck" if self.round.seems_stuck(0) else format_move(move, view.me)

    def finish_round(self):
        while not self.round.over:
            assert self.type(self.steady_line())
