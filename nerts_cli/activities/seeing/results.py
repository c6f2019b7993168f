"""The page that ends a drill: each time against its target and against last week."""

from collections.abc import Sequence

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import REAL
from nerts_cli.notation.words import counted, seconds
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.progress import TIMED, SeeingProgress, usual_ms
from nerts_cli.ui.frame import Cell, Grid, Note, Page

_REAL_TABLE = (
    "All seven are under target! The drills now move to a real table, where the foundations lie "
    "unsorted. Expect to be slower there at first."
)


def results(
    sightings: Sequence[Sighting], passed: int, before: SeeingProgress, after: SeeingProgress
) -> Page:
    """The drill's results. `passed` counts the tables that the player rightly said had no play."""
    blocks: list[Grid | Note] = [_grid(sightings, before)] if sightings else []
    if passed:
        blocks.append(Note(f"That includes {counted(passed, 'table')} with no play.", "muted"))
    right = sum(each.seen for each in sightings) + passed
    heading = f"You spotted {right} of {len(sightings) + passed}."
    if after.table == REAL != before.table:
        blocks.append(Note(_REAL_TABLE, "good"))
    return Page(heading, tuple(blocks))


def next_focus(before: SeeingProgress, after: SeeingProgress, on_screen: bool) -> str:
    verb = "stays on" if after.focus is before.focus else "moves to"
    drill = drill_for(after.focus, on_screen).name
    return f"The focus {verb} {after.focus.label}: `nerts puzzle {drill}` works on it."


def _grid(sightings: Sequence[Sighting], before: SeeingProgress) -> Grid:
    """A row for each pattern. In the first week, its time is set against the last drill's."""
    tried = {p: found for p in Pattern if (found := [s for s in sightings if s.pattern is p])}
    earlier, then = "last week", {p: before.patterns[p].drilled_week_ago_ms for p in tried}
    if not any(then.values()):
        earlier, then = "before", {p: before.patterns[p].drilled_ms for p in tried}
    rows: list[tuple[Cell, ...]] = []
    sentences = []
    for pattern, found in tried.items():
        time_ms, target_ms = usual_ms(found), before.patterns[pattern].target_ms
        tone = "good" if time_ms and time_ms <= target_ms else "warning"
        seen = f"{sum(each.seen for each in found)} of {len(found)}"
        time, target, was = seconds(time_ms), seconds(target_ms), seconds(then[pattern])
        is_timed = sum(each.seen for each in found) >= TIMED
        change = _change(time_ms, then[pattern]) if is_timed else Note("")
        rows.append((pattern.label, seen, Note(time, tone), target, was, change))
        said = (seen, time and f"usually in {time}", f"target {target}", was and f"{earlier} {was}")
        sentences.append(f"{pattern.label}: {', '.join(filter(None, said))}.")
    headings = ("", "seen", "your time", "target", earlier * any(then.values()), "")
    return Grid(tuple(rows), headings, sentences=tuple(sentences))


def _change(time_ms: int | None, then_ms: int | None) -> Note:
    gain_ms = then_ms - time_ms if time_ms and then_ms else 0
    if gain_ms > 0:
        return Note(f"{seconds(gain_ms)} quicker", "good")
    return Note(f"{seconds(-gain_ms)} slower" if gain_ms else "", "muted")
