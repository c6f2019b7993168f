"""The coach's advice as notes, for the screen and for `nerts hint`."""

from nerts_cli.app.frame import Note
from nerts_cli.app.moves import to_type
from nerts_cli.coach.advice import Advice
from nerts_cli.coach.words.hints import alternative, explain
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
    """A line for each other plan, best first, with what it costs and why."""
    if not (others := advice.options[1:][:most]):
        return [Note("There is no other sensible move.", "muted")]
    leads = [f"Or {to_type(option.plan.moves, view, quick)}:" for option in others]
    width = max(map(len, leads))
    return [
        Note(alternative(advice, option), "key", lead.ljust(width))
        for option, lead in zip(others, leads, strict=True)
    ]
