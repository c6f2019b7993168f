import pytest

from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.room.messages import (
    Add,
    Admit,
    Leave,
    Marks,
    Pair,
    Pause,
    Ready,
    Release,
    Remove,
    Rename,
    SetHandicap,
    Start,
)
from nerts_cli.room.visit import TurnedAway
from tests.room.rooms import Evening, dealt, token_of

SHORT = Rules(nerts_size=3, target=1000)


def chairs(wire):
    return [chair.name for chair in wire.state.chairs]


def turned_away(evening, name, /, **hello):
    with pytest.raises(TurnedAway) as caught:
        evening.join(name, **hello)
    return caught.value.refusal


def test_the_deal_follows_a_countdown_once_all_are_ready_or_have_left():
    evening = Evening()
    mum, dad = evening.join("Mum"), evening.join("Dad")
    for wire in (evening.host, mum):
        wire.order(Ready, True)
    evening.wait(4000)
    assert mum.state.phase == "lobby"
    dad.send(Leave)
    evening.wait(2000)
    assert (mum.state.phase, mum.state.banner, mum.state.table) == ("countdown", "1", None)
    evening.wait(1000)
    assert mum.state.phase == "playing"
    assert [each.name for each in mum.state.table.players] == ["Alex", "Mum"]


@pytest.mark.parametrize("was_ready", [False, True])
def test_a_locked_phone_is_waited_for_until_the_host_starts_and_then_sits_out(was_ready):
    evening, host, mum, dad = dealt("Mum", "Dad", rules=SHORT, seed=1)
    evening.play_round({host: "steady", mum: "steady", dad: "steady"})
    total = dad.me.score
    dad.order(Ready, was_ready)
    dad.drop()
    mum = evening.join("Mum", page=True)
    for wire in (host, mum):
        wire.order(Ready, True)
    evening.wait(60_000)
    assert str(mum.state.notes[0]) == "You are ready. Waiting for Dad (away)."
    host.order(Start)
    evening.wait(3000)
    assert [each.name for each in host.state.table.players] == ["Alex", "Mum"]
    evening.play_round({host: "steady", mum: "steady"})
    _, why, *_, shown = next(row for row in mum.state.page.blocks[0].rows if row[0] == "Dad")
    assert total and (str(why), shown) == ("away", str(total))
    dad = evening.join("Dad")
    evening.deal()
    assert dad.me.total == total


def test_after_a_removal_nobody_new_comes_in_until_the_host_agrees():
    evening, host, mum, sam = dealt("Mum", "Sam")
    host.order(Remove, "Sam")
    assert turned_away(evening, "Sam").why == turned_away(evening, "Sammy").why == "wait"
    assert "Somebody else" in turned_away(evening, "sam", token="n" * 22).text
    evening.tell()
    assert (host.state.knocking, mum.state.knocking) == (["Sam", "Sammy"], [])
    mum.drop()
    assert evening.join("Mum", name="").state.seat == 1
    assert "Nobody called 'Sal'" in host.order(Admit, "Sal").text
    host.order(Admit, "sam")
    sam = evening.join("Sam")
    assert sam.state.seat is None and "Only a player" in sam.order(Pause, True).text
    evening.wait(120_000)
    assert host.state.knocking == []


def test_the_seat_of_somebody_who_left_is_kept_until_another_needs_it():
    evening = Evening()
    first, *_ = (evening.join(f"Guest {number}") for number in range(2, 9))
    evening.host.order(SetHandicap, "Guest 2", 3)
    first.send(Leave)
    assert turned_away(evening, "Guest 2", name="").why == "left"
    back = evening.join("Guest 2")
    assert back.state.chairs[1].nerts_size == 16
    back.send(Leave)
    assert chairs(evening.join("Late"))[-2:] == ["Guest 8", "Late"]
    assert "The host stays" in evening.host.order(Leave).text


def test_a_corrected_name_keeps_its_seat_and_its_total():
    evening, host, mum = dealt("Mun", rules=SHORT)
    evening.play_round({host: "steady", mum: "steady"})
    evening.deal()
    total = mum.me.total
    assert "is taken" in mum.order(Rename, "alex").text
    mum.order(Rename, "Mum")
    assert total and (mum.received.name, mum.me.name) == ("Mum", "Mum")
    evening.play_round({host: "steady", mum: "steady"})
    total += mum.me.score
    evening.deal()
    assert mum.me.total == total and mum.received.finished[-1].own_name == "Mum"


@pytest.mark.parametrize("name", ["", "Ada"])
def test_a_rival_in_place_of_another_begins_from_nothing(name):
    evening, host, _ = dealt("Mum", rules=SHORT, rivals=[Seating("", "steady", 500)])
    for order in ((Remove, "Ada"), (Add, name, "steady", 500, 0)):
        host.order(*order)
    evening.play_round({host: "steady"})
    assert host.state.table.players[1].score
    evening.deal()
    assert [(p.name, p.total) for p in host.state.table.players][2] == (name or "Bo", 0)


def test_an_arrival_or_second_thoughts_stop_the_countdown_unless_the_host_hurries():
    evening = Evening()
    evening.host.order(Ready, True)
    mum = evening.join("Mum")
    assert mum.state.phase == "lobby"
    mum.order(Ready, True)
    assert mum.state.phase == "countdown"
    mum.order(Ready, False)
    assert mum.state.phase == "lobby"
    evening.host.order(Start)
    evening.wait(3000)
    assert mum.state.phase == "playing" and mum.state.seat == 1


def test_the_host_arranges_rivals_handicaps_and_pairs():
    evening = Evening()
    host, mum, sam = evening.host, evening.join("Mum"), evening.join("Sam")
    for order in ((Add, "", "steady", 2000, -1), (Pair, "mum", "SAM"), (SetHandicap, "Sam", 4)):
        assert host.order(*order).outcome == "done"
    evening.deal()
    players = [(each.name, each.cards.nerts_size) for each in sam.state.table.players]
    assert players == [("Alex", 13), ("Mum/Sam", 17), ("Ada", 12)]
    assert mum.state.seat == sam.state.seat == 1
    host.order(Pair, "Sam", "")
    assert chairs(host) == ["Alex", "Mum", "Ada", "Sam"] and sam.state.seat == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ((Remove, "Alex"), "The host stays"),
        ((Remove, "Mun"), "Nobody here is called 'Mun'"),
        ((SetHandicap, "Mum", 8), "pile of 21 cards for Mum"),
        ((Pair, "Mum", "Mum"), "two people at most"),
        ((Pair, "Mum", ""), "Say with whom"),
        ((Add, "mum", "steady", 2000, 0), "is taken"),
        ((Add, "", "cheat", 2000, 0), "no such style"),
    ],
)
def test_a_bad_order_names_its_cause_and_changes_nothing(order, cause):
    evening = Evening()
    evening.join("Mum")
    before = evening.host.state.chairs
    assert cause in evening.host.order(*order).text and evening.host.state.chairs == before


@pytest.mark.parametrize(
    "order", [(Remove, "Mum"), (Marks, False), (Start,), (Admit, "Sam"), (SetHandicap, "Mum", -5)]
)
def test_only_the_host_gives_orders(order):
    evening = Evening()
    mum = evening.join("Mum")
    assert mum.order(*order).text == "Only the host can do that." and mum.state.phase == "lobby"


def test_past_eight_seats_people_watch_and_past_the_limit_they_are_turned_away():
    evening = Evening()
    wires = [evening.join(f"Guest {number}") for number in range(2, 25)]
    assert len(chairs(evening.host)) == 8 and "Guest 9" not in chairs(evening.host)
    assert turned_away(evening, "Late").why == "full"
    evening.host.order(Remove, "guest 2")
    assert "taken you off" in wires[0].received.ended and chairs(evening.host)[-1] == "Guest 9"


@pytest.mark.parametrize("name", ["alex", " ALEX ", "me", "You", "A/B", "x" * 25, "\x1b[2J", "12"])
def test_a_name_must_be_free_and_be_a_name(name):
    evening = Evening()
    refusal = turned_away(evening, name, token=token_of("other"))
    assert refusal.why == "name" and refusal.text and "\x1b" not in refusal.text
    assert chairs(evening.host) == ["Alex"]


@pytest.mark.parametrize("key", ["", "k" * 21, "K" * 22, "é" * 22, token_of("Mum")])
def test_without_the_secret_even_a_token_gets_nothing(key):
    evening = Evening()
    evening.join("Mum")
    refusal = turned_away(evening, "Mum", key=key)
    assert refusal.why == "link" and "Mum" not in refusal.text and "Alex" not in refusal.text


def test_the_hosts_phone_takes_their_seat_and_is_waited_for():
    evening = Evening()
    mum = evening.join("Mum")
    phone = evening.join("", page=True, key=token_of("Alex"), token=token_of("phone"))
    evening.deal()
    assert phone.state.seat == 0 and phone.move("turn").outcome == "done"
    phone.drop()
    assert mum.state.banner == "Waiting for Alex… 10"
    assert evening.host.move("turn").outcome == "done" and mum.state.phase == "playing"


def test_a_late_arrival_watches_and_is_dealt_in_while_the_others_keep_their_points():
    evening, host, mum = dealt("Mum", rules=SHORT)
    gran = evening.join("Gran")
    assert gran.state.seat is None and "watching" in gran.move("turn").text
    evening.play_round({host: "steady", mum: "steady"})
    scores = [each.score for each in host.state.table.players]
    assert not gran.received.finished and any(scores)
    evening.deal()
    table = gran.state.table
    assert (table.round, gran.state.seat) == (2, 2)
    assert [each.total for each in table.players] == [*scores, 0]


@pytest.mark.parametrize("options", [{"rules": PRESETS["family"]}, {"rules": SHORT, "rounds": 1}])
def test_after_the_last_round_another_game_begins_from_nothing(options):
    evening, host, mum = dealt("Mum", **options)
    evening.play_round({host: "steady", mum: "steady"})
    first = host.state.table
    assert first.game_over
    evening.deal()
    table = host.state.table
    assert table.game != first.game and table.round == 1
    assert not any(each.total for each in table.players)


def test_a_pair_goes_on_from_the_higher_total_and_each_keeps_it_when_they_part():
    evening, host, mum, dad = dealt("Mum", "Dad", rules=SHORT)
    evening.play_round({host: "careless", mum: "waste-filler", dad: "steady"})
    totals = [mum.me.score, dad.me.score]
    host.order(Pair, "Mum", "Dad")
    evening.deal()
    assert totals[0] != totals[1] and mum.me.total == max(totals)
    evening.play_round({host: "careless", mum: "steady"})
    together = mum.me.score
    host.order(Pair, "Dad", "")
    evening.deal()
    assert mum.me.total == dad.me.total == max(totals) + together


def test_a_pairs_points_stay_with_either_partner():
    evening = Evening(SHORT)
    mum, dad = evening.join("Mum"), evening.join("Dad")
    evening.host.order(Pair, "Mum", "Dad")
    evening.deal()
    evening.play_round({evening.host: "careless", mum: "steady"})
    score = dad.me.score
    evening.host.order(Remove, "Mum")
    evening.deal()
    assert score and (dad.me.name, dad.me.total) == ("Dad", score)


def test_a_released_seat_goes_whole_to_the_next_phone_with_that_name_even_at_a_full_table():
    evening = Evening()
    old, *_ = (evening.join(name) for name in ("Sam", *(f"Guest {n}" for n in range(22))))
    evening.host.order(SetHandicap, "Sam", -5)
    evening.deal()
    evening.host.order(Release, "sam")
    new = evening.join("SAM", token="n" * 22)
    assert old.received.ended and (new.state.seat, new.me.cards.nerts_size) == (1, 8)
    assert new.received.name == "Sam" and turned_away(evening, "Sam")
