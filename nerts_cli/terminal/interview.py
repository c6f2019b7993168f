"""Asks for a real table's cards, one pile at a time, where there is no screen to draw them on."""

import sys

from nerts_cli.app.filling.company import Company
from nerts_cli.app.hint import Reader
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import Position
from nerts_cli.terminal.printing import tell

_OFFER = "No round is in progress. Type in the cards from a real table? [Y/n]"


def interview(reader: Reader, offer: bool, company: Company) -> Position | None:
    """Nothing if the player declines. A bad answer is explained and asked for again."""
    piles = reader.settings.rules.work_piles
    questions = {
        "nerts": "Your Nerts card, and how many lie under it (7h +8)",
        **{f"pile {n}": f"Work pile {n} (ks qh; Enter if empty)" for n in range(1, piles + 1)},
        "waste": "Your waste card (9d; Enter if none)",
        "foundations": "The top card of each foundation (2s 5h; Enter if none)",
    }
    seats = range(1, len(company.rivals) + 1)
    known = [*company.own_lines(), *(line for seat in seats for line in company.rival_lines(seat))]
    try:
        if offer and _ask(_OFFER).lower().startswith("n"):
            return None
        # Every answer is checked within a whole position, so those yet to come stand empty.
        answers = dict.fromkeys(questions, "-")
        for key, question in questions.items():
            while True:
                answers[key] = _ask(question + ":") or ("" if key == "nerts" else "-")
                try:
                    lines = [*(f"{k}: {cards}" for k, cards in answers.items()), *known]
                    position = reader.parse("\n".join(lines), [""] * len(lines))
                    break
                except InputError as error:
                    tell(f"  {error}")
        return position
    except EOFError:
        print(file=sys.stderr)
        return None
    except KeyboardInterrupt:
        print(file=sys.stderr)
        raise


def _ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    return input().strip()
