"""The score sheet and each seat's lesson, for pages. A terminal works out its own."""

from collections import deque
from dataclasses import replace

from nerts_cli.app.activity import Jobs
from nerts_cli.app.frame import Bar, Grid
from nerts_cli.app.game.sheet import score_sheet
from nerts_cli.app.room.messages import Lesson, Sheet
from nerts_cli.app.room.pictures import foundations_of, layout_of
from nerts_cli.app.room.play import Play
from nerts_cli.coach.weighing import Thinking
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.seat_view import SeatView
from nerts_cli.store.encoding import encode_move

_WORKING = Lesson(["Looking back over your round…"])


class Sheets:
    """Lessons are worked out a slice at a time, and only until the next deal is on its way."""

    def __init__(self) -> None:
        self.jobs: Jobs = deque()
        self._play: Play | None = None
        self._sheets: dict[int | None, Sheet] = {}
        self._lessons: dict[int | None, Lesson] = {}

    def of(self, play: Play, seat: int | None) -> tuple[Sheet, Lesson | None]:
        """For a round that is over. A watcher has no seat, and no lesson."""
        if play is not self._play:
            self._play, self._sheets, self._lessons = play, {}, {}
            self.jobs.clear()
        if seat not in self._sheets:
            self._sheets[seat] = _sheet(play, seat)
            if seat is not None:
                self._lessons[seat] = _WORKING
                self.jobs.append(self._teach(play, seat))
        return self._sheets[seat], self._lessons.get(seat)

    def think(self) -> bool:
        """Does a slice, and says whether that finished a lesson."""
        if finished := bool(self.jobs and next(self.jobs[0], True)):
            self.jobs.popleft()
        return finished

    def _teach(self, play: Play, seat: int) -> Thinking[None]:
        totals = play.game.record.opening_totals
        self._lessons[seat] = yield from _lesson(play.round.record, seat, totals)


def _sheet(play: Play, seat: int | None) -> Sheet:
    seen = SeatView.of(play.game, seat or 0)
    if seat is None:
        first = replace(seen.view.me, name=play.dealt.seats[0].name)
        seen = replace(seen, view=replace(seen.view, hands=(first, *seen.view.rivals)))
    # Its game is of this round alone.
    seen = replace(seen, round_number=play.dealt.round, max_rounds=play.dealt.most_rounds)
    page = score_sheet(replace(seen, watching=seat is None))
    grid = next(block for block in page.blocks if isinstance(block, Grid))
    columns = [at for at, cell in enumerate(grid.rows[0]) if not isinstance(cell, Bar)]
    rows = [[str(row[at]) for at in columns] for row in grid.rows]
    return Sheet(
        page.heading, page.outcome, [grid.headings[at] for at in columns], rows, grid.chosen
    )


def _lesson(played: RoundRecord, seat: int, totals: tuple[int, ...]) -> Thinking[Lesson]:
    """The costliest mistake, even where speed cost more: this one can be shown."""
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.coach.review.rounds import review_round
    from nerts_cli.coach.words import reviews as words

    if not played.took_part(seat):
        return Lesson(["You made no move in this round."])
    review = yield from review_round(played, seat, totals)
    if not review.findings:
        others = " for the others" if review.speed.rivals_pace_ms else ""
        pace = f"You took {words.pace([review.speed])}{others}."
        return Lesson(["No move of yours was a clear mistake.", pace])
    worst = review.findings[0]
    return Lesson(
        words.explain(worst).lines,
        layout_of(worst.view.me),
        foundations_of(worst.view),
        [encode_move(move) for move in worst.played.moves],
        [encode_move(move) for move in worst.better.moves],
    )
