"""Merging progress in training. Each function counts what it added or brought forward."""

import heapq
import sqlite3
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

from nerts_cli.store import schema
from nerts_cli.store.damage import decoding
from nerts_cli.store.rows import Row, insert, select
from nerts_cli.training.attempts import DAILIES, Grade
from nerts_cli.training.rating import FIRST_RATING, rating_after


def merge_attempts(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    mine, others = (
        {_attempt(row): row for row in select(db, "SELECT * FROM attempts ORDER BY id")}
        for db in (ours, theirs)
    )
    new = [row for key, row in others.items() if key not in mine]
    further = 0
    for key in mine.keys() & others.keys():
        both = (mine[key], others[key])
        with decoding():
            grade = Grade(mine[key]["grade"]).or_worse(Grade(others[key]["grade"]))
        outcome = {"grade": grade.value, "finished": any(row["finished"] for row in both)}
        further += mine[key] | outcome != mine[key]
        for row in both:
            row.update(outcome)
    if new and mine.keys() <= others.keys():
        _rewrite(ours, others.values())  # theirs is ours, further on
    elif new or further:
        with decoding():
            merged = list(heapq.merge(mine.values(), new, key=itemgetter("started")))
            # Up to where the two first meet, the ratings are as the player saw them.
            sides = [_attempt(row) in mine for row in merged]
            _rate_again(merged, sides.index(not sides[0]) if new else len(merged))
        _rewrite(ours, merged)
    return Counter(attempts=len(new) + further)


def merge_repetitions(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Keeps the later of two rows for one puzzle."""
    return take_rows(ours, theirs, "repetitions", "puzzle = :puzzle AND reviewed >= :reviewed")


def merge_days(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Adds their days, and any whose puzzles were begun on one machine and ended on the other."""
    taken = take_rows(ours, theirs, "days", "day = :day")
    query = """INSERT OR IGNORE INTO days SELECT day, min(started) FROM attempts
        WHERE finished AND day = date(started, 'localtime')
        GROUP BY day HAVING count(DISTINCT puzzle) >= ?"""
    return taken + Counter(days=ours.execute(query, (DAILIES,)).rowcount)


def merge_lessons(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    as_far = "lesson = :lesson AND (finished OR (NOT :finished AND exercise >= :exercise))"
    return take_rows(ours, theirs, "lessons", as_far)


def merge_workouts(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Adds their workouts. Of two for a day ours stays, unless theirs is ours further on."""
    done = "(SELECT total(json_extract(value, '$.done')) FROM json_each({}))"
    as_far = f"{done.format('steps')} >= {done.format(':steps')}"
    return take_rows(ours, theirs, "workouts", f"day = :day AND (seed != :seed OR {as_far})")


def merge_rushes(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    same = "substr(started, 1, 23) = substr(:started, 1, 23)"  # to the millisecond
    return take_rows(ours, theirs, "rushes", f"{same} AND solved >= :solved")


def merge_sightings(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    mine, others = (select(db, "SELECT * FROM sightings ORDER BY id") for db in (ours, theirs))
    with decoding():
        known = set(map(_answer, mine))
    new = [row for row in others if _answer(row) not in known]
    for row in new:
        insert(ours, "sightings", row | {"id": None})
    return Counter(sightings=len(new))


def _attempt(row: Row) -> tuple[object, ...]:
    return row["puzzle"], schema.to_the_ms(str(row["started"])), row["mode"]


def _answer(row: Row) -> tuple[object, ...]:
    rest = (row[name] for name in ("drill", "pattern", "time_ms", "seen"))
    return schema.to_the_ms(row["answered"]), *rest


def _rate_again(attempts: list[Row], start: int) -> None:
    """Rates the attempts from `start`, as if made in this order. Only a first attempt is rated."""
    rating, rated, seen = FIRST_RATING, 0, set()
    for number, row in enumerate(attempts):
        if number >= start and row["rating_after"] is not None:
            after = rating_after(rating, rated, row["puzzle_rating"], row["grade"] == Grade.SOLVED)
            ratings = (None, None) if row["puzzle"] in seen else (rating, after)
            row["rating_before"], row["rating_after"] = ratings
        if row["rating_after"] is not None:
            rating, rated = int(row["rating_after"]), rated + 1
        seen.add(row["puzzle"])


def _rewrite(db: sqlite3.Connection, attempts: Iterable[Row]) -> None:
    """Replaces all the attempts, with ids that give their order."""
    db.execute("DELETE FROM attempts")
    for number, row in enumerate(attempts, start=1):
        insert(db, "attempts", row | {"id": number})


def take_rows(
    ours: sqlite3.Connection, theirs: sqlite3.Connection, table: str, unless_we_have: str
) -> Counter[str]:
    """Copies each row of a table, unless one of ours meets the SQL condition for that row."""
    taken = Counter[str]()
    for row in select(theirs, f"SELECT * FROM {table} ORDER BY rowid"):
        if not ours.execute(f"SELECT 1 FROM {table} WHERE {unless_we_have}", row).fetchone():
            row.pop("id", None)
            taken[table] += insert(ours, table, row, "REPLACE")
    return taken
