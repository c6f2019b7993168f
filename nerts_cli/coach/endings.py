"""What ending the round would do to the game."""

from nerts_cli.coach import facts
from nerts_cli.coach.plans import Plan
from nerts_cli.engine.moves import CALL
from nerts_cli.engine.standings import winner
from nerts_cli.engine.view import View
from nerts_cli.engine.worlds import Worlds


def ending(view: View, plan: Plan) -> facts.WinsGame | facts.LosesGame | None:
    """The fact that `plan` wins or loses the game, by calling or playing the last Nerts card.

    None if it does neither. Where calling is optional the last card loses nothing, since the player
    need not call.
    """
    rules, calls = view.rules, plan.moves == (CALL,)
    if not (calls or (plan.plays_nerts and len(view.me.nerts) == 1)):
        return None
    if not (totals := (0,) * len(view.hands) if rules.first_out else view.totals):
        return None
    table = Worlds(view, 0).sample()  # which gives each foundation card to somebody
    for move in (*plan.moves, CALL):
        if not table.over:
            table.play(0, move)
    totals = tuple(total + table.score(seat) for seat, total in enumerate(totals))
    won = winner(rules, totals)
    card, held = view.me.nerts_top, facts.Ending.counts(view)
    if won == 0:
        return facts.WinsGame(card, held=held, total=totals[0])
    if won is None or not (calls or rules.call == "auto"):
        return None
    return facts.LosesGame(card, held=held, rival=won - 1, theirs=totals[won], mine=totals[0])
