"""The home screen's line on the rival who is next to catch."""

from nerts_cli.app.people.known import load_people
from nerts_cli.app.people.words import about
from nerts_cli.notation.words import shortened
from nerts_cli.store.database import Store


def next_to_catch(store: Store) -> str:
    """Nothing, if nobody is known to be ahead."""
    if not (rival := load_people(store).next_to_catch()) or not (versus := rival.versus):
        return ""
    return f"{shortened(rival.name, 16)}: you would finish ahead {about(versus.chance, 'game')}"
