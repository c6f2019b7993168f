"""Tables drawn as text, for tests. Any position will do, and `;` may end a line.

table = table_of("nerts: 7H +8; piles: KS QH / 8S / - / 5D 4C")
play(table, "n2")
"""

import re

from hypothesis import strategies as st

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, RANGES, STANDARD, WORDS, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.engine.worlds import Worlds
from nerts_cli.notation.cards import format_card, parse_card
from nerts_cli.notation.commands import Refused, parse_line, resolve
from nerts_cli.notation.positions import parse_position


def cards(text):
    """`cards("7H 8S")` is a tuple of those cards."""
    return tuple(parse_card(word) for word in text.split())


def names(row):
    """The reverse of `cards`."""
    return " ".join(format_card(card) for card in row)


def view_of(text, rules=STANDARD, unseen_rivals=0):
    """The player is alone, unless the text has rivals or its foundations need them."""
    text = re.sub(r";\s*", "\n", text)
    return parse_position(text, rules=rules, unseen_rivals=unseen_rivals).view


def table_of(text, rules=STANDARD, seed=0):
    """A whole table: each card that the text leaves unknown is dealt by `seed`."""
    return Worlds(view_of(text, rules), seed).sample()


def dealt(seed=0, players=4, rules=STANDARD):
    """A fresh deal."""
    table = Table(rules, players)
    table.deal(Dice(seed))
    return table


def mid_round(seed=0, players=4, rules=STANDARD, steps=60, style="steady"):
    """A round after `steps` actions, or just before it would have ended."""
    table = dealt(seed, players, rules)
    playout = Playout(table, [STYLES[style]] * players, [3000] * players)
    playout.start(seed)
    for _ in range(steps):
        before = table.copy()
        playout.step()
        if table.over:
            return before
    return table


def rule_sets():
    """A hypothesis strategy: each preset, and any mixture of switches."""
    words = {switch: st.sampled_from(choices) for switch, choices in WORDS.items()}
    numbers = {switch: st.integers(*limits) for switch, limits in RANGES.items()}
    mixed = st.builds(Rules, name=st.sampled_from(list(PRESETS)), **words, **numbers)
    return st.sampled_from(list(PRESETS.values())) | mixed


def moves_of(line, view):
    """The moves that a typed chain means, each in the position that the earlier ones leave."""
    return play(Table.of(view), line)


def play(table, line, seat=0):
    """Makes the typed moves and returns them. Raises `Refused` at an illegal one."""
    moves = []
    for request in parse_line(line):
        moves.append(resolve(request, table.view(seat)))
        table.play(seat, moves[-1])
    return moves


def allows(table, command, seat=0):
    """Whether the typed moves could be made. The table is left as it is."""
    try:
        play(table.copy(), command, seat)
    except Refused:
        return False
    return not table.over


def hand_of(table, seat=0):
    """One player's cards, all face up."""
    return table.reveal().hands[seat]


def option_for(advice, move):
    """The option of a hint that starts with `move`, if it has one."""
    return next((option for option in advice.options if option.plan.moves[0] == move), None)
