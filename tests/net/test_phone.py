"""The page, as a person's thumb and eyes meet it."""

from functools import partial
from itertools import combinations

import pytest

from nerts_cli.app.room import messages
from nerts_cli.coach.review import rounds
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.net.hosting import Hosting, Where
from nerts_cli.store.encoding import encode_move
from tests.app.room.rooms import stacked
from tests.match.company import move_by
from tests.net.phones import Phone, chromium, expect
from tests.net.tables import Table, make_move, order, until

MUM = stacked("AS AH QC 2S", "KS 8S 7H 2C", "3D 4D 9H 5D 6D 7D")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def playing(browser):
    with Table(decks=[stacked("2S"), MUM]) as table:
        phone = Phone(browser, table, "Mum")
        table.deal()
        phone.is_playing()
        yield table, phone
        assert not phone.troubles


def moves_of(table, seat=1):
    order(table.host, messages.Look)
    return [encode_move(each.move) for each in table.host.heard.seen.events if each.seat == seat]


def test_a_tap_sends_up_and_two_taps_or_a_drag_build(playing):
    table, phone = playing
    phone.tap("AS")
    phone.shows("#nerts", "AH")
    phone.drag("AH", "#foundations")
    phone.shows("#foundations", "AS", "AH")
    phone.tap("7H", "8S")
    phone.shows(phone.pile(2), "8S", "7H")
    phone.drag("QC", phone.pile(3))
    phone.shows("#nerts", "2S")
    phone.tap("#stock")
    phone.shows("#waste", "9H")
    phone.tap("9H", "KS")
    phone.sees("needs a black 10")
    assert moves_of(table) == ["AS>F", "AH>F", "7H>2", "QC>3", "turn"]


def test_a_tap_sends_up_even_with_another_card_picked_or_when_it_slides(browser):
    with Table(decks=[stacked(), stacked("9D", "AS AH 7H 2C")]) as table:
        phone = Phone(browser, table, "Mum")
        table.deal()
        phone.is_playing()
        phone.tap("9D", "AS")
        phone.shows("#foundations", "AS")
        phone.drag("AH", by=17)
        phone.shows("#foundations", "AS", "AH")


def test_the_sheet_can_be_read_after_the_host_has_gone_and_the_table_comes_back(browser):
    rules = Rules("racing-demon", call="auto", call_bonus=10, nerts_size=1, target=1)
    with Table(rules, decks=[stacked("AS", size=1)]) as table:
        phone = Phone(browser, table, "Christopher")
        table.deal()
        order(table.host, messages.Play, "AS>F", 0)
        phone.sees("Alex wins the game.")
        assert all(box["width"] >= 64 for box in phone.boxes("td:first-child"))
        table.hosting.close()
        phone.sees("The host has left")
        expect(phone.page.locator("#banner")).to_be_hidden()
        table.hosting = Hosting.resume(Where(), table.now_ms)
        phone.sees("Ready for another game")


def test_a_double_tap_neither_zooms_nor_plays_twice(playing):
    table, phone = playing
    for place, shown, card in (("AS", "#nerts", "AH"), ("#stock", "#waste", "9H")):
        point = phone.point_of(place)
        phone.tap(place)
        phone.shows(shown, card)
        phone.later(200)
        phone.page.touchscreen.tap(*point)
    phone.tap("7H", "8S")
    phone.shows(phone.pile(2), "8S", "7H")
    assert moves_of(table) == ["AS>F", "turn", "7H>2"]
    assert phone.page.evaluate("visualViewport.scale") == 1
    assert phone.page.evaluate("getComputedStyle(stock.firstChild).touchAction") == "none"


def test_a_pause_turns_every_card_face_down(playing):
    table, phone = playing
    phone.page.get_by_role("button", name="Pause").tap()
    phone.sees("Paused by Mum.")
    phone.shows("#table")
    backs = {"#nerts": 1, "#waste": 0, "#piles": 4, "#rivals": 5}
    assert {part: phone.page.locator(f"{part} .back").count() for part in backs} == backs
    phone.tap("#play-on")  # too soon to have been meant
    assert order(table.host, messages.Look) and table.host.heard.state.phase == "paused"
    phone.later(1000)
    phone.tap("#play-on")
    until(table.host, lambda heard: heard.state.phase == "countdown")
    table.skip(3000)
    phone.shows("#nerts", "AS")
    phone.shows("#piles", "KS", "8S", "7H", "2C")
    expect(phone.page.locator("#rivals [data-card]")).to_have_count(5)


def test_a_reload_a_locked_screen_and_a_resumed_host_need_no_tap(playing):
    table, phone = playing
    phone.tap("AS")
    phone.shows("#nerts", "AH")
    phone.page.goto(table.site.origin)
    phone.sees("not this table's")
    phone.page.goto(table.link)
    phone.shows("#nerts", "AH")
    phone.page.reload()
    phone.shows("#nerts", "AH")
    lock = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for hidden, phase in ((True, "waiting"), (False, "playing")):
        phone.page.evaluate(lock, hidden)
        until(table.host, lambda heard, phase=phase: heard.state.phase == phase)
    table.restart()
    phone.sees("The game is back")
    assert [guest.name for guest in table.host.heard.state.guests] == ["Alex", "Mum"]


def test_a_laptop_plays_with_the_mouse_or_the_keys_and_cards_have_names(browser):
    with Table(decks=[stacked(), MUM]) as table:
        laptop = Phone(browser, table, "Mum", size=(1280, 720), touch=False)
        table.deal()
        laptop.is_playing()
        button = partial(laptop.page.get_by_role, "button")
        button(name="Nerts: 13, Ace of spades, playable").click()
        laptop.shows("#nerts", "AH")
        laptop.page.evaluate("document.activeElement.blur()")
        laptop.page.keyboard.press("Space")
        laptop.shows("#waste", "9H")
        for name in ("7 of hearts", "8 of spades"):
            button(name=name).press("Enter")
        laptop.shows(laptop.pile(2), "8S", "7H")


def test_the_door_says_what_is_wrong_and_a_name_stays_text(browser):
    with Table(PRESETS["family"]) as table:
        stranger = Phone(browser, table, link=table.link[:-1])
        stranger.sees("Scan the host's code again")
        assert "Alex" not in stranger.page.content()
        stranger.page.goto(table.link)
        stranger.knock("alex")
        stranger.sees("is taken")
        stranger.knock("<img src=x onerror=f()>")
        stranger.sees("You are <img src=x onerror=f()>.")
        stranger.sees("The first to go out wins the game.")
        assert not stranger.page.locator("img").count() and not stranger.troubles
        assert all(url.startswith(table.site.origin) for url in stranger.fetched)
        order(table.host, messages.Remove, "<img src=x onerror=f()>")
        stranger.sees("taken you off the table")


@pytest.mark.parametrize("size", [(360, 640), (360, 560), (640, 360)])
def test_eight_players_and_six_piles_fit_with_no_scrolling(browser, size):
    rivals = [Seating(f"Great-grandmother {n}", "steady", 1500) for n in range(6)]
    with Table(Rules(work_piles=6, nerts_size=20), rivals=rivals) as table:
        phone = Phone(browser, table, "Mum", size)
        table.deal()
        table.skip(40_000)
        phone.is_playing()
        expect(phone.page.locator("#foundations [data-card]").nth(11)).to_be_visible()
        for box in phone.boxes(".card, button, #rivals li"):
            assert min(box["x"], box["y"], size[0] - box["right"], size[1] - box["bottom"]) >= 0
        targets = phone.boxes("#table .pile, #hand [data-place], #hand button, header button")
        assert all(min(box["width"], box["height"]) >= 44 for box in targets) and len(targets) > 12
        for one, other in combinations(phone.boxes("#table > *"), 2):
            apart = (
                one["bottom"] - other["y"],
                other["bottom"] - one["y"],
                one["right"] - other["x"],
            )
            assert min(*apart, other["right"] - one["x"]) < 1


@pytest.mark.many_playouts
def test_a_whole_game_by_touch_ends_with_the_sheet_and_a_lesson(browser, monkeypatch):
    monkeypatch.setattr(rounds, "review_round", partial(rounds.review_round, playouts=6000))
    with Table(Rules(nerts_size=4), seed=5, rounds=1) as table:
        phone = Phone(browser, table, "Mum")
        phone.page.get_by_role("button", name="I’m ready").tap()
        order(table.host, messages.Ready, True)
        until(table.host, lambda heard: heard.state.phase == "countdown")
        table.skip(3000)
        play_by_touch(table, phone)
        phone.sees("went out")
        phone.sees("Your lesson")
        expect(phone.page.get_by_text("Looking back")).to_be_hidden()
        own = phone.page.locator("tr.own td")
        expect(own.first).to_have_text("You")
        assert int(own.last.inner_text()) == table.host.heard.seen.scores[1]
        assert table.host.heard.seen.game_over and not phone.troubles


def play_by_touch(table, phone, style="no-merge"):
    """Mum's moves are chosen from her own view, which the page has no need of."""
    phone.is_playing()
    while not table.host.heard.seen.round_over:
        made, seen = len(moves_of(table)), table.room.play.match.seen_by(1)
        card, _, place = encode_move(move_by(style, seen)).partition(">")
        if place:
            phone.tap(card) if place == "F" else phone.drag(card, phone.pile(place))
        else:
            phone.tap({"turn": "#stock", "stuck": "#stuck", "call": "#call"}[card])
        until(table.host, lambda heard, made=made: sum(e.seat for e in heard.seen.events) > made)
        make_move(table.host, "careless")
        table.skip(1000)
