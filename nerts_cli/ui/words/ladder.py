"""What the player is told of a match on the ladder: whom they face, and what came of it."""

from dataclasses import dataclass, replace

from nerts_cli.engine.rules import Rules
from nerts_cli.match.ladder import RUNGS, Rung, rung_after
from nerts_cli.match.ladder_match import ladder_rules
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import VIEWER
from nerts_cli.ui.frame import Grid, Note

SPOILED = "With help, this match no longer counts. Play on, or type new."
OFF_THE_CLOCK = "This round began against the clock, so a move in turns will count as help."
SEEN_BEFORE = "You have had this seed's deals before, so this match does not count."


@dataclass(frozen=True)
class LadderMatch:
    """A match on one rung of the ladder, and the sentences about it."""

    rung: Rung
    won: int  # rungs, before this match
    suggested: Rung  # by the player's results

    @property
    def heading(self) -> str:
        return f"Rung {self.rung.number} of {len(RUNGS)}: {self.rung.name}."

    def cast(self) -> Grid:
        """A table of the rivals: each one's habit, and beneath it how to use that habit."""
        rows, sentences = list[tuple[str | Note, ...]](), []
        for rival in self.rung.rivals:
            pace = f"{self.rung.pace_of(rival) / 1000:g} s"
            rows += [
                (rival.name, Note(pace, "muted"), f"{rival.habit}."),
                ("", "", Note(rival.use, "coach")),
            ]
            sentences.append(f"{rival.name}, at {pace} a move, {rival.habit}. {rival.use}")
        return Grid(tuple(rows), sentences=tuple(sentences))

    def terms(self, own: Rules, live: bool) -> str:
        """What the player must do to win the rung."""
        prize = "to climb" if self.won < self.rung.number else "to win this rung again"
        if self.won < self.rung.number - 1:
            prize = "to win this rung and those below"
        said = [f"Be first to {self.rung.target} points, with no hint or undo, {prize}."]
        if not live:
            said.append(f"In turns, a card move takes you {self.rung.turn_pace_ms / 1000:g} s.")
        if ladder_rules(own, self.rung) != replace(own, target=self.rung.target):
            said.append("Cards move by your rules; scoring and pile size are standard.")
        return " ".join(said)

    def won_after(self, seen: SeatView) -> int:
        return max(self.won, self.rung.number) if seen.has_climbed else self.won

    def coming(self, seen: SeatView) -> Rung:
        """The rung of the match after this one."""
        above = max(rung_after(self.won_after(seen)), self.suggested)
        return above if seen.has_climbed else self.rung

    def outcome(self, seen: SeatView) -> str:
        """The result of the match, for the banner of its last score sheet."""
        if seen.winner is not None and seen.winner != VIEWER:
            return f"{seen.view.hands[seen.winner].name} wins the match."
        if not seen.counts:
            return "You win the match, but with help."
        if self.won < self.rung.number == len(RUNGS):
            return "You have climbed the whole ladder!"
        return f"You win rung {self.rung.number}{' again' if self.won >= self.rung.number else ''}!"

    def outlook(self, seen: SeatView) -> Note | None:
        """Where a score sheet leaves the player on the ladder."""
        if not seen.game_over:
            spoiled = Note("This match does not count. Type new for one that does.", "warning")
            return None if seen.counts else spoiled
        coming = self.coming(seen)
        if self.won_after(seen) == self.rung.number == len(RUNGS):
            harder = "" if seen.real else " With `--table real` it is harder."
            return Note(f"No rung is higher.{harder}", "good")
        if coming != self.rung:
            star = coming.rivals[0]
            about = f"rung {coming.number}, {coming.name}, where {star.name} {star.habit}"
            return Note(f"Next is {about}.", "good")
        if seen.winner == VIEWER:
            return Note(f"Win rung {coming.number} with no hint or undo to climb.", "warning")
        return Note(f"You stay on rung {coming.number}: a loss costs nothing.")

    def onward(self, seen: SeatView) -> str:
        """The name of the next match, for the key that starts it."""
        coming = self.coming(seen)
        return "this rung again" if coming == self.rung else coming.level
