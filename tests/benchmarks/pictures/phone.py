"""The picture of a phone, at a table on loopback. It shows the page alone, and so no link."""

from nerts_cli.room import messages
from tests.net.phones import Phone, chromium
from tests.net.tables import Table, make_move, order

MOVES = 22  # by each person, which is about half a round


def phone() -> bytes:
    """The host's own seat, which moves to the phone in mid-round."""
    with chromium() as browser, Table(seed=1) as table:
        people = [table.host, *map(table.join, ("Mum", "Dad", "Gran"))]
        table.deal()
        for person in people * MOVES:
            order(person, messages.AskForState)
            make_move(person)
        table.skip(2000)  # so that no foundation is still lit
        link = table.hosting.invitation.links[0].own
        shown = Phone(browser, table, link=link)
        shown.is_playing()
        shown.agrees_with(table, seat=0)
        return shown.page.screenshot()
