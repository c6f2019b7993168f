"""The strongest style. It scores each sensible move by weights that were fitted in self-play."""

from typing import final

from mypy_extensions import i64

from nerts_cli.engine.moves import FOUNDATION, TURN, Move, moved_card, place_of
from nerts_cli.engine.styles.features import layout_value, move_value
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight, Style
from nerts_cli.engine.styles.weights import Weights


@final
class Sharp(Style):
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def choose(self, sight: Sight) -> Move:
        layout, wanted = sight.layout, sight.foundations.wanted
        # The weights know nothing of calling or of jams, where the usual advice does well.
        if not layout.nerts_left or layout.stalled(2) or not len(sight.rivals):
            return usual_move(sight, True, True)
        choices = sight.choices
        choices.find(layout, wanted, sight.left_alone)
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
        """In thousandths of a point, beside other moves in the same position."""
        card, place = moved_card(move), place_of(move)
        wanted = sight.foundations.wanted
        if not card:
            return layout_value(self.weights, sight.layout, wanted)
        sketch = sight.sketch
        sketch.copy_from(sight.layout)
        sketch.move(card, place)
        if place == FOUNDATION:
            wanted = sight.foundations.wanted_after(card)
        return layout_value(self.weights, sketch, wanted) + move_value(
            self.weights, sight, card, place == FOUNDATION, wanted
        )
