from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.room import messages
from nerts_cli.room.records import game_of
from nerts_cli.room.saved import SavedRoom
from nerts_cli.room.visit import TurnedAway
from nerts_cli.store.encoding import encode_move
from tests.match.company import move_by
from tests.room.rooms import DECK, Evening, dealt, stacked, token_of

NAMES = ["Alex", "Mum", "mum", "Dad", "Sam", "Ada", "", "<b>", "A/B", "me"]
RULES = [
    Rules(nerts_size=2, target=5),
    Rules(nerts_size=3, stuck="shuffle", work_piles=6, flip="1"),
    Rules("family", call="auto", scoring="first-out", stuck="single", nerts_size=2),
    PRESETS["peanuts"],
]


def any_request(random):
    name, other = random.choice(NAMES), random.choice(NAMES)
    card_move = f"{random.choice(DECK)}>{random.choice('F123456')}"
    move = random.choice([card_move, "turn", "stuck", "call", "wait"])
    return random.choice(
        [
            (messages.PlayMove, move, random.randrange(40)),
            *[(messages.Ready, random.random() < 0.9), (messages.Pause, random.random() < 0.2)] * 2,
            (messages.AskForState,),
            (messages.Start,),
            (messages.Add, name, random.choice(["steady", "?"]), 500, random.randint(-20, 20)),
            (messages.Remove, name),
            (messages.Pair, name, other),
            (messages.SetHandicap, name, random.randint(-3, 3)),
        ]
    )


def do_anything(evening, random):
    wire, what = random.choice(evening.wires or [None]), random.random()
    if what < 0.08 or not wire:
        with suppress(TurnedAway):
            name = random.choice(NAMES)
            evening.join(name, page=random.random() < 0.3, lag_ms=random.randrange(300))
    elif what < 0.11:
        wire.drop()
    elif what < 0.3:
        evening.wait(random.choice([1, 90, 700, 3000, 11_000]))
    elif what < 0.55 or not wire.received.seen:
        kind, *fields = any_request(random)
        wire.send(lambda id: kind(id, *fields))
    elif not wire.received.seen.round_over:
        move = encode_move(move_by("steady", wire.received.seen))
        wire.send(lambda id: messages.PlayMove(id, move, wire.state.table.events))


@pytest.mark.slow
@given(st.integers(0, 10**6), st.sampled_from(RULES), st.sampled_from([None, 2]))
def test_after_any_messages_drops_and_restarts_the_record_replays(seed, rules, rounds):
    """Every terminal also checks each thing that it is sent, as it would over a socket."""
    random, evening = Random(seed), Evening(rules, seed, rounds)
    evening.join("Mum")
    evening.deal()
    for _ in range(3):
        for _ in range(60):
            do_anything(evening, random)
        live = evening.room.hosted
        kept = json.decode(json.encode(evening.room.to_save()), type=SavedRoom)
        (replayed,) = game_of(kept.record, rules).rounds
        assert replayed == live.round.record
        assert replayed.latest_table().view(0).foundations == live.round.view(0).foundations
        assert replayed.latest_table().scores() == live.round.scores()
        chairs = [name for chair in kept.company.chairs for name in chair.people]
        assert len(chairs) == len(set(chairs)) and len(kept.company.chairs) <= 8
        if random.random() < 0.4:
            evening = Evening(seed=seed + 1, standing=kept)


def test_what_is_sent_does_not_depend_on_any_card_that_stays_face_down():
    def all_that_is_sent(seed):
        random, decks = Random(seed), []
        for _ in range(2):
            deck = stacked("AS 7H 9D", "8S KH KC KD", "2C 3C 4C")
            hidden = [*range(3, 15), *range(16, 48)]
            for place, card in zip(
                hidden, random.sample([deck[at] for at in hidden], 44), strict=True
            ):
                deck[place] = card
            decks.append(deck)
        evening = Evening(seed=1, decks=decks)
        wires = [evening.host, evening.join("Mum", page=True)]
        evening.deal()
        wires += [evening.join("Gran"), evening.join("Sam", page=True)]
        for wire in wires[:2]:
            for move in ("AS>F", "7H>1", "turn", *(f"{card}>F" for card in DECK)):
                wire.move(move)
        return decks, [wire.sent for wire in wires]

    (decks, sent), (other_decks, other_sent) = all_that_is_sent(1), all_that_is_sent(2)
    assert decks != other_decks and sent == other_sent


def test_each_deal_is_shuffled_afresh_and_nobody_is_sent_a_secret():
    evening, host, mum = dealt(
        "Mum", rules=Rules(nerts_size=2), rivals=[Seating("", "steady", 900)]
    )
    first = evening.room.hosted.dealt
    assert str(first.seed).encode() not in b"".join(mum.sent)
    evening.play_round({host: "steady", mum: "steady"})
    evening.deal()
    second, sent = evening.room.hosted.dealt, b"".join(mum.sent + host.sent).decode()
    assert len({tuple(each.deck) for each in (*first.seats, *second.seats)}) == 6
    assert str(first.seed) in sent and str(second.seed) not in sent
    assert not any(secret in sent for secret in (token_of("Alex"), token_of("Mum"), "k" * 22))
