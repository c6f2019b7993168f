"""What the pad says between games: what to remember, how the rival fared, and fair piles."""

from collections.abc import Mapping, Sequence

from nerts_cli.activities.people.known import People
from nerts_cli.activities.people.words import piles_in_words
from nerts_cli.activities.stats.loading import load_recent_losses
from nerts_cli.coach.themes import Theme
from nerts_cli.notation.words import counted, listed
from nerts_cli.people.evenings import Evenings, HeadToHead
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import Sheet
from nerts_cli.store.database import Store
from nerts_cli.ui.frame import Note


def to_remember(store: Store, sheet: Sheet, sheets: Sequence[Sheet]) -> Note | None:
    """Returns a tip for tonight: on the costliest habit in recent reviews, or else on merging."""
    if ME not in sheet.nerts_sizes:
        return None
    losses, evenings = load_recent_losses(store), Evenings(sheets)
    theme = max(losses.habits(), key=losses.cost_of, default=Theme.MERGE)
    rival = evenings.names.get(evenings.rival or "")
    goal = f" Try to finish ahead of {rival}." if rival in sheet.nerts_sizes else ""
    return Note(f"One thing for tonight. {theme.lesson}{goal}", "coach")


def against_rival(sheet: Sheet, sheets: Sequence[Sheet]) -> Note | None:
    """Says how the player did against the person next to catch, as of this sheet's start.

    If there was nobody then, it is whoever has become so with this sheet.
    """
    earlier = [s for s in sheets if s.rounds and s.rounds[0].played < sheet.rounds[0].played]
    before, now, alone = Evenings(earlier), Evenings([*earlier, sheet]), Evenings([sheet])
    if not (key := before.rival or now.rival) or not alone.against[key]:
        return None
    name = alone.names[key]
    tally = HeadToHead(key, [r for each in alone.against[key] for r in each.tally.rounds])
    leads, is_ahead = tally.leads, tally.level_lead > 0
    lead, side = sum(leads), "ahead of" if sum(leads) > 0 else "behind"
    if sheet.rules.first_out:
        wins = f"{counted(leads.count(1), 'win')} to {leads.count(-1)}"
        said = f"You are {side if lead else 'level with'} {name}, with {wins}"
    else:
        by = f"{counted(abs(lead), 'point')} {side}" if lead else "level with"
        said = f"You finished {by} {name}"
    if is_ahead != (lead > 0):
        counts = "counts" if is_ahead else "does not count"
        return Note(f"{said}. Allowing for the piles, that {counts} as ahead.")
    if not is_ahead:
        return Note(f"{said}.")
    if key in now.caught - before.caught:  # the pad cannot know that the evening is over
        return Note(f"{said}. End the evening ahead, and you have caught {name}!", "gain")
    games = (each.tally for one in earlier for each in Evenings([one]).against[key])
    is_first = bool(before.against[key]) and all(game.level_lead <= 0 for game in games)
    return Note(f"{said}{', for the first time' * is_first}!", "gain")


def fair_in_words(piles: Mapping[str, int], sheet: Sheet, people: People) -> str:
    said = f"{piles_in_words(piles, sheet.rules)}."
    if unrated := people.unrated(sheet.playing):
        said += f" Too few rounds show how {listed(unrated)} would do, so that is the usual pile."
    return said
