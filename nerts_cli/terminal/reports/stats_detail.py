"""`nerts stats --detail`: each kind of round, then the puzzles, then what to practise."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from rich.text import Text

from nerts_cli.app.frame import WIDTH, Bar, Grid
from nerts_cli.app.stats import EMPTY
from nerts_cli.coach.words.reviews import seconds
from nerts_cli.match.record import REAL
from nerts_cli.match.summary import RoundSummary
from nerts_cli.notation.words import counted
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_grid, wrapped
from nerts_cli.terminal.printing import print_lines
from nerts_cli.terminal.reports import charts
from nerts_cli.terminal.strokes import line, rule
from nerts_cli.training.stats import (
    SOLITAIRE,
    WINDOW_ATTEMPTS,
    WINDOW_ROUNDS,
    RoundKind,
    Rounds,
    Stats,
)
from nerts_cli.training.trends import LEAST_SAMPLE, Estimate, estimate, trend

_MARGIN = 1
_BAR = 20
_THEMES = 5
_LEAST_CHART = 3  # figures
_WEEKS = 16
_LEVEL_HEADINGS = ("level", "rivals' pace", "rounds", "won", "fair share", "margin")


class _Measure(NamedTuple):
    name: str
    figures: Sequence[float]
    form: str
    unit: str
    better: int  # the way in which it improves


def show_detail(stats: Stats, look: Look, drawn: bool = True) -> None:
    """Unless `drawn`, as for a screen reader, the same figures stand as text."""
    print_lines(_Page(look, drawn).lines(stats), look)


class _Page:
    def __init__(self, look: Look, drawn: bool) -> None:
        self._look, self._drawn = look, drawn

    def lines(self, stats: Stats) -> Iterator[Text]:
        if stats.is_empty:
            yield from (*self._say(EMPTY), Text())
        else:
            for rounds in stats.rounds:
                yield from self._rounds(rounds)
            yield from self._puzzles(stats)
        practice = stats.practise_next()
        yield self._heading("PRACTISE NEXT", practice.name)
        yield from self._say(practice.why)
        yield line((_MARGIN, Text(practice.command, "key")))

    def _rounds(self, rounds: Rounds) -> Iterator[Text]:
        size, ended = len(rounds.played), [each.summary.ended for each in rounds.played]
        window = _window(size, WINDOW_ROUNDS, "played")
        title = f"{rounds.kind.upper()} ROUNDS{', REAL TABLE' * (rounds.table == REAL)}"
        yield self._heading(title, f"{window}, {_dates(ended)}")
        rows = tuple(_level_row(level, played) for level, played in rounds.by_level().items())
        yield from self._grid(Grid(rows, _LEVEL_HEADINGS))
        if any(len(played) < LEAST_SAMPLE for played in rounds.by_level().values()):
            few = f"Under {LEAST_SAMPLE} rounds, a margin is mostly the luck of the deal."
            yield from self._say(few, "muted")
        pace = rounds.paces_s() if rounds.kind is not RoundKind.TURNS else []
        measures = (
            _Measure("Margin", rounds.margins(), "+z.1f", "points", 1),
            _Measure("Pace", pace, ".1f", "s a move", -1),
            _Measure("Judgement", rounds.losses(), ".2f", "lost", -1),
        )
        if shown := [each for each in measures if each.figures]:
            yield from (Text(), *self._measures(shown))
        if rounds.losses():
            yield from self._say("Judgement is in points lost for each real decision.", "muted")
        yield Text()
        yield from self._judgement(rounds)
        yield Text()

    def _measures(self, measures: Sequence[_Measure]) -> list[Text]:
        width = (WIDTH - _MARGIN) // max(len(measures), 2)
        panels = []
        for name, figures, form, unit, better in measures:
            way = trend(figures)
            verdicts = {None: "too few to see a trend", 0: "no clear change", better: "improving"}
            verdict = Text(verdicts.get(way, "slipping"), "good" if way == better else "muted")
            panel = [Text.assemble((name, "strong"), f" {fmean(figures):{form}} {unit}"), verdict]
            if self._drawn and len(figures) >= _LEAST_CHART:
                label = f"{{:{form}}}".format
                panel[1:1] = charts.columns(figures, width - 1, self._look, label)
            panels.append(panel)
        return self._abreast(panels, width)

    def _abreast(self, panels: list[list[Text]], width: int) -> list[Text]:
        """A screen reader gets each panel as a line of its own."""
        if self._drawn:
            return charts.side_by_side(panels, width, _MARGIN)
        return [line((_MARGIN, Text(": ").join(panel))) for panel in panels]

    def _judgement(self, rounds: Rounds) -> Iterator[Text]:
        account, game = rounds.account(), rounds.unreviewed_game()
        rows = []
        if due := account.spaces_due:
            made = account.spaces_made
            rows.append(("spaces made when due", self._bar(made, due), f"{made} of {due}", ""))
        habits = sorted(account.habits(), key=lambda theme: -account.skills[theme].points)
        for theme in habits[:_THEMES]:
            skill = account.skills[theme]
            right = skill.decisions - skill.mistakes
            cost = f"{max(skill.points, 0) / account.rounds:.1f}"
            share = f"{right} of {skill.decisions}"
            rows.append((theme.label, self._bar(right, skill.decisions), share, cost))
        if rows:
            yield from self._grid(Grid(tuple(rows), ("skill", "", "right", "cost per round")))
        if game is not None:
            done = f"{account.rounds} of {counted(len(rounds.played), 'round')} reviewed"
            yield from self._say(f"{done}: `nerts review {game}` adds the latest.", "muted")

    def _puzzles(self, stats: Stats) -> Iterator[Text]:
        attempts = stats.attempts
        if not attempts and not stats.days:
            yield self._heading("PUZZLES", "none rated yet")
            yield from (*self._say("`nerts puzzle` starts your rating and your streak."), Text())
            return
        yield self._heading("PUZZLES", _window(len(attempts), WINDOW_ATTEMPTS, "rated"))
        current, longest = stats.streak
        days = f" {counted(current, 'day')}, longest {longest}"
        panels = [self._rating(stats), [Text.assemble(("Streak", "strong"), days)]]
        if self._drawn:
            panels[1] += charts.calendar(stats.days, stats.today, _WEEKS)
        yield from (*self._abreast(panels, WIDTH // 2), Text())
        rows = tuple(
            (theme.label, self._bar(s.solved, s.tried), f"{s.solved} of {s.tried}", str(s.rating))
            for theme, s in list(stats.puzzle_themes().items())[:_THEMES]
        )
        if rows:
            yield from (*self._grid(Grid(rows, ("weakest themes", "", "solved", "rating"))), Text())

    def _rating(self, stats: Stats) -> list[Text]:
        ratings = [attempt.after for attempt in stats.attempts]
        if not ratings:
            return [Text("No rating yet")]
        change = ratings[-1] - stats.attempts[0].before
        panel = [Text.assemble(("Rating", "strong"), f" {ratings[-1]} ({change:+})")]
        if self._drawn and len(ratings) >= _LEAST_CHART:
            floor = (min(ratings) - 1) // 100 * 100
            panel += charts.columns(ratings, WIDTH // 2 - 3, self._look, "{:.0f}".format, floor)
        if trend(ratings) is None:
            panel.append(Text("still a rough guess", "muted"))
        return panel

    def _heading(self, title: str, about: str) -> Text:
        return rule(title, (len(title) + 6, about)) if self._drawn else Text(f"{title}: {about}")

    def _bar(self, filled: int, most: int) -> Bar | str:
        # Rounded down, so that only a perfect record fills it.
        return Bar(filled * _BAR // max(most, 1), _BAR, _BAR) if self._drawn else ""

    def _grid(self, grid: Grid) -> list[Text]:
        return [line((_MARGIN, row)) for row in draw_grid(grid, self._look)]

    def _say(self, sentence: str, style: str = "plain") -> list[Text]:
        return wrapped(self._look.paint(sentence, style), self._look, _MARGIN)


def _window(size: int, most: int, verb: str) -> str:
    return f"{'the last ' * (size == most)}{size} {verb}"


def _level_row(level: str, played: Sequence[RoundSummary]) -> tuple[str, ...]:
    margin = _give_or_take(estimate([each.card_margin for each in played]))
    if level == SOLITAIRE:
        return (level, "", str(len(played)), "", "", f"score {margin}")
    fair = sum(1 / each.players for each in played)
    # Under `auto` the margin stays even, and progress shows as quicker rivals.
    paces = dict.fromkeys(seconds(each.pace_ms or 0) for each in (played[0], played[-1]))
    won = sum(each.won for each in played)
    return (level, " to ".join(paces), str(len(played)), str(won), f"{fair:.1f}", margin)


def _give_or_take(figure: Estimate) -> str:
    return f"{figure.mean:+z.1f}" + ("" if figure.within is None else f" ± {figure.within:.1f}")


def _dates(moments: Sequence[datetime]) -> str:
    return " to ".join(dict.fromkeys(f"{moment:%Y-%m-%d}" for moment in (moments[0], moments[-1])))
