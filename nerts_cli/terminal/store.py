"""The store, for the length of one command."""

from collections.abc import Iterator
from contextlib import contextmanager

from nerts_cli.store.database import Store, open_store
from nerts_cli.terminal.printing import warn
from nerts_cli.ui.words.notices import take_warnings


@contextmanager
def sitting() -> Iterator[Store]:
    """However it ends, whatever the store has yet to tell goes to standard error."""
    store = open_store()
    try:
        with store:
            yield store
    finally:
        warn(take_warnings(store))
