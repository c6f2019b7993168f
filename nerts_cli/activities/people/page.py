"""The report of `nerts people`, as one screen and as JSON."""

from bisect import bisect
from collections.abc import Sequence
from statistics import fmean

from nerts_cli.activities.people import words
from nerts_cli.activities.people.known import People
from nerts_cli.notation.words import capitalised, counted, listed, shortened, signed
from nerts_cli.people.deck_form import ENOUGH_FOR_CHANCE
from nerts_cli.people.evenings import LAST, TO_CATCH, Evening
from nerts_cli.people.fit import Person
from nerts_cli.people.names import key_of
from nerts_cli.ui.frame import Cell, Grid, Note, Page
from nerts_cli.ui.words.notices import typed

_NOBODY = (
    "Nobody yet. Keep score at your next game with `nerts score me Mum Dad`, or add a sheet with "
    "`nerts score --from FILE`. A few rounds show how you stand, and give you their stand-ins."
)
_HEADINGS = ("", "lead each evening", "your lead", "chance", "an even game")
_TO_CATCH = f"You catch somebody by finishing ahead on {TO_CATCH} evenings out of {LAST}."
_UNEQUAL = "* Some had unequal piles. Points, bars and chances allow for that."
_BY_DECK = "The chances rest on these evenings, and on your deck rounds since then."
_BY_SHEETS = (
    f"After {ENOUGH_FOR_CHANCE} rounds of `nerts deck`, the chances follow your practice too."
)
_CHARTED = 9  # evenings
_SPACED, ON_ONE_SCREEN = 4, 6  # people who fit: with a line between their charts, and without
_ABOVE, _BELOW = "▁▄█", "▔▀█"
_HEIGHTS = (0.12, 0.35)  # in strength, which at four players is about 2 and 7 points a round


def people_page(people: People, most: int | None = None) -> Page:
    """Returns the report, with at most `most` people. `people` come from `at_real_table`."""
    rival, evenings = people.next_to_catch(), people.evenings.against
    everybody = sorted(people, key=lambda person: (person is not rival, not person.rounds))
    if not everybody:
        return Page(_NOBODY)
    shown = everybody[:most]
    gap: list[tuple[Cell, ...]] = [("",) * len(_HEADINGS)] * (len(shown) <= _SPACED)
    rows = [row for each in shown for row in (*gap, *_rows(each, evenings[key_of(each.name)]))]
    sentences = tuple(_paragraph(each, evenings[key_of(each.name)]) for each in shown)
    tallies = [person.versus.tally for person in shown if person.versus]
    notes = {
        _UNEQUAL: not all(tally.is_level for tally in tallies),
        _BY_DECK if people.form else _BY_SHEETS: tallies,
        f"`nerts people` lists all {len(everybody)}.": shown != everybody,
    }
    said = "\n".join(note for note, holds in notes.items() if holds)
    grid = Grid(tuple(rows[len(gap) :]), _HEADINGS, sentences=sentences)
    return Page(_heading(people, rival), (grid, Note(said, "muted")) if said else (grid,))


def as_json(people: People, stand_ins: People) -> dict[str, object]:
    """Returns the report as JSON. Paces come from `stand_ins`, and all else from `people`."""

    def figures(person: Person, seated: Person) -> dict[str, object]:
        versus, pace_ms = person.versus, seated.stand_in.pace_ms
        evenings = people.evenings.against[key_of(person.name)]
        return {
            "name": person.name,
            "rounds": person.rounds,
            "lead": versus and round(versus.lead, 3),
            "pace": pace_ms / 1000 if pace_ms and (versus or seated.is_seen) else None,
            "chance": versus and round(versus.chance, 3),
            "handicap": versus and versus.piles[0] - versus.tally.rules.nerts_size,
            "evenings": [
                {"date": day.isoformat(), "rounds": rounds, "lead": round(fmean(tally.leads), 3)}
                for day, rounds, tally in evenings
            ],
        }

    rival = people.next_to_catch()
    return {"next": rival and rival.name, "people": [*map(figures, people, stand_ins)]}


def _heading(people: People, rival: Person | None) -> str:
    if rival:
        so_far = capitalised(words.times_ahead(people.evenings, key_of(rival.name)))
        rehearse = f"Rehearse with `nerts play --against {typed(rival.name)}`."
        return f"Next to catch: {rival.name}. {rehearse}\n{so_far}.\n{_TO_CATCH}"
    if caught := [each.name for each in people if key_of(each.name) in people.evenings.caught]:
        return f"Nobody is left to catch. You have caught {listed(caught)}.\n{_TO_CATCH}"
    if any(person.versus for person in people):
        return "Nobody is ahead of you."
    return "Too few rounds with you to say how you stand: `nerts score` adds more."


def _rows(person: Person, evenings: Sequence[Evening]) -> list[tuple[Cell, ...]]:
    """Returns a person's two rows, so that each evening's bar can point up or down."""
    name, (above, below) = shortened(person.name, 14), _chart(evenings[-_CHARTED:])
    if not (versus := person.versus):
        rounds = Note(f"in {counted(person.rounds, 'round')}", "muted")
        return [(name, above, "too few to say", "", ""), ("", below, rounds, "", "")]
    tally, (theirs, mine) = versus.tally, versus.piles
    lead = f"{signed(round(tally.level_lead)) or 0} a round"
    if tally.rules.first_out:
        lead = f"{counted(tally.leads.count(1), 'win')} to {tally.leads.count(-1)}"
    rounds = Note(
        f"in {counted(len(tally.rounds), 'round')}{'' if tally.is_level else '*'}", "muted"
    )
    piles = (f"their pile {theirs}", f"yours {mine}") if versus.cards else ("equal piles", "")
    chance = words.about(versus.chance, marks=("<", "", ">"))
    return [(name, above, lead, chance, piles[0]), ("", below, rounds, "", Note(piles[1], "muted"))]


def _chart(evenings: Sequence[Evening]) -> tuple[Note, Note]:
    leads = [each.tally.strength_ahead for each in evenings]
    above = (_ABOVE[bisect(_HEIGHTS, n)] if n > 0 else " " if n else "·" for n in leads)
    below = (_BELOW[bisect(_HEIGHTS, -n)] if n < 0 else " " for n in leads)
    return Note(" ".join(above), "good"), Note(" ".join(below), "loss")


def _paragraph(person: Person, evenings: Sequence[Evening]) -> str:
    """Puts a person's rows into sentences, for `--plain`."""
    name, versus = person.name, person.versus
    said = [
        f"On {each.day.day} {each.day:%B} {words.how_it_went(name, each.tally)}."
        for each in evenings[-LAST:]
    ]
    if not versus:
        return " ".join([f"{name}: {counted(person.rounds, 'round')}, too few to say.", *said])
    overall = f"Over {counted(len(versus.tally.rounds), 'round')}"
    overall += f" {words.how_it_went(name, versus.tally)}."
    said = said if len(said) > 1 else []
    return " ".join([*said, overall, words.chance_today(versus), words.even_game(name, versus)])
