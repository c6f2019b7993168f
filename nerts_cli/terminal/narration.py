"""Puts frames into sentences, for `--plain`. Each stands alone, so only changes need be said."""

import re

from nerts_cli.notation.cards import SUIT_NAMES, SUIT_SYMBOLS
from nerts_cli.notation.commands import format_move
from nerts_cli.notation.words import listed
from nerts_cli.ui.frame import Frame, Note, Page, read_page
from nerts_cli.ui.scene import Scene, name_of
from nerts_cli.ui.words import table


class Narrator:
    """Turns each frame into the sentences that the listener has not heard."""

    def __init__(self) -> None:
        self._table: list[str] = []
        self._page: list[str] = []

    def news(self, frame: Frame) -> list[str]:
        """Returns the frame's notes, and whatever else has changed since the last frame."""
        keys = ", ".join(f"{key}: {does}" if does else key for key, does in frame.keys)
        ways = [f"{keys}."] if keys else []
        notes = read_notes(frame.notes)
        if isinstance(frame.body, Page):
            said, self._page = self._page, [spoken(each) for each in read_page(frame.body)]
            return (
                notes if self._page == said and not frame.retell else [*notes, *self._page, *ways]
            )
        lasting = [
            *read_notes(frame.prompt),
            *(ways if frame.prompt else ()),
            *read_notes(frame.alerts),
        ]
        said, self._page = self._table, []
        self._table = describe(frame.body, in_full=False) + lasting
        if frame.retell or not said:
            return [*notes, f"{', '.join(frame.title)}.", *describe(frame.body), *lasting]
        return notes + [each for each in self._table if each not in said]


def read_notes(notes: tuple[Note, ...]) -> list[str]:
    return [spoken(str(note)) for note in notes]


def spoken(words: str) -> str:
    """Spells out the cards in `words`, because a screen reader calls ♥ a black heart suit."""

    def name(card: re.Match[str]) -> str:
        return f"{table.COURT.get(card[1], card[1])} of {SUIT_NAMES[SUIT_SYMBOLS.index(card[2])]}"

    words = re.sub(f"(?<=[{SUIT_SYMBOLS}])-(?=\\w)", " down to ", words)
    return re.sub(f"(10|[2-9AJQK])([{SUIT_SYMBOLS}])", name, words).replace("±", "give or take")


def describe(scene: Scene, in_full: bool = True) -> list[str]:
    """Describes the table, most important last. Only `in_full` has scores and rivals' piles."""
    if scene.banner:
        return []
    view, lines = scene.view, table.rivals(scene, brief=not in_full)
    if in_full and scene.scores:
        scores = (f"{name_of(view, seat)} {score}" for seat, score in enumerate(scene.scores))
        lines.append(f"Scores: {', '.join(scores)}.")
    lines += [*table.foundations(scene), *table.piles(scene)]
    if moves := dict.fromkeys(format_move(move, view.me) for move in scene.marked):
        lines.append(f"Moves open to you: {listed(list(moves), 'or')}.")
    return [spoken(line) for line in lines]
