from dataclasses import replace

import pytest

from nerts_cli.app.advice import alternative_notes
from nerts_cli.coach.advice import advise
from nerts_cli.coach.weighing import Gap
from tests.players import MERGE
from tests.tables import view_of


@pytest.mark.parametrize(("error", "shown"), [(0.26, "0.4 ± 0.3"), (0.03, "0.41 ± 0.03")])
def test_a_small_error_is_not_rounded_away(error, shown):
    view = view_of(MERGE)
    advice = advise(view, 100, 0)
    other = replace(advice.options[1], gap=Gap(0.41, error))
    (note,) = alternative_notes(replace(advice, options=(advice.best, other)), view)
    assert note.text.startswith(f"{shown} points worse")
