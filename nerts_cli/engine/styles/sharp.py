"""The strongest style. It scores each sensible move by weights that were fitted in self-play."""

from typing import final

from mypy_extensions import i64

from nerts_cli.engine.cards import NO_CARD
from nerts_cli.engine.moves import FOUNDATION, TURN, WAIT, Move, moved_card, place_of
from nerts_cli.engine.styles.choices import Choices
from nerts_cli.engine.styles.features import building_value, move_value, scoring_value
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight, Style
from nerts_cli.engine.styles.weights import Weights


def sensible_moves(sight: Sight) -> Choices:
    """Lists the sensible moves other than turning.

    Waiting is one while a rival is about to open the waste card's way.
    """
    layout, wanted, choices = sight.layout, sight.foundations.wanted, sight.choices
    choices.find(layout, wanted, sight.left_alone)
    sight.outlook.look(sight.rivals)
    if layout.waste & sight.outlook.imminent(wanted) and not layout.stalled(1):
        choices.add(WAIT)
    return choices


@final
class Sharp(Style):
    """Makes the sensible move with the highest `value`, or turns if that is worth more."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def choose(self, sight: Sight) -> Move:
        layout = sight.layout
        # The weights know nothing of calling or of jams, where the usual advice does well.
        if not layout.nerts_left or layout.stalled(2) or not len(sight.rivals):
            return usual_move(sight, True, True)
        choices = sensible_moves(sight)
        if not choices.size:
            return TURN
        best: Move = TURN
        best_value = self.value(sight, TURN)
        for index in range(choices.size):
            value = self.value(sight, choices.moves[index])
            if value > best_value:
                best, best_value = choices.moves[index], value
        return best

    def value(self, sight: Sight, move: Move) -> i64:
        """What a move is worth, in thousandths of a point.

        It is only for comparing the `sensible_moves` that were just listed.
        """
        weights, card, place = self.weights, moved_card(move), place_of(move)
        wanted = sight.foundations.wanted
        sketch = sight.sketch
        sketch.copy_from(sight.layout)
        value: i64 = 0
        if card:
            sketch.move(card, place)
            if place == FOUNDATION:
                wanted = sight.foundations.wanted_after(card)
            value = move_value(weights, sight, card, place == FOUNDATION, wanted)
        elif move == TURN:
            sketch.waste = NO_CARD
        else:
            value = weights.wait
        value += building_value(weights, sketch, wanted)
        return value + scoring_value(weights, sketch, wanted, sight.outlook)
