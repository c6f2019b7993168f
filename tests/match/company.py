"""Two people and two virtual rivals. Neither person has the first seat."""

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import STUCK
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.match import Match
from nerts_cli.match.record import REAL, HumanSeat
from nerts_cli.match.seating import Seating
from tests.tables import view_of

MUM, SAM = 1, 3
TOGETHER = Pacing(
    LEVELS["medium"], True, {MUM: HumanSeat(), SAM: HumanSeat(REAL)}, {MUM: 2000, SAM: 4000}
)
SEATS = (Seating(), Seating("Mum"), Seating(), Seating("Sam"))


def match_for_two(rules=STANDARD, seed=0, position=None, max_rounds=None):
    match = Match(Game(GameRecord(rules, 4, seed, max_rounds, seats=SEATS)), live=True)
    match.deal(TOGETHER, position and view_of(position, rules))
    return match


def move_by(style, seen, dice=None):
    if seen.seems_stuck:
        return STUCK
    return STYLES[style].choose(Sight(Table.of(seen.view), 0, dice or Dice(0)))
