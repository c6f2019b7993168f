"""Each label, and each claim beside it, checked by rank and suit with none of the coach's code."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from nerts_cli.coach.choosing import contenders
from nerts_cli.coach.review.findings import finding_of
from nerts_cli.coach.review.suspects import suspect_for
from nerts_cli.coach.weighing import Gap
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.cards import card_of, is_red, rank_of, suit_of
from nerts_cli.engine.moves import CALL, FOUNDATION, TURN, WAIT, moved_card, place_of
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.notation.cards import show_card
from tests.benchmarks.review import Erratic
from tests.match.rounds import dealt_game
from tests.reviews import moments_in

pytestmark = [pytest.mark.many_playouts, pytest.mark.slow]


def fits(card, on):
    return bool(card and on) and rank_of(on) == rank_of(card) + 1 and is_red(on) != is_red(card)


def above(card):
    return card_of(rank_of(card) + 1, suit_of(card)) if rank_of(card) < 13 else 0


class Case:
    def __init__(self, finding):
        self.view, self.me = finding.view, finding.view.me
        self.move, self.plan = finding.played.moves[0], finding.better.moves
        self.card, self.first = moved_card(self.move), moved_card(self.plan[0])
        self.nerts, self.waste = self.me.nerts_top, self.me.waste_top
        self.bases = [pile[0] for pile in self.me.piles if pile]
        self.built = bool(self.card) and place_of(self.move) != FOUNDATION
        self.under = self.me.piles[place_of(self.move)] if self.built else None
        self.ups = [moved_card(move) for move in self.plan if place_of(move) == FOUNDATION]

    def places(self, card):
        tops = self.view.foundations
        return 9 if rank_of(card) == 1 else sum(above(top) == card for top in tops)

    def short_by(self, card):
        tops = [rank_of(t) for t in self.view.foundations if suit_of(t) == suit_of(card)]
        return rank_of(card) - 1 - max([0, *(top for top in tops if top < rank_of(card))])

    def leads(self, card):
        lower = [
            each for each in (self.nerts, *self.bases) if each and rank_of(each) < rank_of(card)
        ]
        return any((rank_of(card) - rank_of(c)) % 2 == (is_red(c) != is_red(card)) for c in lower)

    def shows(self, card):
        return any(card & rival.exposed for rival in self.view.rivals)

    def empties(self, going_up):
        return any(
            moved_card(move) in self.bases and (place_of(move) == FOUNDATION) == going_up
            for move in self.plan
        )

    @property
    def passes(self):
        """The move is no part of the better plan."""
        return self.move not in self.plan


FITS = {
    "a missed Nerts play": lambda c: c.passes and c.nerts == c.first,
    "a missed merge": lambda c: c.passes and c.empties(going_up=False),
    "a pile not played out": lambda c: c.passes and c.empties(going_up=True),
    "a waste card not used": lambda c: (
        c.passes and c.first == c.waste and any(fits(moved_card(m), c.waste) for m in c.plan[1:])
    ),
    "a missed split": lambda c: (
        c.passes
        and any(
            c.first in pile[1:] and c.places(pile[pile.index(c.first) - 1]) for pile in c.me.piles
        )
    ),
    "a race not run": lambda c: (
        c.card
        and c.ups[:1] == [c.first] != [c.card]
        and c.places(c.first) == 1
        and c.shows(c.first)
    ),
    "a waste card not sent up": lambda c: c.passes and c.ups[:1] == [c.first] == [c.waste],
    "a pile top not sent up": lambda c: (
        c.passes and c.ups[:1] == [c.first] and any(p[-1:] == (c.first,) for p in c.me.piles)
    ),
    "a missed build": lambda c: c.passes and c.first == c.waste and not c.ups and c.leads(c.waste),
    "a flip too soon": lambda c: (
        (c.move, c.plan) == (TURN, (WAIT,))
        and any(
            above(card) == c.waste and c.places(card)
            for rival in c.view.rivals
            for card in (rival.nerts_top, rival.waste_top, *(p[-1] for p in rival.piles if p))
            if card
        )
    ),
    "a wasted space": lambda c: c.under == () and c.nerts and not fits(c.nerts, c.card),
    "a buried card": lambda c: (
        c.under and c.short_by(c.under[-1]) <= (3 if len(c.under) == 1 else 0)
    ),
    "a needless build": lambda c: c.under and c.card == c.waste and not c.leads(c.card),
    "a card sent up too soon": lambda c: (
        c.card and not c.built and any(fits(card, c.card) for card in (c.nerts, c.waste, *c.bases))
    ),
    "a late call": lambda c: c.plan == (CALL,) and not c.me.nerts,
    "an early finish": lambda c: (
        c.ups and (c.move == CALL or (c.me.nerts == (c.card,) and c.view.rules.call == "auto"))
    ),
}
CARD = r"((?:10|[2-9AJQK])[♠♣♥♦])"
OWN = rf"[Yy]our (?:last )?(?:\S+ card )?{CARD}"
CLAIMS = {
    rf"{CARD} pile fits on {CARD}": lambda c, a, b: (
        a in c.bases and fits(a, b) and b & c.me.exposed
    ),
    rf"{CARD} fits on {CARD}": lambda c, a, b: a == c.first and fits(a, b) and b & c.me.exposed,
    rf"past {CARD}\. It fits on {CARD}": lambda c, a, b: fits(a, b) and b & c.me.exposed,
    rf"past {CARD}\. It can go up": lambda c, a: c.places(a),
    rf"{OWN} can go up": lambda c, a: a == c.first and c.places(a),
    rf"{CARD} could (?:then )?go up": lambda c, a: a in c.ups or (c.plan, a) == ((WAIT,), c.waste),
    rf"{CARD} pile could then move": lambda c, a: a in c.bases and a in map(moved_card, c.plan),
    rf"{CARD} under it": lambda c, a: (
        any((a, c.first) in pairwise(p) for p in c.me.piles) or (len(c.plan) > 2 and a in c.ups)
    ),
    rf"buried {CARD}": lambda c, a: a in c.under,
    rf"{CARD}, just when there was a place": lambda c, a: c.places(a),
    rf"{CARD}, when it was only 1 card": lambda c, a: c.short_by(a) == 1,
    rf"{CARD}, which could have gone up after .*?{CARD} and left": lambda c, a, b: (
        c.under == (a,) and above(b) == a and (c.shows(b) or b & c.me.exposed)
    ),
    rf"leave a space for {OWN}": lambda c, a: (
        a == c.nerts and any(moved_card(move) in c.bases for move in c.plan)
    ),
    rf"{CARD} needed that space": lambda c, a: c.under == () and c.me.piles.count(()) == 1,
    rf"[Yy]our \S+ card {CARD}": lambda c, a: a == c.nerts and c.me.nerts[1:],
    rf"[Yy]our last \S+ card {CARD}": lambda c, a: c.me.nerts == (a,),
    r"your next \S+ card|a later \S+ card": lambda c: c.me.nerts[1:],
    rf"flipped past {CARD}": lambda c, a: a == c.waste and c.move == TURN,
    rf"{CARD} up\. That was the only card that {OWN}": lambda c, a, b: fits(b, a),
    rf"{CARD}, and there is room for only one": lambda c, a: c.places(a) == 1 and c.shows(a),
}
BY_NAME = {show_card(card_of(r, s)): card_of(r, s) for r in range(1, 14) for s in range(4)}


@pytest.fixture(scope="module")
def findings():
    """Erratic players' moves under each preset, beside every plan that the hint might give."""
    found = []
    for seed in range(30, 110):
        rules = list(PRESETS.values())[seed % len(PRESETS)]
        game = dealt_game(
            seed, (2, 4, 3)[seed % 3], rules, Pacing.solo(LEVELS["medium"], seed % 5 < 2)
        )
        Erratic(("careless", "steady", "no-merge")[seed // 3 % 3], seed=seed).finish(game.round)
        for moment in moments_in(game.round.record):
            suspects = (suspect_for([moment], plan) for plan in contenders(moment.view))
            found += [finding_of(each, Gap(1, 0)) for each in suspects if each]
    return found


def label_of(finding):
    return words.label(finding).replace(finding.view.rules.pile_name, "Nerts")


def test_every_label_fits_its_cards(findings):
    assert len(findings) > 1000 and len(Counter(map(label_of, findings))) >= 14
    for finding in findings:
        assert FITS[label_of(finding)](Case(finding)), (label_of(finding), words.why(finding))


def test_every_claim_is_true_of_the_table(findings):
    checked = Counter()
    for finding in findings:
        for claim, holds in CLAIMS.items():
            for match in re.finditer(claim, words.why(finding)):
                assert holds(Case(finding), *map(BY_NAME.get, match.groups())), words.why(finding)
                checked[claim] += 1
    assert [claim for claim in CLAIMS if not checked[claim]] == []


def test_every_lesson_is_short_and_in_plain_words(findings):
    for finding in findings:
        lines = words.explain(finding).lines
        assert len(lines) in (2, 3) and max(map(len, lines)) <= 200
        assert re.search(CARD, why := words.why(finding)) or finding.theme == "call"
        assert not re.search(r"\d[.:]\d|±|playout|error|bridge|merge|turn|chance|waste", why)


def test_the_cards_of_a_lesson_are_those_that_it_names_and_all_are_face_up(findings):
    of_rivals = 0
    for finding in findings:
        hands, (lines, cards) = finding.view.hands, words.explain(finding)
        seats = {hand.name: seat for seat, hand in enumerate(hands)} | {"": 0}
        named = re.findall(rf"(?:(\w+)'s (?:\S+ card )?)?{CARD}", " ".join(lines))
        assert cards == {(seats[owner], BY_NAME[card]) for owner, card in named}, lines
        for seat, card in cards:
            assert card & hands[seat].exposed or any(card in pile for pile in hands[seat].piles)
        of_rivals += any(seat for seat, _ in cards)
    assert of_rivals > 100
