"""`--json`: one object at the start, and one for each line of input."""

import json
import sys

from nerts_cli.notation.positions import format_position
from nerts_cli.ui.drivers.plain import converse
from nerts_cli.ui.game.activity import GameActivity
from nerts_cli.ui.page import Page, read_page


def run_json(activity: GameActivity) -> None:
    def answer(accepted: bool) -> None:
        frame, game = activity.frame(), activity.sitting.game
        page = read_page(frame.body) if isinstance(frame.body, Page) else []
        sentences = [*map(str, frame.notes), *page, *map(str, frame.alerts)]
        state = {
            "ok": accepted,
            "message": " ".join(" ".join(sentences).split()),
            "position": format_position(game.round.view(recall=True)),
            "scores": game.round.scores(),
            "round_over": game.round.over,
            "game_over": game.over,
        }
        for warning in activity.warnings:
            print(f"nerts: {warning.text}", file=sys.stderr)
        print(json.dumps(state), flush=True)

    converse(activity, answer)
