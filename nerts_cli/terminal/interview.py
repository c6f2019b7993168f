"""Asks for a real table's cards, one pile at a time, where there is no screen to draw them on."""

import sys
from dataclasses import replace

from nerts_cli.activities.hint.answer import PositionReader
from nerts_cli.activities.hint.rivals import KnownRivals
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import Position
from nerts_cli.terminal.printing import tell

_OFFER = "No round is in progress. Type in the cards from a real table? [Y/n]"


def interview(reader: PositionReader, offer: bool, known: KnownRivals) -> Position | None:
    """Asks for a position, repeating a question after a bad answer. None if the player declines."""
    piles = reader.settings.rules.work_piles
    questions = {
        "nerts": "Your Nerts card, and how many lie under it (7h +8)",
        **{f"pile {n}": f"Work pile {n} (ks qh; Enter if empty)" for n in range(1, piles + 1)},
        "waste": "Your waste card (9d; Enter if none)",
        "foundations": "The top card of each foundation (2s 5h; Enter if none)",
    }
    try:
        if offer and _ask(_OFFER).lower().startswith("n"):
            return None
        # Every answer is checked within a whole position, so those yet to come stand empty.
        answers = dict.fromkeys(questions, "-")
        for key, question in questions.items():
            while True:
                answers[key] = _ask(question + ":") or ("" if key == "nerts" else "-")
                try:
                    position = _read(reader, answers, known)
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


def _read(reader: PositionReader, answers: dict[str, str], known: KnownRivals) -> Position:
    def parse(*more: str) -> Position:
        lines = [*(f"{key}: {cards}" for key, cards in answers.items()), *more]
        return reader.parse("\n".join(lines), [""] * len(lines))

    if not known.rivals:
        return parse()
    seats = range(1, len(known.rivals) + 1)
    rivals = (line for seat in seats for line in known.rival_lines(seat))
    # The assumptions come from the bare count, so that unseen rivals are mentioned only once.
    return replace(parse(f"rivals: {len(seats)}"), view=parse(*known.own_lines(), *rivals).view)


def _ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    return input().strip()
