"""The rivals that a blank form starts with: the `against` setting, or the people last played."""

from dataclasses import dataclass

from nerts_cli.activities.people.known import load_people
from nerts_cli.match.seating import Seating
from nerts_cli.notation.positions import format_name
from nerts_cli.store.database import Store
from nerts_cli.store.settings import Settings


@dataclass(frozen=True)
class KnownRivals:
    """The player's usual rivals and their paces, to be written into a position."""

    rivals: tuple[Seating, ...] = ()
    pace_ms: int | None = None  # the player's own, to compare with theirs

    def own_lines(self) -> list[str]:
        """Returns the position's line for the player's pace, if that is known."""
        return [f"pace: {self.pace_ms / 1000:g}"] if self.pace_ms else []

    def rival_lines(self, seat: int, *entries: str) -> list[str]:
        """Returns the position's lines for one rival, with any `entries` for their cards."""
        rival = self.rivals[seat - 1] if seat <= len(self.rivals) else Seating()
        known = {"pace": rival.pace_ms and f"{rival.pace_ms / 1000:g}", "style": rival.style}
        said = [*(f"{key}: {value}" for key, value in known.items() if value), *entries]
        if rival.name:  # on a line of its own, a name is read whatever it holds
            return [f"[rival {format_name(rival.name)}]", *filter(None, ["; ".join(said)])]
        return [f"[rival] {'; '.join(said)}".strip()]


def known_rivals(store: Store, settings: Settings) -> KnownRivals:
    people = load_people(store)
    rivals = tuple(map(people.seating, settings.against)) or tuple(people.company())
    is_timed = bool(rivals and people.form) or any(rival.matched for rival in rivals)
    return KnownRivals(rivals, people.form.pace_ms() if is_timed else None)
