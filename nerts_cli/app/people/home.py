"""The home screen's line on the rival who is next to catch. It must be quick to import."""

from nerts_cli.notation.words import shortened
from nerts_cli.store.database import Store
from nerts_cli.store.games import has_kept_score


def rival_to_catch(store: Store) -> list[tuple[str, str]]:
    """Its row, if anybody is known to be ahead."""
    if not has_kept_score(store):
        return []
    from nerts_cli.app.people.known import load_people
    from nerts_cli.app.people.words import about

    if not (rival := load_people(store).next_to_catch()) or not rival.versus:
        return []
    chance = about(rival.versus.chance, "game")
    return [("To catch", f"{shortened(rival.name, 16)}: you would be ahead {chance}")]
