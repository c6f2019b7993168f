"""Asks for a real table's cards, one pile at a time."""

import sys
from collections.abc import Callable

from nerts_cli.errors import InputError
from nerts_cli.notation.positions import Position
from nerts_cli.ui.reports.printing import printable

_PILES = 4
_QUESTIONS = {
    "nerts": "Your Nerts card, and how many lie under it (7h +8)",
    **{f"pile {n}": f"Work pile {n} (ks qh; Enter if empty)" for n in range(1, _PILES + 1)},
    "waste": "Your waste card (9d; Enter if none)",
    "foundations": "The top card of each foundation (2s 5h; Enter if none)",
}


def interview(parse: Callable[[str], Position]) -> Position | None:
    """Nothing if the player declines. A bad answer is explained and asked for again."""
    try:
        offer = _ask("No game is in progress. Type in the cards from a real table? [Y/n]")
        if offer.lower().startswith("n"):
            return None
        # Every answer is checked within a whole position, so those yet to come stand empty.
        answers = dict.fromkeys(_QUESTIONS, "-")
        for key, question in _QUESTIONS.items():
            while True:
                answers[key] = _ask(question + ":") or ("" if key == "nerts" else "-")
                try:
                    position = parse("\n".join(f"{k}: {cards}" for k, cards in answers.items()))
                    break
                except InputError as error:
                    print(f"  {printable(str(error).split(': ', 1)[-1])}", file=sys.stderr)
        return position
    except EOFError:
        print(file=sys.stderr)
        return None


def _ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    return input().strip()
