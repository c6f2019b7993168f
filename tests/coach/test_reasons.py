"""Each clause of a reason is checked against the cards, by code that shares none with the coach."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from nerts_cli.coach.advice import Advice, advise
from nerts_cli.coach.reasons import reason_for
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.weighing import Gap
from nerts_cli.coach.words.hints import explain
from nerts_cli.engine.cards import is_red, rank_of, suit_of
from nerts_cli.engine.moves import FOUNDATION, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.match.dealing import seated
from nerts_cli.notation.cards import parse_card
from tests.tables import mid_round, view_of

CARD = r"((?:10|[2-9AJQK])[♠♣♥♦])"


def fits(card, on):
    return rank_of(on) == rank_of(card) + 1 and is_red(on) != is_red(card)


def follows(card, top):
    return rank_of(card) == rank_of(top) + 1 and suit_of(card) == suit_of(top)


def tops(hand):
    return [pile[-1] for pile in hand.piles if pile]


class Witness:
    """A position, before and after the plan that is advised."""

    def __init__(self, view, plan):
        self.view, self.me, self.moves = view, view.me, plan.moves
        table = Table.of(view)
        self.emptied = set()
        for move in plan.moves:
            before = table.view(0).me.piles
            table.play(0, move)
            after = table.view(0).me.piles
            self.emptied |= {n for n, pile in enumerate(after, 1) if before[n - 1] and not pile}
        self.after = table.view(0).me

    def wanted(self, card):
        return rank_of(card) == 1 or any(follows(card, top) for top in self.view.foundations)

    def rival(self, name):
        return next(hand for hand in self.view.rivals if hand.name == name)

    def shows(self, name, card):
        rival = self.rival(name)
        return card in (rival.nerts_top, rival.waste_top, *tops(rival))

    def scores(self, card):
        return any(moved_card(m) == card and place_of(m) == FOUNDATION for m in self.moves)

    def opens(self, card):
        return not self.wanted(card) and any(c and follows(card, c) for c in self.me.cards)

    def reaches(self, card, colour, rank):
        """Whether a card of that colour and rank would join `card` to a work pile."""
        link = parse_card(rank + ("H" if colour == "red" else "S"))
        return fits(card, link) and any(fits(link, top) for top in tops(self.after))


CLAIMS = {
    rf"your Nerts card {CARD}": lambda w, c: w.me.nerts_top == c,
    rf"{CARD} from the waste": lambda w, c: c in w.me.waste,
    rf"[Ss]end (?:your Nerts card )?{CARD}": lambda w, c: w.scores(c),
    rf"{CARD}(?: from the waste)? on(?:to)? {CARD}": lambda w, a, b: fits(a, b),
    r"to empty pile (\d)": lambda w, n: int(n) in w.emptied,
    rf"uncover {CARD}": lambda w, c: any(c in pile[:-1] for pile in w.me.piles),
    r"which leaves (\d+)": lambda w, n: len(w.after.nerts) == int(n),
    r"have a space again|keep the space": lambda w: () in w.after.piles,
    rf"ahead of (\w+)'s {CARD}": lambda w, name, c: (
        w.shows(name, c) and sum(follows(c, top) for top in w.view.foundations) == 1
    ),
    rf"foundation for ([A-Z]\w+)'s Nerts card {CARD}": lambda w, name, c: (
        w.rival(name).nerts_top == c and w.opens(c)
    ),
    rf"foundation for ([A-Z]\w+)'s {CARD}": lambda w, name, c: w.shows(name, c) and w.opens(c),
    rf"buries {CARD} just when": lambda w, c: c in tops(w.me) and w.wanted(c),
    rf"buries {CARD} when it is one": lambda w, c: c in tops(w.me) and w.wanted(c >> 4),
    r"one-card pile (\d)": lambda w, n: len(w.me.piles[int(n) - 1]) == 1,
    rf"the {CARD} that {CARD} fits on": lambda w, a, b: fits(b, a) and b in w.me.cards,
    rf"ready to follow {CARD}": lambda w, c: w.wanted(c) and follows(moved_card(w.moves[0]), c),
    rf"card {CARD} needs only a (red|black) (\w+)": Witness.reaches,
    r"pile (\d) needs only a (red|black) (\w+)": lambda w, n, *link: w.reaches(
        w.me.piles[int(n) - 1][0], *link
    ),
    rf"card {CARD} needs (?!only)": lambda w, c: (
        not (w.wanted(c) or () in w.me.piles or any(fits(c, top) for top in tops(w.me)))
    ),
    r"(\w+) is about to go out": lambda w, name: len(w.rival(name).nerts) <= 2,
    rf"for (\w+)'s {CARD} to go up, so that {CARD}": lambda w, name, theirs, mine: (
        w.shows(name, theirs) and mine == w.me.waste_top and follows(mine, theirs)
    ),
}


def advice_of(view, *options):
    here = Situation(view, tuple(option.plan for option in options))
    return Advice(view, options, reason_for(here, options), 0)


def every_reason(view):
    """The reason that each plan would get, were it the best by a clear margin."""
    options = advise(view, 1).options
    for best in options:
        others = [replace(option, gap=Gap(1.0, 0.1)) for option in options if option is not best]
        yield best.plan, explain(advice_of(view, best, *others))


def test_every_reason_is_true_of_its_position():
    checked = Counter()
    for seed in range(500):
        table = mid_round(seed, steps=20 + seed % 150)
        view = seated(table.view(0), table.view(0), [3000] * 4)
        for plan, reason in every_reason(view):
            witness = Witness(view, plan)
            for claim, holds in CLAIMS.items():
                for match in re.finditer(claim, reason):
                    words = [parse_card(w) if re.fullmatch(CARD, w) else w for w in match.groups()]
                    assert holds(witness, *words), (match[0], reason)
                    checked[claim] += 1
    assert set(checked) == set(CLAIMS)


@pytest.mark.parametrize(
    ("gap", "ending"),
    [
        (Gap(2.2, 0.2), ": about 2 points better than turning."),
        (Gap(0.64, 0.1), ": about 0.6 points better than turning."),
        (Gap(0.3, 0.2), ": it is close with turning, so the simple habit will do: take the point."),
    ],
)
def test_worth_is_stated_only_beyond_the_noise(gap, ending):
    view = view_of("nerts: QC +8; waste: AD +5; piles: KS / 8C / 5S / JC", unseen_rivals=3)
    scoring, turning = sorted(advise(view, 1).options, key=lambda option: not option.plan.steps)
    reason = explain(advice_of(view, scoring, replace(turning, gap=gap)))
    assert reason == "Send A♦ from the waste to a foundation for a point" + ending


def test_a_plan_is_not_compared_with_leaving_some_other_card_alone():
    view = view_of("foundations: 2C; nerts: 7D +7; piles: 3C / KC / 8S / KH", unseen_rivals=3)
    for plan, reason in every_reason(view):
        if alone := re.search(rf"leaving {CARD} alone", reason):
            assert parse_card(alone[1]) in map(moved_card, plan.moves), reason
