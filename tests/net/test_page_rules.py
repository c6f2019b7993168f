"""The little that the page knows of the rules is what the engine knows."""

import pytest
from msgspec import json, structs, to_builtins

from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import Illegal
from nerts_cli.room.moves import legal_move
from nerts_cli.room.sent_cards import foundations_of, layout_of
from nerts_cli.store.encoding import decode_move
from nerts_cli.ui.scene import Scene
from tests.net.phones import Phone
from tests.net.tables import Table
from tests.room.rooms import dealt

ASK = """async (cases) => {
    const { after, playable } = await import("./rules.js");
    const order = (one, other) => "SHCD".indexOf(one.top[1]) - "SHCD".indexOf(other.top[1]);
    const plain = (to) => to && [to.cards, to.foundations.sort(order).map(({ top }) => top)];
    return JSON.stringify(JSON.parse(cases).map(([position, moves]) => {
        return [playable(position).sort(), moves.map((move) => plain(after(position, move)))];
    }));
}"""


def tables_of(rules, seed):
    """From a round in which one player leaves spaces open, and builds long piles."""
    evening, host, mum = dealt("Mum", rules=rules, seed=seed)
    evening.play_round({host: "careless", mum: "waste-filler"})
    table = evening.record.opening_table()
    for event in evening.record.replay(table):
        if event.remedied:  # then a turn can move every stock, which is for the host to show
            return
        if event.seat == 1 and (moved_card(event.move) or not table.view(1).me.stock):
            yield table.copy()


def outcome(table, text):
    """With no card that only the host can know."""
    before, table = table.view(1), table.copy()
    try:
        table.play(1, legal_move(decode_move(text), before))
    except Illegal:
        return None
    was, now = layout_of(before.me), layout_of(table.view(1).me)
    nerts = now.nerts if now.nerts == was.nerts else ""
    waste = now.waste if now.waste == was.waste and text != "turn" else ""
    tops = [each.top for each in foundations_of(table.view(1))]
    return [to_builtins(structs.replace(now, nerts=nerts, waste=waste)), tops]


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        PRESETS["peanuts"],
        Rules(stacks="whole", spaces="nerts", work_piles=6, flip="1", nerts_size=8),
    ],
    ids=["standard", "peanuts", "strict"],
)
def test_every_move_and_mark_is_as_the_engine_has_it(browser, rules):
    cases, expected = [], []
    for table in (each for seed in range(3) for each in tables_of(rules, seed)):
        view = table.view(1)
        cards, places = layout_of(view.me), ["F", *range(1, 7)]
        held = {"KS", cards.nerts, cards.waste, *(card for pile in cards.piles for card in pile)}
        moves = ["turn", *(f"{card}>{place}" for card in sorted(held - {""}) for place in places)]
        position = {"rules": rules, "seat": 1, "turnBy": view.packet, "cards": cards}
        cases.append([position | {"foundations": foundations_of(view)}, moves])
        marked = {format_card(moved_card(move)) for move in Scene(view, marks=True).marked}
        expected.append([sorted(marked), [outcome(table, move) for move in moves]])
    with Table() as hosted:
        answers = json.decode(
            Phone(browser, hosted).page.evaluate(ASK, json.encode(cases).decode())
        )
    assert len(cases) > 30 and sum(bool(to) for _, each in expected for to in each) > 150
    for (position, moves), answer, engine in zip(cases, answers, expected, strict=True):
        assert answer[0] == engine[0], position
        for move, page, host in zip(moves, answer[1], engine[1], strict=True):
            assert page == host, (move, position)
