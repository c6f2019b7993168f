"""The home screen's line on the rival who is next to catch. It must be quick to import."""

from nerts_cli.store.database import Store


def rival_to_catch(store: Store) -> list[tuple[str, str]]:
    """Its row, if there is one."""
    from nerts_cli.app.people.words import times_ahead
    from nerts_cli.notation.words import shortened
    from nerts_cli.people.evenings import Evenings
    from nerts_cli.store.sheets import load_sheets

    evenings = Evenings(load_sheets(store))
    if not (key := evenings.rival):
        return []
    return [("To catch", f"{shortened(evenings.names[key], 12)}: {times_ahead(evenings, key)}")]
