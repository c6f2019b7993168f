"""Every tap counts, once, as it was meant. The gaps between them are a quick player's."""

from contextlib import ExitStack
from functools import partial
from random import Random

import pytest

from nerts_cli.engine.moves import STUCK
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.room import messages
from tests.net.phones import QUICK_MS, Phone
from tests.net.tables import Table, has_made, make_move, moves_of, order, until
from tests.room.rooms import stacked

MUM = stacked("AS AH QC 2S", "KS 8S 7H 2C", "3D 4D 9H 5D 6D 7D")
RUN = stacked("KD", "AS 2S 3S 4S")


@pytest.fixture
def deal(browser):
    def deal(deck=MUM, hosts=None, **options):
        table = opened.enter_context(Table(decks=[hosts or stacked("2S"), deck]))
        phones.append(phone := Phone(browser, table, "Mum", **options))
        table.deal()
        phone.is_playing()
        return table, phone

    phones = []
    with ExitStack() as opened:
        yield deal
        assert not any(phone.troubles for phone in phones)


def test_a_tap_sends_up_and_two_taps_or_a_drag_build(deal):
    table, phone = deal()
    phone.tap("AS")
    phone.drag("AH", "#foundations")
    phone.shows("#foundations", "AS", "AH")
    phone.tap("7H", "8S")
    phone.shows(phone.pile(2), "8S", "7H")
    phone.drag("QC", phone.pile(3))
    phone.shows("#nerts", "2S")
    phone.tap("#stock", "9H", "KS")
    phone.sees("needs a black 10, not")
    assert has_made(table, ["AS>F", "AH>F", "7H>2", "QC>3", "turn"])


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("lag_ms", [0, 250])
def test_eight_taps_a_second_on_the_stock_are_eight_turns(deal, lag_ms):
    table, phone = deal()
    phone.lag(lag_ms)
    phone.tap(*["#stock"] * 16)
    phone.lag(0)
    assert has_made(table, ["turn"] * 16)
    phone.agrees_with(table)
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_run_across_piles_shows_at_once_and_outpaces_the_host(deal):
    table, phone = deal(RUN, stacked("KD"))
    phone.lag(250)
    for card in ("AS", "2S", "3S", "4S"):
        phone.tap(card)
        assert phone.cards("#foundations") == [card]
    phone.lag(0)
    assert has_made(table, ["AS>F", "2S>F", "3S>F", "4S>F"])


def test_taps_on_one_spot_send_up_a_whole_run(deal):
    hosts = stacked("AH AS 2H", "KS KH KC KD")
    table, phone = deal(stacked("3H 2S KD KC", "4S QS QH QC"), hosts)
    phone.tap("3H", "4S", "2S", "3H")
    for move in ("AH>F", "AS>F", "2H>F"):
        order(table.host, messages.PlayMove, move, 0)
    phone.agrees_with(table)
    phone.lag(250)
    phone.tap(*[phone.point_of("2S")] * 2)
    assert phone.cards(phone.pile(1)) == ["4S"]


def test_a_card_that_has_only_just_turned_up_is_not_played_by_a_double_tap(deal):
    table, phone = deal()
    point = phone.point_of("AS")
    phone.tap(point)
    phone.shows("#nerts", "AH")
    phone.later(80)
    phone.page.touchscreen.tap(*point)
    phone.tap("#stock")
    phone.tap(point)
    assert has_made(table, ["AS>F", "turn", "AH>F"])


@pytest.mark.parametrize("lifts_first", [0, 1])
def test_overlapping_thumbs_count_in_the_order_that_they_landed(deal, lifts_first):
    table, phone = deal(RUN, stacked("KD"))
    for one, other in (("AS", "2S"), ("3S", "#stock")):
        thumbs = [(0, phone.point_of(one)), (1, phone.point_of(other))]
        phone.later()
        phone.touch("Start", thumbs[0])
        phone.later(30)
        phone.touch("Start", *thumbs)
        phone.touch("End", thumbs[lifts_first])
        phone.touch("End")
    assert has_made(table, ["AS>F", "2S>F", "3S>F", "turn"])


def test_a_card_that_can_go_up_does_though_another_is_picked_or_the_tap_slides(deal):
    table, phone = deal(stacked("AD KD", "2H 2S AH AS"))
    phone.tap("AD")
    phone.shows("#nerts", "KD")
    left = phone.boxes(phone.pile(3))[0]["left"]
    phone.drag((left + 7, phone.point_of("AH")[1]), by=(-15, 0), ms=60)  # onto 2♠, where it fits
    phone.tap("AS", "KD", "2H")
    assert has_made(table, ["AD>F", "AH>F", "AS>F", "2H>F"])


def test_a_picked_card_that_fits_is_not_built_on_one_that_can_go_up(deal):
    table, phone = deal(stacked("2H", "AS 2S 3S KC"), stacked("KD"))
    phone.tap("AS", "2S", "2H", "3S")
    assert has_made(table, ["AS>F", "2S>F", "3S>F"])


@pytest.mark.parametrize("rest_ms", [0, 400])
def test_a_flick_sends_up_where_a_drag_that_slows_down_builds(deal, rest_ms):
    table, phone = deal(stacked("AH AD AC", "2S KS KH KC"))
    phone.drag("AH", by=(0, -90), ms=80, rests_ms=(rest_ms, 0))
    phone.drag("AD", by=(0, -90), ms=120, rests_ms=(0, 70))
    assert has_made(table, ["AH>F", "AD>1"])


def test_a_flick_of_a_waste_card_that_cannot_go_up_does_not_take_the_space(deal):
    table, phone = deal(stacked("9D", "KS KH AC KC"))
    phone.tap("AC", "#stock")
    phone.agrees_with(table)
    (waste,) = phone.cards("#waste")
    phone.drag(waste, phone.pile(3), ms=80)
    phone.sees("on a foundation")
    phone.drag(waste, phone.pile(3), ms=80, rests_ms=(0, 70))
    assert has_made(table, ["AC>F", "turn", f"{waste}>3"])


def test_a_dragged_run_is_carried_whole_and_leaves_no_twin(deal):
    table, phone = deal(stacked("6S", "8S 7H 8C KD"))
    phone.tap("7H", "8S", "6S", "7H")
    phone.agrees_with(table)
    before = phone.boxes('#own [data-card="7H"], #own [data-card="6S"]')
    phone.drag("7H", "8C", lifts=False)
    after = phone.boxes('[data-card="7H"], [data-card="6S"]')
    assert len(after) == 2 and all(
        b["x"] - a["x"] > 100 for a, b in zip(before, after, strict=True)
    )
    phone.touch("End")
    phone.shows(phone.pile(3), "8C", "7H", "6S")


def test_a_beaten_card_goes_back_and_the_news_outlasts_the_next_taps(deal):
    table, phone = deal(stacked("KD", "2S 3H KS KC"), stacked("AS 2S"))
    order(table.host, messages.PlayMove, "AS>F", 0)
    phone.agrees_with(table)
    phone.lag(250)
    phone.tap("2S")
    order(table.host, messages.PlayMove, "2S>F", 0)
    assert phone.cards(phone.pile(1)) == []
    phone.page.touchscreen.tap(*phone.point_of("KD"))
    phone.page.touchscreen.tap(*phone.point_of(phone.pile(1)))
    phone.lag(0)
    phone.tap("#stock")
    until(table.host, lambda received: received.state.table.players[1].cards.waste)
    phone.agrees_with(table)
    phone.later(2500)
    phone.tap("#stock")
    phone.sees("Alex beat you to")
    assert phone.cards(phone.pile(1)) == ["2S"] and phone.cards("#nerts") == ["KD"]


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_the_phone_asks_for_less_motion(deal, motion, travels):
    watch = """
        const animate = Element.prototype.animate;
        window.flown = [];
        Element.prototype.animate = function (...how) {
            flown.push(this.dataset.card);
            return animate.apply(this, how);
        };
    """
    table, phone = deal(reduced_motion=motion, script=watch)
    phone.tap("AS")
    assert has_made(table, ["AS>F"])
    order(table.host, messages.PlayMove, "2S>F", 0)
    phone.agrees_with(table)
    assert set(phone.page.evaluate("flown")) == ({"AS", "2S"} if travels else set())


def test_space_turns_the_stock_whatever_was_last_clicked_and_cards_have_names(deal):
    table, laptop = deal(size=(1280, 720), touch=False)
    button = partial(laptop.page.get_by_role, "button")
    laptop.later()
    button(name="Nerts: 13, Ace of spades, playable").click()
    laptop.shows("#nerts", "AH")
    laptop.press("Stuck")
    laptop.later(1000)
    laptop.page.keyboard.press("Space")
    for name in ("7 of hearts", "8 of spades"):
        button(name=name).press("Enter")
    button(name="Stuck").press("Space")
    assert has_made(table, ["AS>F", "stuck", "turn", "7H>2", "turn"])


@pytest.fixture
def pair(browser):
    with Table(decks=[stacked("7H AD", "8S 8C 6S KD")]) as table:
        phone = Phone(browser, table, "Mum")
        order(table.host, messages.Pair, "Alex", "Mum")
        phone.sees("You and Alex are a pair")
        table.deal()
        phone.sees("You and Alex are both playing these cards.")
        yield table, phone


def test_a_card_picked_before_a_partners_move_can_be_played_well_after_it(pair):
    table, phone = pair
    phone.tap("6S")
    order(table.host, messages.PlayMove, "7H>1", 0)
    phone.agrees_with(table, 0)
    table.skip(3000)
    phone.later(3000)
    phone.tap("7H")
    assert has_made(table, ["7H>1", "6S>1"], 0)


def test_a_move_just_after_a_partners_has_shown_is_too_late_however_long_that_took(pair):
    table, phone = pair
    phone.later(1000)
    order(table.host, messages.PlayMove, "turn", 0)
    phone.agrees_with(table, 0)
    table.skip(2000)
    phone.tap("#stock")
    phone.sees("Too late")
    phone.agrees_with(table, 0)
    assert moves_of(table, 0) == ["turn"]


def has_said_stuck(times, received):
    return sum(event.seat == 1 and event.move == STUCK for event in received.seen.events) == times


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize(
    ("seed", "rules"), [*enumerate([Rules(), PRESETS["peanuts"], Rules(flip="1")])]
)
def test_whatever_is_tapped_behind_a_lag_the_page_agrees_with_the_host_in_the_end(
    browser, seed, rules
):
    random = Random(seed)
    with Table(rules, seed, decks=[RUN, RUN]) as table:
        phone = Phone(browser, table, "Mum")
        table.deal()
        phone.is_playing()
        places = ["#nerts", "#waste", "#stock", *map(phone.pile, range(1, 5))]
        points = [(x, y + 40) for x, y in map(phone.point_of, places)]
        for times in range(1, 4):
            phone.lag(random.choice([QUICK_MS, 250, 600]))
            for _ in range(12):
                phone.tap(random.choice(points))
                if random.random() < 0.3:
                    make_move(table.host, "careless")
            phone.lag(0)
            phone.tap("#stuck")  # it is answered after every move before it
            until(table.host, partial(has_said_stuck, times))
            phone.agrees_with(table)
        assert len(moves_of(table)) > 6 and not phone.troubles
