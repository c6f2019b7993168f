"""The page in the engines of an iPhone and of Firefox, as it is reached on a home network."""

import pytest

from nerts_cli.room import messages
from nerts_cli.store.encoding import encode_move
from tests.net.browsers import Firefox, WebKit
from tests.net.tables import Table, order, until
from tests.room.rooms import stacked

MUM = stacked("AS AH QC 2S", "KS 8S 7H 2C", "3D 4D 9H")
PLACES = ("#nerts", "#piles", "#waste", "#foundations")
AFTER_PLAY = [["AH"], ["KS", "8S", "7H", "2C"], ["9H"], ["AS"]]


@pytest.fixture(params=[WebKit, Firefox])
def browser(request, tmp_path):
    with request.param(tmp_path) as browser:
        browser.start()
        yield browser


@pytest.mark.slow
def test_a_phone_joins_plays_and_reloads_outside_a_secure_context(browser):
    with Table(decks=[stacked("2S"), MUM]) as table:
        browser.go(table.link.replace("127.0.0.1", browser.host))
        assert browser.value("window.isSecureContext") is False
        browser.tap("#name")
        browser.type("Mum")
        browser.tap("#enter")
        browser.tap("#ready", after_ms=1100)  # once the lobby has stood long enough to be read
        until(table.host, lambda received: received.state.guests[-1].ready)
        table.deal()

        browser.sees('#nerts [data-card="AS"]')
        browser.tap("#stock")
        browser.sees('#waste [data-card="9H"]')
        browser.tap('#nerts [data-card="AS"]')
        until(table.host, lambda received: received.seen.view.foundations)
        browser.sees('#nerts [data-card="AH"]')
        assert [browser.cards(place) for place in PLACES] == AFTER_PLAY

        browser.value("window.isOld = true")
        browser.reload()
        browser.sees('#nerts [data-card="AH"]')
        assert not browser.value("window.isOld")
        assert [browser.cards(place) for place in PLACES] == AFTER_PLAY
        browser.tap('#nerts [data-card="AH"]')
        until(table.host, lambda received: received.seen.view.foundations[1:])

        order(table.host, messages.AskForState)
        moves = [(each.seat, encode_move(each.move)) for each in table.host.received.seen.events]
        assert moves == [(1, "turn"), (1, "AS>F"), (1, "AH>F")]
        assert [guest.name for guest in table.host.received.state.guests] == ["Alex", "Mum"]
        # One error on purpose shows that any other would have been heard.
        browser.value("new Promise((done) => setTimeout(() => { setTimeout(done); onPurpose(); }))")
        assert ["onPurpose" in each for each in browser.troubles()] == [True], browser.troubles()
