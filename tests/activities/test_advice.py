from dataclasses import replace

import pytest

from nerts_cli.activities.hint.answer import alternative_notes
from nerts_cli.coach.advice import advise
from nerts_cli.coach.weighing import Gap
from nerts_cli.engine.moves import TURN
from tests.players import MERGE
from tests.tables import option_for, view_of


@pytest.mark.parametrize(
    ("gap", "said"),
    [
        (Gap(2.2, 0.2), "Letting this chance go by costs about 2 points."),
        (Gap(0.64, 0.1), "Letting this chance go by costs about 0.6 points."),
        (Gap(0.41, 0.26), "That looks a little worse."),
        (Gap(0.05, 0.01), "That is no better."),
    ],
)
def test_a_cost_is_stated_only_beyond_the_noise(gap, said):
    view = view_of(MERGE)
    advice = advise(view, 100, 0)
    other = replace(option_for(advice, TURN), gap=gap)
    (note,) = alternative_notes(replace(advice, options=(advice.best, other)), view)
    assert note.text == said
