"""`nerts people`, as one screen and as JSON."""

from nerts_cli.app.frame import Cell, Grid, Note, Page
from nerts_cli.app.notices import typed
from nerts_cli.app.people import words
from nerts_cli.app.people.known import People
from nerts_cli.notation.words import counted, shortened, signed
from nerts_cli.people.fit import Comparison, Person
from nerts_cli.people.worth import worth
from nerts_cli.training.trends import trend

_NOBODY = (
    "Nobody yet. Keep score at your next game with `nerts score me Mum Dad`, or add a sheet with "
    "`nerts score --from FILE`. A few rounds show how you stand, and give you their stand-ins."
)
_ASSUMED = "This assumes that gains here carry to real cards. Your next sheet will tell."
_HEADINGS = ("", "rounds", "your lead", "the gap", "chance", "handicap", "how sure")


def people_page(people: People) -> Page:
    everybody = sorted(people, key=lambda p: (p.versus is None, p.versus and p.versus.chance))
    if not everybody:
        return Page(_NOBODY)
    compared = [person for person in everybody if person.versus]
    rows, sentences = tuple(map(_row, everybody)), tuple(map(_paragraph, everybody))
    if not compared:
        heading = "Too few rounds with you to say how you stand: `nerts score` adds more."
        return Page(heading, (Grid(rows, _HEADINGS, sentences=sentences),))
    rival = people.next_to_catch()
    standing = f"Next to catch: {rival.name}." if rival else "Nobody is ahead of you."
    rival = rival or compared[0]
    told = _paragraph(rival)
    others = tuple(each for each in sentences if each != told) or ("That is everybody.",)
    star = "* By your play here. " if any(_is_by_training(p.versus) for p in compared) else ""
    return Page(
        f"{standing} Rehearse with `nerts play --against {typed(rival.name)}`.",
        (
            told,
            Grid(rows, _HEADINGS, sentences=others),
            *filter(None, [_fair(people)]),
            Note(star + _ASSUMED, "muted"),
        ),
    )


def as_json(people: People) -> dict[str, object]:
    def figures(person: Person) -> dict[str, object]:
        versus, pace_ms = person.versus, person.stand_in.pace_ms
        return {
            "name": person.name,
            "rounds": person.rounds,
            "lead": versus and round(versus.lead, 3),
            "pace": pace_ms / 1000 if pace_ms and (versus or person.is_seen) else None,
            "chance": versus and round(versus.chance, 3),
            "handicap": versus and versus.handicap,
        }

    return {"people": [*map(figures, people)]}


def _row(person: Person) -> tuple[Cell, ...]:
    name = shortened(person.name, 10)
    if not (versus := person.versus):
        return name, str(person.rounds), "", "", "", "", Note("too few", "muted")
    lead = signed(round(versus.lead)) or "0"
    if versus.rules.first_out:
        lead = f"{versus.leads.count(1)} to {versus.leads.count(-1)}"
    way = _way(versus)
    gap = Note(_gap(versus), "good" if way == 1 else "loss" if way else "muted")
    cards = f"{signed(versus.cards)} card{'s' if abs(versus.cards) > 1 else ''}"
    even = cards if versus.cards else "no change"
    return (
        name,
        str(person.rounds),
        lead,
        gap,
        words.about(versus.chance, marks=("<", "", ">")),
        even,
        words.sureness(versus),
    )


def _paragraph(person: Person) -> str:
    if not (versus := person.versus):
        return f"{person.name}: {counted(person.rounds, 'round')} with you, too few to say."
    gained = ""
    if not versus.rules.first_out:
        points = round(versus.gained * worth(versus.rules, 4).strength)
        gained = f", by {counted(abs(points), 'point')} a round"
    training = f"Since then your play here has {'improved' if versus.gained > 0 else 'slipped'}"
    said = (
        words.record(person.name, versus),
        f"On the sheets, the gap is {_gap(versus)}." if trend(versus.even_leads) else "",
        f"{training}{gained}." if versus.gained else "",
        words.chance_today(versus),
        words.even_game(person.name, versus),
        f"These figures are {words.sureness(versus)}.",
    )
    return " ".join(filter(None, said))


def _is_by_training(versus: Comparison | None) -> bool:
    return bool(versus and versus.gained and not trend(versus.even_leads))


def _way(versus: Comparison) -> int | None:
    """1 if the player is gaining, and -1 if slipping: by the sheets, or else by their play here."""
    way = trend(versus.even_leads)
    return way or (versus.gained > 0) - (versus.gained < 0) or way


def _gap(versus: Comparison) -> str:
    if not (way := _way(versus)):
        return "too soon" if way is None else "steady"
    was_behind = sum(versus.even_leads[: len(versus.even_leads) // 2 + 1]) < 0
    star = "*" if _is_by_training(versus) else ""
    return f"{'closing' if (way > 0) == was_behind else 'widening'}{star}"


def _fair(people: People) -> str:
    sheet = people.last_sheet()
    if not sheet or len({*(piles := people.fair_piles(sheet.playing, sheet.rules)).values()}) < 2:
        return ""
    return f"For a close game all round: {words.piles_in_words(piles, sheet.rules)}."
