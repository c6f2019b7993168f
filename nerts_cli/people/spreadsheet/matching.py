"""Matches a sheet from a file with the stored ones. Likeness only decides whether to ask."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from difflib import SequenceMatcher

from nerts_cli.people.names import key_of
from nerts_cli.people.sheet import Sheet, SheetKind, SheetRound, after

# Of the shorter sheet, the share that the other must have. It takes more where a name differs,
# and under first-out, where winners often agree by chance.
_ALIKE, _VERY_ALIKE = 0.5, 0.8
_COMPARED = 200  # rounds under first-out, since that takes time with their square
_SLIPS = 2  # rows by which a mended sheet may have shifted


def names_here(read: Sheet, stored: Sheet) -> dict[str, str]:
    """Returns what `stored` calls each player of `read`. A renamed column keeps its name."""
    spelled = {key_of(name): name for name in stored.names}
    given = stored.renamed - {spelled.get(key_of(name)) for name in read.names}
    in_place = {
        name: own for name, own in zip(read.names, stored.names, strict=False) if own in given
    }
    return {name: spelled.get(key_of(name)) or in_place.get(name, name) for name in read.names}


def grown(stored: Sheet, read: Sheet) -> Sheet | None:
    """Returns `stored` with the further rows of `read`, if `read` begins with exactly its rows."""
    read = _called(read, names_here(read, stored))
    if len(read.rounds) < len(stored.rounds) or not _begin_alike(stored, read):
        return None
    sheet = replace(stored, names=tuple(dict.fromkeys([*stored.names, *read.names])))
    for played in read.rounds[len(stored.rounds) :]:
        sheet = sheet.with_round(played.entries, played.played)
        sheet = replace(sheet, nerts_sizes=read.nerts_sizes)
    return sheet


def as_one(own: Sheet, copy: Sheet) -> Sheet | None:
    """Returns `own` with any further rows of another machine's `copy`, if both are of one file."""
    if not (own.rounds and copy.rounds):
        return None
    # Two evenings may well begin with the same winners.
    is_dated = _is_dated(own) and _is_dated(copy)
    if own.rules.first_out and not is_dated and len(own.rounds) != len(copy.rounds):
        return None
    copy = _called(copy, {there: here for here, there in names_here(own, copy).items()})
    shorter = replace(own, rounds=own.rounds[: len(copy.rounds)])
    return (both := grown(shorter, copy)) and max(own, both, key=lambda sheet: len(sheet.rounds))


def in_place_of(stored: Sheet, read: Sheet) -> Sheet:
    """Returns `read` under the number of `stored`, and with its dates if `read` has none."""
    sheet = replace(_called(read, names_here(read, stored)), started=stored.started)
    if _is_dated(read):
        return sheet
    rounds: list[SheetRound] = []
    for played, old in zip(
        sheet.rounds, (*stored.rounds, *stored.rounds[-1:] * len(read.rounds)), strict=False
    ):
        last = rounds[-1].played if rounds else None
        rounds.append(replace(played, played=after(old.played, last)))
    return replace(sheet, rounds=tuple(rounds))


def likeness(stored: Sheet, read: Sheet) -> float:
    """Returns how alike two sheets are, up to 1, or 0 if nothing suggests that they are one."""
    names = names_here(read, stored)
    new = [name for name in read.names if names[name] not in stored.names]
    if stored.rules.first_out != read.rules.first_out or len(new) > len(read.names) / 2:
        return 0
    mended = [name for name in stored.names if name not in names.values()][: len(new)]
    names |= zip(new, mended, strict=False)
    both = [name for name in stored.names if name in names.values()]
    ours, theirs = _scores(stored, both), _scores(_called(read, names), both)
    shorter = min(len(ours), len(theirs))
    if read.rules.first_out:
        if _is_dated(stored) and _is_dated(read) and not _share_a_day(stored, read):
            return 0
        size = min(shorter, _COMPARED)
        matcher = SequenceMatcher(None, ours[: size + _SLIPS], theirs[: size + _SLIPS], False)
        share = min(1, sum(block.size for block in matcher.get_matching_blocks()) / size)
        return share if share >= min(_VERY_ALIKE, max(size - 1, 1) / size) else 0
    anywhere = (Counter(ours) & Counter(theirs)).total()
    pairs = [each for rows in zip(ours, theirs, strict=False) for each in zip(*rows, strict=True)]
    in_place = [one == other for one, other in pairs if (one, other) != (None, None)]
    share = max(
        anywhere / shorter if anywhere > 1 else 0,
        sum(in_place) / max(len(in_place), 1),
        _ALIKE * (ours[0] == theirs[0]),  # as when one was read as running totals
    )
    return share if share >= (_VERY_ALIKE if mended else _ALIKE) else 0


def _called(sheet: Sheet, names: Mapping[str, str]) -> Sheet:
    def call(name: str) -> str:
        return names.get(name, name)

    return replace(
        sheet,
        names=tuple(map(call, sheet.names)),
        nerts_sizes={call(name): cards for name, cards in sheet.nerts_sizes.items()},
        rounds=tuple(
            replace(played, entries={call(name): each for name, each in played.entries.items()})
            for played in sheet.rounds
        ),
    )


def _begin_alike(stored: Sheet, read: Sheet) -> bool:
    def results(played: SheetRound) -> dict[str, tuple[int, int]]:
        return {name: (entry.points, entry.dealt) for name, entry in played.entries.items()}

    has_days = _is_dated(stored) and _is_dated(read)
    return stored.rules == read.rules and all(
        results(old) == results(new) and (not has_days or _is_one_day(old, new))
        for old, new in zip(stored.rounds, read.rounds, strict=False)
    )


def _scores(sheet: Sheet, names: Sequence[str]) -> list[tuple[int | None, ...]]:
    rounds = ({name: each.points for name, each in r.entries.items()} for r in sheet.rounds)
    return [tuple(map(points.get, names)) for points in rounds]


def _is_dated(sheet: Sheet) -> bool:
    """Whether a sheet has real dates. A file with none is dated when it was read."""
    return sheet.kind is not SheetKind.FILE or sheet.rounds[0].played != sheet.started


def _is_one_day(one: SheetRound, other: SheetRound) -> bool:
    """Whether two rounds are of one day, in whichever time zone each was read."""
    return abs(one.played - other.played) < timedelta(hours=23)


def _share_a_day(stored: Sheet, read: Sheet) -> bool:
    days = ({each.played.astimezone().date() for each in s.rounds} for s in (stored, read))
    return bool(set.intersection(*days))
