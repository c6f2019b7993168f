"""A seed means the same play in every build."""

import os
import subprocess
import sys

import pytest

from nerts_cli.engine import COMPILED

PLAY = """
from nerts_cli.engine import COMPILED
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import MAX_PLAYERS, PRESETS
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.worlds import Worlds

print(COMPILED)
everyone = list(STYLES.values())
for rules in PRESETS.values():
    for seed in (0, 7, -1, 2**62 + 1):
        styles = everyone[:MAX_PLAYERS] if seed else everyone[-MAX_PLAYERS:]
        table = Table(rules, len(styles))
        table.deal(Dice(seed))
        playout = Playout(table, styles, [3000] * len(styles))
        playout.start(seed)
        playout.run_until(30_000)
        print(Worlds(table.view(0), seed).sample().reveal())
        view = table.view(0)
        for style in ("sharp", "guide"):
            declining = Candidate([TURN], view.me.exposed, 18_000)
            Trial(view, seed, style).run([declining], 2)
            print(list(declining.outcomes))
        playout.run()
        print(table.reveal(), table.scores())
"""


def output_of(script, interpreted):
    environment = os.environ | {"NERTS_INTERPRETED": interpreted}
    return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)


@pytest.mark.skipif(not COMPILED, reason="there is no compiled engine to compare with")
def test_compiled_and_interpreted_engines_agree():
    compiled, interpreted = (output_of(PLAY, flag).splitlines() for flag in ("", "1"))
    assert (compiled[0], interpreted[0]) == ("True", "False")
    assert compiled[1:] == interpreted[1:]
