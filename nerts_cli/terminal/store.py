"""Opens the store for the length of one command."""

from collections.abc import Iterator
from contextlib import contextmanager

from nerts_cli.store.database import Store, open_store
from nerts_cli.terminal.printing import warn
from nerts_cli.ui.words.notices import take_warnings


@contextmanager
def opened_store() -> Iterator[Store]:
    """Opens the store. On closing, however that comes, it prints any warnings not yet shown."""
    store = open_store()
    try:
        with store:
            yield store
    finally:
        warn(take_warnings(store))
