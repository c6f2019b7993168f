"""A terminal's seat at a shared table, and what it keeps."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from nerts_cli.activities.people.known import load_people
from nerts_cli.activities.review.rounds import review_game
from nerts_cli.activities.shared_table import json_output
from nerts_cli.activities.shared_table.guest_screen import GuestScreen
from nerts_cli.activities.shared_table.host_screen import HostScreen
from nerts_cli.activities.shared_table.invitation import Invitation, Links
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.seating import Seating
from nerts_cli.people.habits import style_seen
from nerts_cli.room.messages import Leave, Marks, Pair, Pause, Rename
from nerts_cli.room.visit import TurnedAway
from nerts_cli.store.database import Store, open_store
from nerts_cli.store.form import load_form
from nerts_cli.store.games import load_game, own_seat
from nerts_cli.store.history import latest_games
from nerts_cli.store.merging.checks import take_out_nonsense
from nerts_cli.store.saving import unfinished_game
from nerts_cli.store.seeing import latest_sightings
from nerts_cli.store.settings import Settings
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.ui.activity import Context
from nerts_cli.ui.stack import Stack
from tests.contexts import screen
from tests.room.rooms import Evening, dealt, stacked
from tests.store.commands import nerts

LINK = "http://192.168.100.100:65535/#" + "k" * 22
OWN, OTHER = LINK[:-1] + "h", LINK.replace("192.168.100.100", "10.8.0.2")
INVITATION = Invitation(
    (Links(LINK, OWN), Links(OTHER, OTHER[:-1] + "h")),
    "every address, port 65535",
    "network",
    lambda: True,
)
SHORT = Rules(nerts_size=3, target=1000)


class Seat:
    def __init__(self, wire, store=None, host=False, on_screen=True, teaches=False):
        context = Context(store or open_store(), Settings(), on_screen, random=Random(0))
        kind, more = (HostScreen, [INVITATION]) if host else (GuestScreen, [])
        self.wire, self.stack = wire, Stack(kind(context, wire, *more, teaches))
        self.tick()

    def tick(self):
        self.stack.tick(self.wire.evening.now_ms)
        while self.stack.top.thinking:
            self.stack.think()

    def type(self, line):
        self.tick()
        return self.stack.submit(line)

    @property
    def screen(self):
        self.tick()
        return screen(self.stack)

    @property
    def words(self):
        return " ".join(self.screen.split())


def test_a_full_lobby_fits_beside_its_code():
    evening = Evening()
    for number in range(12):
        evening.join(f"Great-grandmother no. {number}", lag_ms=120)
    host = Seat(evening.host, host=True)
    assert host.type("handicap me +2")
    lines = host.screen.splitlines()
    assert LINK in lines[1] and sum("▄" in line for line in lines) >= 14
    assert host.words.count("Great-grandmot… here 13 cards 120 ms") == 7
    assert "Watching:" in host.words and "not encrypted" in host.words


def test_if_nobody_comes_the_lobby_suggests_why():
    evening = Evening()
    host = Seat(evening.host, host=True)
    assert "firewall" not in host.words and not host.type("")
    evening.wait(30_000)
    assert "firewall" in host.words and "address" in host.words
    assert host.type("address") and OTHER in host.screen and LINK not in host.screen
    assert host.type("address") and LINK in host.screen
    evening.join("Mum")
    assert "firewall" not in host.words and "Mum has joined." in host.words


def test_the_host_hears_who_comes_and_goes_and_then_whom_the_table_waits_for():
    evening, wire, mum = dealt("Mum", rules=SHORT)
    host = Seat(wire, host=True)
    evening.play_round({wire: "steady", mum: "steady"})
    mum.drop()
    gran = evening.join("Grna")
    assert "Grna has joined." in host.words
    gran.order(Rename, "Gran")
    assert "Grna is now called Gran." in host.words and "joined" not in host.words
    gran.send(Leave)
    assert "Gran has left." in host.words
    evening.wait(10_000)
    assert "has left" not in host.words and "Type start to deal without Mum" in host.words


def test_a_watcher_is_not_shown_a_players_total_as_their_own():
    evening, *_ = dealt("Mum")
    assert "total" not in Seat(evening.join("Dad")).screen.splitlines()[0]


def test_the_host_is_shown_start_remove_and_admit_when_they_are_needed():
    evening, wire, mum, sam = dealt("Mum", "Sam", rules=SHORT)
    host = Seat(wire, host=True)
    sam.order(Pause, True)
    assert "remove somebody" in host.words and host.type("remove Sam") and host.type("")
    evening.play_round({wire: "steady", mum: "steady"})
    assert "start" not in host.words and host.type("") and "Type start" in host.words
    mum.drop()
    assert "Waiting for Mum (away)." in host.words
    assert "Type start to deal without Mum, or remove Mum." in host.words
    with pytest.raises(TurnedAway):
        evening.join("Gran")
    evening.tell()
    assert "Gran asks to join. Type admit Gran" in host.words and host.type("admit gran")
    assert evening.join("Gran").received.live


def test_when_the_host_quits_a_guest_is_told_and_is_no_longer_asked_to_be_ready():
    evening, host, wire = dealt("Mum", rules=SHORT)
    evening.play_round({host: "steady", wire: "steady"})
    mum = Seat(wire)
    assert not mum.type("turn") and "when you are ready" in mum.words
    evening.room.close()
    evening.tell()
    wire.drop()
    assert "Alex has closed the table." in mum.words and "ready" not in mum.words
    assert not mum.type("") and "ready" not in mum.words


@pytest.mark.parametrize(
    ("lines", "chairs"),
    [
        (["pair aunt jo Sam"], {"Alex": 13, "Aunt Jo/Sam": 13}),
        (["PAIR Sam/me", "pair alex"], {"Aunt Jo": 13, "Sam": 13, "Alex": 13}),
        (["pair Sam and Aunt Jo", "handicap Aunt Jo -2"], {"Alex": 13, "Sam/Aunt Jo": 11}),
        (
            ["remove aunt jo", "add", "add Gran=easy+1"],
            {"Alex": 13, "Sam": 13, "Ada": 13, "Gran": 14},
        ),
        (["handicap Sam+3", "handicap me 1"], {"Alex": 14, "Aunt Jo": 13, "Sam": 16}),
    ],
)
def test_orders_as_a_host_types_them(lines, chairs):
    evening = Evening()
    evening.join("Aunt Jo")
    evening.join("Sam")
    host = Seat(evening.host, host=True)
    assert all(map(host.type, lines))
    assert {each.name: each.nerts_size for each in evening.host.state.chairs} == chairs


@pytest.mark.parametrize(
    "line", ["pair", "handicap Sam", "add nobody", "fair", "remove " + "x" * 999]
)
def test_a_bad_order_is_refused_and_the_table_goes_on(line):
    host = Seat(Evening().host, host=True)
    assert not host.type(line) and host.stack.frame().notes and host.type("add")


def test_only_the_phone_page_shows_the_hosts_own_link_and_the_help_fits():
    host = Seat(Evening().host, host=True)
    assert OWN not in host.screen
    assert host.type("phone") and OWN in host.screen
    assert host.type("") and OWN not in host.screen
    assert host.type("help") and "pair Mum Sam" in host.screen and "close the table" in host.screen
    assert host.type("add Gran=easy") and "Gran" in host.screen


def test_a_guest_types_moves_as_in_any_game_but_has_no_hint_or_undo():
    _, _, wire = dealt("Mum", decks=[stacked(), stacked("QC AS", "KS 8S 7H 2C")])
    mum = Seat(wire)
    assert mum.type("32, n3, n") and "A♠ to a foundation" in mum.words
    assert not any(map(mum.type, ["?", "u", "retry", "marks", "remove Alex"]))
    assert wire.me.cards.piles == [["KS"], ["8S", "7H"], ["QC"], ["2C"]]
    assert mum.type("p") and "Paused by Mum" in mum.words and "K♠" not in mum.words
    assert not mum.type("turn") and mum.type("") and wire.state.phase == "countdown"


def test_nothing_says_where_a_card_would_fit():
    _, host, wire = dealt("Mum", decks=[stacked(), stacked("6S", "KS 8S 7H 2C")])
    host.order(Marks, False)
    mum = Seat(wire)
    assert not mum.type("n") and "6♠ needs 5♠" in mum.words and "n3" not in mum.words
    assert mum.type("stuck") and "can still move" not in mum.words
    assert not mum.stack.top.preview("n3")


def test_the_loser_of_a_race_is_told_who_won_and_by_how_much():
    evening, *wires = dealt("Mum", decks=[stacked("AS 2S"), stacked("2S")])
    host, mum = map(Seat, wires)
    host.type("n, n")
    evening.wait(250)
    assert not mum.type("n") and "Alex beat you to 2♠ by 0.25 s." in mum.words
    assert "You beat Mum to 2♠." in host.words


def test_a_move_typed_while_a_partner_played_that_pile_does_not_take_the_next_card():
    evening = Evening(decks=[stacked("AS AH")])
    mum = Seat(evening.join("Mum"))
    evening.host.order(Pair, "Alex", "Mum")
    evening.deal()
    assert "A♠" in mum.screen
    mum.stack.top.follow_typing("n")
    evening.host.move("AS>F")
    evening.wait(900)
    assert "A♥" in mum.screen and not mum.type("n") and mum.wire.me.cards.nerts == "AH"


def test_a_watcher_sees_names_and_is_taken_for_none_of_them():
    evening, host, mum = dealt("Mum", rules=SHORT)
    gran = Seat(evening.join("Gran"))
    assert "These are Alex's cards" in gran.words and not gran.type("turn")
    evening.play_round({host: "steady", mum: "steady"})
    assert gran.words.count("You") == gran.words.count("You are in the next deal.") == 1
    assert "Alex" in gran.words and not latest_games(open_store(), 5)


def test_json_has_the_players_in_the_order_of_the_scores():
    evening = Evening(SHORT, rivals=[Seating("Gran", "steady", 3000, 2)])
    mum = Seat(evening.join("Mum"), on_screen=False)
    first = json_output.answer(mum.stack, True)
    assert (first["position"], first["scores"]) == (None, [0, 0, 0])
    assert first["players"] == ("Mum", "Alex", "Gran") and "link" not in first
    assert not mum.type("") and mum.type("next")
    evening.deal()
    answer = json_output.answer(mum.stack, mum.type("look"))
    assert answer["scores"] == (-6, -6, -10) and "[rival Gran]" in answer["position"]


def rounds_with(evening, styles, seats, count=1):
    for _ in range(count):
        evening.deal()
        evening.play_round(styles)
        for seat in seats:
            seat.tick()


def test_each_terminal_keeps_the_game_and_it_moves_no_level(tmp_path, quick_reviews):
    evening, untried = Evening(SHORT, rounds=2), load_form(open_store()).strength()
    mum, theirs = evening.join("Mum"), Store(Path(tmp_path, "mum", "nerts.db"))
    seats = [Seat(evening.host, host=True), Seat(mum, theirs, teaches=True)]
    rounds_with(evening, {evening.host: "steady", mum: "waste-filler"}, seats, 2)
    assert "Lesson:" in seats[1].words and "looking back" not in seats[1].words
    assert "Seed" not in seats[1].words
    assert seats[1].type("r") and "Judgement" in seats[1].words
    for seat, store in enumerate((open_store(), theirs)):
        (game,) = latest_games(store, 5)
        assert (game.rounds, game.finished, game.level) == (2, True, "hosted")
        assert game.totals == seats[seat].wire.received.seen.totals and own_seat(store, 1) == seat
        assert len(finish(review_game(store, None, lambda *_: None)).rounds) == 2
        assert not latest_summaries(store, 10) and load_form(store).strength() == untried
        assert not latest_sightings(store, datetime.now(UTC)).rounds


def test_the_countdown_closes_a_review(quick_reviews):
    evening = Evening(SHORT)
    mum = Seat(evening.join("Mum"), teaches=True)
    rounds_with(evening, {evening.host: "steady", mum.wire: "steady"}, [mum])
    assert mum.type("") and mum.type("r") and "Judgement" in mum.words
    assert not mum.wire.state.guests[1].ready
    assert Seat(evening.host, host=True).type("start") and "Dealing in 3" in mum.words


def test_a_round_is_kept_once_and_a_game_stays_whole_across_a_restart():
    evening = Evening(SHORT)
    mum = Seat(evening.join("Mum"))
    rounds_with(evening, {evening.host: "steady", mum.wire: "steady"}, [mum])
    mum.stack.close()
    mum.wire.drop()
    mum = Seat(evening.join("Mum"))
    rounds_with(evening, {evening.host: "steady", mum.wire: "steady"}, [mum])
    mum.stack.close()
    store = open_store()
    assert [game.rounds for game in latest_games(store, 5)] == [2]
    assert load_people(store).find("Alex").rounds == 2 and not unfinished_game(store)


def test_a_change_of_company_carries_the_totals_over_and_a_cover_is_remembered():
    evening = Evening(SHORT)
    host, mum = Seat(evening.host, host=True), evening.join("Mum")
    rounds_with(evening, {host.wire: "steady", mum: "steady"}, [host])
    gran = evening.join("Gran")
    evening.deal()
    mum.drop()
    evening.play_round({host.wire: "careless", gran: "careless"}, step_ms=4000)
    host.tick()
    store = open_store()
    (second,) = latest_games(store, 5)
    assert second.totals == host.wire.received.seen.totals
    assert load_game(store, 2).rounds == [evening.record] and evening.record.people[1].handovers
    assert Game(load_game(store, 2)).totals() == list(second.totals)
    assert store.write(lambda db: db.execute("SELECT 1") if not take_out_nonsense(db) else 1 / 0)
    assert [(each.name, each.rounds) for each in load_people(store)] == [("Gran", 1), ("Mum", 1)]
    listed = nerts("history").out
    assert listed.count("open h") == 1 and "Mum, Gran" in listed and "--resume" not in listed


def test_play_mum_once_and_her_stand_in_has_her_pace_and_habits():
    evening = Evening(seed=4, rivals=[Seating("Bot", "steady", 4000)])
    host, mum = Seat(evening.host, host=True), evening.join("Mum")
    rounds_with(evening, {host.wire: "steady", mum: "no-merge"}, [host], 3)
    people = load_people(open_store())
    (seen,) = people
    assert (seen.name, seen.is_seen, seen.stand_in.style) == ("Mum", True, "no-merge")
    assert 1100 < seen.stand_in.pace_ms < 1700  # a turn of the stock took her as long as a move
    assert host.type("handicap Mum +7") and host.type("fair")
    sizes = {each.name: each.nerts_size for each in mum.state.chairs}
    assert list(sizes.values()) == list(people.fair_piles(["me", "Bot", "Mum"], Rules()).values())


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("style", ["steady", "choosy", "careless", "no-merge", "waste-filler"])
def test_a_planted_style_is_seen_in_most_rounds(style):
    seen = []
    for seed in range(3):
        evening, host, mum = dealt("Mum", seed=seed)
        evening.play_round({host: "casual", mum: style})
        seen.append(style_seen(evening.record, 1))
    assert seen.count(style) >= 2, seen


def test_a_host_that_cannot_save_the_table_is_told():
    context = Context(open_store(), Settings(), True)
    host = HostScreen(context, Evening().host, replace(INVITATION, is_saved=lambda: False))
    assert "cannot be saved" in screen(host)
