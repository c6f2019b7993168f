"""The page, as a person's eyes meet it."""

from functools import partial
from itertools import combinations

import pytest
from msgspec import to_builtins

from nerts_cli.coach.review import rounds
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.net.hosting import Hosting
from nerts_cli.net.table_file import AddressFlags
from nerts_cli.room import messages
from nerts_cli.room.sent_cards import foundations_of, layout_of
from nerts_cli.store.encoding import encode_move
from tests.match.company import move_by
from tests.net.phones import Phone, expect
from tests.net.tables import Table, make_move, moves_of, order, until
from tests.room.rooms import stacked
from tests.tables import view_of

MUM = stacked("AS AH QC 2S", "KS 8S 7H 2C", "3D 4D 9H 5D 6D 7D")


@pytest.fixture
def playing(browser):
    with Table(decks=[stacked("2S"), MUM]) as table:
        phone = Phone(browser, table, "Mum")
        table.deal()
        phone.is_playing()
        yield table, phone
        assert not phone.troubles


def test_the_sheet_can_be_read_after_the_host_has_gone_and_the_table_comes_back(browser):
    rules = Rules("racing-demon", call="auto", call_bonus=10, nerts_size=1, target=1)
    with Table(rules, decks=[stacked("AS", size=1)]) as table:
        phone = Phone(browser, table, "Christopher")
        table.deal()
        order(table.host, messages.PlayMove, "AS>F", 0)
        phone.sees("Alex wins the game.")
        assert all(box["width"] >= 64 for box in phone.boxes("td:first-child"))
        table.hosting.close()
        phone.sees("Alex has closed the table.")
        expect(phone.page.get_by_role("button", name="Ready")).to_be_hidden()
        expect(phone.page.locator("#banner")).to_be_hidden()
        table.hosting = Hosting.resume(AddressFlags(), table.now_ms)
        phone.sees("Ready for another game")


def test_a_pause_turns_every_card_face_down(playing):
    table, phone = playing
    phone.page.get_by_role("button", name="Pause").tap()
    phone.sees("Paused by Mum.")
    phone.shows("#table")
    backs = {"#nerts": 1, "#waste": 0, "#piles": 4, "#rivals": 5}
    assert {part: phone.page.locator(f"{part} .back").count() for part in backs} == backs
    phone.tap("#play-on")  # too soon to have been meant
    assert order(table.host, messages.AskForState) and table.host.received.state.phase == "paused"
    phone.later(1000)
    phone.tap("#play-on")
    until(table.host, lambda received: received.state.phase == "countdown")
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
        until(table.host, lambda received, phase=phase: received.state.phase == phase)
    table.restart()
    phone.sees("The game is back")
    assert [guest.name for guest in table.host.received.state.guests] == ["Alex", "Mum"]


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
        stranger.press("Try again")
        stranger.knock("Sam")
        stranger.sees("The host has been asked to let you in.")
        order(table.host, messages.Admit, "sam")
        stranger.sees("You are Sam.")


def test_a_link_may_end_in_a_full_stop_and_a_name_may_not_be_blank(browser):
    with Table() as table:
        phone = Phone(browser, table, link=f"{table.link}.")
        phone.knock("  ")
        phone.sees("Type your name first.")
        phone.knock("Mum")
        phone.sees("You are Mum.")


def test_a_phone_corrects_its_name_and_leaves_and_only_a_tap_brings_it_back(browser):
    with Table() as table:
        phone = Phone(browser, table, "Mun")
        phone.press("Change my name")
        for name, said in (("Alex", "is taken"), ("Mum", "You are Mum.")):
            phone.page.get_by_label("Your name").fill(name)
            phone.press("Use this name")
            phone.sees(said)
        phone.press("Leave")
        phone.sees("You have left the table.")
        phone.page.reload()
        phone.sees("You have left the table.")
        until(table.host, lambda received: received.state.guests[1].left)
        phone.press("Come back")
        phone.sees("You are Mum.")
        until(
            table.host, lambda received: [g.left for g in received.state.guests] == [False, False]
        )


SOCKETS = """
    window.sockets = {tried: 0, fail: false};
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(sockets.fail ? address.replace("play", "nowhere") : address);
            sockets.tried += 1;
        }
    };
"""


def test_a_browser_that_cannot_open_a_socket_is_told_what_to_try_and_the_name_is_kept(browser):
    with Table() as table:
        phone = Phone(browser, table, script=SOCKETS)
        phone.sees("Come and play")
        phone.page.evaluate("sockets.fail = true")
        phone.knock("Mum")
        phone.sees("Open the link in another browser")
        phone.page.evaluate("sockets.fail = false")
        phone.sees("You are Mum.")


def test_while_the_host_is_down_join_says_so_and_tries_no_socket(browser):
    with Table() as table:
        table.join("Dad")
        phone = Phone(browser, table, script=SOCKETS)
        phone.sees("Come and play")
        table.hosting.close()
        phone.knock("Mum")
        phone.sees("Looking for the table")
        assert phone.page.evaluate("sockets.tried") == 1
        table.hosting = Hosting.resume(AddressFlags(), table.now_ms)
        phone.sees("You are Mum.")


def test_a_browser_that_is_too_old_gets_a_sentence(browser):
    with Table() as table:
        phone = Phone(browser, table, script="delete Element.prototype.replaceChildren")
        phone.page.evaluate("document.getAnimations().forEach(each => each.finish())")
        phone.sees("This browser is too old")
        assert not phone.troubles


def test_the_rules_open_with_no_dialog_element_and_explain_the_table(browser):
    with Table(rounds=1) as table:
        phone = Phone(browser, table, "Mum", script="delete HTMLDialogElement.prototype.showModal")
        table.deal()
        phone.sees("-26if it ends now")
        phone.press("Rules")
        rules = phone.page.get_by_role("dialog").inner_text()
        assert all(word in rules for word in ("top card", "onto the waste", "is a space", "green"))
        assert "100" not in phone.page.inner_text("body") and not phone.troubles


def test_a_forced_dark_mode_leaves_the_cards_as_they_are(playing):
    _, phone = playing
    phone.page.evaluate("document.documentElement.style.colorScheme = 'normal'")  # as if ignored
    boxes = [*phone.boxes("#nerts .card"), *phone.boxes('#own [data-card="7H"]')]
    clips = [{"x": each["x"] + 4, "y": each["y"] + 4, "width": 60, "height": 60} for each in boxes]

    def pictures():
        return [phone.page.screenshot(clip=clip) for clip in (*clips, None)]

    *cards, page = pictures()
    phone.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    *dark_cards, dark_page = pictures()
    assert dark_cards == cards and dark_page != page


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("size", [(360, 640), (360, 560), (640, 360), (802, 293), (640, 280)])
def test_eight_players_and_six_piles_fit_with_no_scrolling(browser, size):
    rivals = [Seating(f"Great-grandmother {n}", "steady", 1500) for n in range(6)]
    with Table(Rules(work_piles=6, nerts_size=20), rivals=rivals) as table:
        phone = Phone(browser, table, "Mum", size)
        table.deal()
        table.skip(40_000)
        phone.is_playing()
        expect(phone.page.locator("#foundations [data-card]").nth(11)).to_be_visible()
        for box in phone.boxes(".card, button, #rivals li, #hand small"):
            assert min(box["x"], box["y"], size[0] - box["right"], size[1] - box["bottom"]) >= 0
        targets = phone.boxes("#table .pile, #hand [data-place], #hand button, header button")
        assert all(min(box["width"], box["height"]) >= 44 for box in targets) and len(targets) > 12
        for one, other in combinations(phone.boxes("header, #shared > *, #own > *"), 2):
            apart = (
                one["bottom"] - other["y"],
                other["bottom"] - one["y"],
                one["right"] - other["x"],
            )
            assert min(*apart, other["right"] - one["x"]) < 1
        names = phone.page.locator("#rivals .name")
        assert len(set(names.all_inner_texts())) == 7
        assert names.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("size", [(360, 560), (640, 280), (1280, 720)])
def test_the_base_of_a_long_pile_can_be_read(browser, size):
    run = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"
    with Table(decks=[stacked(), stacked(run, "KS AD 9C 4C")]) as table:
        phone = Phone(browser, table, "Mum", size)
        table.deal()
        phone.is_playing()
        for card in run.split():
            phone.tap(card, "KS")
        phone.shows(phone.pile(1), "KS", *run.split())
        corners, cards = (phone.boxes(f"{phone.pile(1)} {part}") for part in ("b", ".card"))
        showing = [a["bottom"] <= b["top"] for a, b in zip(corners, cards[1:], strict=False)]
        assert showing[0] and (all(showing) or size != (1280, 720))
        assert cards[-1]["bottom"] <= phone.boxes("#hand")[0]["top"]


_RANKS_UNDER_ARROWS = """() => {
    const origin = document.querySelector(".arrows").getBoundingClientRect();
    const marks = [...document.querySelectorAll(".arrows path, .arrows circle")];
    return [...document.querySelectorAll("figure .card b")].filter((corner) => {
        const { left, top, bottom } = corner.getBoundingClientRect();
        const at = new DOMPoint(left + 5 - origin.left, (top + bottom) / 2 - origin.top);
        return marks.some((mark) => mark.isPointInStroke(at) || (mark.r && mark.isPointInFill(at)));
    }).map((corner) => corner.textContent);
}"""


def test_a_lessons_picture_marks_what_it_names_and_has_an_arrow_for_each_move(browser):
    view = view_of(
        "foundations: TH 2S 6H; nerts: KD +8; waste: 5D +8; piles: 6C / 4C / JC / 8C 7H;"
        "[rival Ada]; nerts: 3S +4; piles: QS / QH / 9C / 9D",
    )
    own, rival = (to_builtins(layout_of(hand)) for hand in view.hands)
    lesson = {
        "sentences": ["You flipped past 5♦."],
        "sides": [
            {"name": "You", "cards": own, "named": ["4C", "5D", "6C"]},
            {"name": "Ada", "cards": rival, "named": ["3S"]},
        ],
        "foundations": to_builtins(foundations_of(view)),
        "better": ["5D>1", "4C>1", "KD>2", "7H>F"],
    }
    draw = """async (lesson) => {
        const { lessonParts } = await import("./lesson.js");
        document.querySelector("#door").replaceChildren(...lessonParts(lesson, "Nerts"));
    }"""
    with Table() as table:
        phone = Phone(browser, table, size=(320, 640))
        phone.sees("Come and play")
        phone.page.evaluate(draw, lesson)
        expect(phone.page.locator(".arrows g")).to_have_count(4)
        marked = phone.page.locator(".hinted").evaluate_all("all => all.map(e => e.dataset.card)")
        assert sorted(marked) == ["3S", "4C", "5D", "6C"]
        ten, two = (phone.boxes(f'.middle [data-card="{card}"] b')[0] for card in ("TH", "2S"))
        assert ten["height"] == two["height"]
        assert phone.page.evaluate(_RANKS_UNDER_ARROWS) == []


@pytest.mark.slow
@pytest.mark.many_playouts
def test_a_whole_game_by_touch_ends_with_the_sheet_and_a_lesson(browser, monkeypatch):
    monkeypatch.setattr(rounds, "review_round", partial(rounds.review_round, playouts=6000))
    with Table(Rules(nerts_size=4), seed=5, rounds=1) as table:
        phone = Phone(browser, table, "Mum")
        phone.page.get_by_role("button", name="I’m ready").tap()
        order(table.host, messages.Ready, True)
        until(table.host, lambda received: received.state.phase == "countdown")
        table.skip(3000)
        play_by_touch(table, phone)
        phone.sees("Game over")
        expect(phone.page.locator("h1:visible")).to_contain_text("win")
        phone.sees("Your lesson")
        expect(phone.page.get_by_text("Looking back")).to_be_hidden()
        own = phone.page.locator("tr.own td")
        expect(own.first).to_have_text("You")
        assert int(own.last.inner_text()) == table.host.received.seen.scores[1]
        assert table.host.received.seen.game_over and not phone.troubles


def play_by_touch(table, phone, style="no-merge", seat=1):
    """Mum's moves are chosen from her own view, which the page has no need of."""
    phone.is_playing()
    while not table.host.received.seen.round_over:
        phone.agrees_with(table, seat)
        made, seen = len(moves_of(table, seat)), table.room.hosted.match.seen_by(seat)
        card, _, place = encode_move(move_by(style, seen)).partition(">")
        if place:
            phone.tap(card) if place == "F" else phone.drag(card, phone.pile(place))
        else:
            phone.later(400)
            phone.tap({"turn": "#stock", "stuck": "#stuck", "call": "#call"}[card])
        until(
            table.host,
            lambda received, made=made: sum(e.seat == seat for e in received.seen.events) > made,
        )
        make_move(table.host, "careless")
        table.skip(1000)
