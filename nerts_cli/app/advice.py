"""The coach's advice as notes, for the screen and for `nerts hint`."""

from nerts_cli.app.frame import Note
from nerts_cli.app.moves import to_type
from nerts_cli.coach.advice import Advice
from nerts_cli.coach.weighing import Option
from nerts_cli.coach.words import phrases
from nerts_cli.coach.words.hints import explain
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.view import View


def hint_note(advice: Advice, view: View, quick: bool = False, playing: bool = True) -> Note:
    """What to type, and why. Away from a game there is no key to press."""
    moves = advice.best.plan.moves
    if moves == (TURN,) and playing:
        return Note(explain(advice), "coach", f"Press {'Space' if quick else 'Enter'}:")
    return Note(explain(advice), "coach", f"Type {to_type(moves, view, quick)}:")


def alternative_notes(
    advice: Advice, view: View, most: int | None = None, quick: bool = False
) -> list[Note]:
    """A line for each other plan, best first, with its loss and the standard error of that."""
    others = advice.options[1:][:most]
    if not others:
        return [Note("There is no other sensible move.", "muted")]
    leads = [f"Or {to_type(option.plan.moves, view, quick)}:" for option in others]
    width = max(map(len, leads))
    return [
        Note(f"{_loss(option, advice.unit)}, {phrases.doing(view, option.plan)}.", "key", lead)
        for option, lead in zip(others, (lead.ljust(width) for lead in leads), strict=True)
    ]


def _loss(option: Option, unit: str) -> str:
    if unit == "chance":
        return f"{_within(100 * option.loss, 100 * option.error, '%')} less likely to go out"
    return f"{_within(option.loss, option.error)} points worse"


def _within(value: float, error: float, sign: str = "") -> str:
    """With a second decimal where one would show the error as none."""
    places = 2 if 0 < error < 0.05 else 1
    return f"{value:.{places}f}{sign} ± {error:.{places}f}"
