"""Checks each fact against the cards, as plain ranks and suits, sharing no code with the coach."""

from typing import NamedTuple

from nerts_cli.coach import facts
from nerts_cli.engine.cards import each, rank_of, suit_of
from nerts_cli.engine.moves import CALL, FOUNDATION, STUCK, WAIT, moved_card, place_of


class Face(NamedTuple):
    rank: int
    suit: int  # the red ones are 2 and 3

    def fits(self, on):
        return on.rank == self.rank + 1 and (on.suit < 2) != (self.suit < 2)

    def gap_to(self, lower):
        """The cards needed between this and one further down its pile, if that can be."""
        apart, other_colour = self.rank - lower.rank, (self.suit < 2) != (lower.suit < 2)
        return apart - 1 if apart > 0 and apart % 2 == other_colour else None


def face(card):
    return Face(rank_of(card), suit_of(card)) if card else None


class Cards:
    """The player's cards and the foundations, after some moves."""

    def __init__(self, view, moves=()):
        self.nerts, self.waste = face(view.me.nerts_top), face(view.me.waste_top)
        self.left = len(view.me.nerts)
        self.piles = [[face(card) for card in pile] for pile in view.me.piles]
        self.under = [face(card) for card in view.me.waste[1:]]
        self.middle = [face(card) for card in view.foundations]
        self.sent, self.built = [], []  # the latter as (card, what it went on)
        for move in moves:
            if moved_card(move):
                self._play(face(moved_card(move)), place_of(move))

    def _play(self, card, place):
        run = [card]
        if card == self.nerts:
            self.nerts, self.left = None, self.left - 1
        elif card == self.waste:
            self.waste = self.under.pop(0) if self.under else None
        else:
            pile = self.pile_of(card)
            run = pile[pile.index(card) :]
            del pile[pile.index(card) :]
        if place == FOUNDATION:
            assert run == [card] and self.short(card) == 0
            if card.rank > 1:
                self.middle.remove(Face(card.rank - 1, card.suit))
            self.middle.append(card)
            self.sent.append(card)
        else:
            target = self.piles[place]
            assert not target or card.fits(target[-1])
            self.built.append((card, target[-1] if target else None))
            target += run

    def pile_of(self, card):
        return next((pile for pile in self.piles if card in pile), [])

    def short(self, card):
        below = [top.rank for top in self.middle if top.suit == card.suit and top.rank < card.rank]
        return card.rank - 1 - max(below, default=0)

    def one_place(self, card):
        return self.middle.count(Face(card.rank - 1, card.suit)) == 1

    @property
    def tops(self):
        return [pile[-1] for pile in self.piles if pile]

    @property
    def followers(self):
        """What building could give a place to."""
        return [card for card in (self.nerts, *(pile[0] for pile in self.piles if pile)) if card]

    @property
    def spaces(self):
        return self.piles.count([])


class Witness:
    def __init__(self, view, moves):
        self.view, self.moves = view, moves
        self.now, self.then = Cards(view), Cards(view, moves)
        self.first = face(moved_card(moves[0]))

    def confirms(self, fact):
        if getattr(fact, "after", 0) and face(fact.after) != self.first:
            return False
        return CHECKS[type(fact)](self, fact, face(fact.card))

    def shown_by(self, number):
        rival = self.view.rivals[number]
        cards = (rival.nerts_top, rival.waste_top, *(pile[-1] for pile in rival.piles if pile))
        return [face(card) for card in cards if card]

    def helps_rival(self, fact, card):
        by, waits = face(fact.by), self.moves == (WAIT,)
        rival, own = self.view.rivals[fact.rival], [self.now.waste, self.now.nerts]
        is_raced = not fact.short and (card in own or self.now.pile_of(card))
        return (
            card in self.shown_by(fact.rival)
            and (fact.card == rival.nerts_top or (fact.card,) in rival.piles or is_raced)
            and (by == self.now.waste if waits else by in self.then.sent)
            and (card.suit, card.rank) == (by.suit, by.rank + 1 + fact.short)
            and self.now.short(card) > fact.short
            and not any(by in self.shown_by(n) for n in range(len(self.view.rivals)))
        )

    def turned(self):
        """The waste card after each number of turns."""
        me, step = self.view.me, self.view.packet
        waste, stock = list(me.waste[::-1]), list(me.stock)
        shown = waste[-1:] or [0]
        for _ in range(40):
            waste, stock = (waste, stock) if stock else ([], waste)
            waste, stock = waste + stock[:step], stock[step:]
            shown += waste[-1:] or [0]
        return [face(card) for card in shown]

    def just_before(self, card):
        """The table as it is when a move covers `card`."""
        made = next(n for n in range(len(self.moves)) if self._covers(card, n + 1))
        return Cards(self.view, self.moves[:made])

    def _covers(self, card, made):
        return any(onto == card for _, onto in Cards(self.view, self.moves[:made]).built)

    def unseen(self, card, cards):
        """Those that must go up before `card`, and are not uncovered."""
        theirs = {c for number in range(len(self.view.rivals)) for c in self.shown_by(number)}
        way = {Face(card.rank - 1 - n, card.suit) for n in range(cards.short(card))}
        return way - theirs - {cards.nerts, cards.waste, *cards.tops}

    def covers(self, fact, card):
        by, cards = face(fact.by), self.just_before(card)
        is_bridge = by == cards.waste and any(other.fits(by) for other in cards.followers)
        return (
            (by, card) in self.then.built
            and fact.short == cards.short(card)
            and fact.short <= (3 if [card] in cards.piles else 0)
            and fact.seen == (fact.short <= 2 and not self.unseen(card, cards))
            and fact.gains == (is_bridge or by in cards.followers)
            and (fact.seen or not fact.gains)
        )

    def may_cover(self, fact, card):
        cards = self.just_before(card)
        return (
            cards.short(card) in (1, 2)
            and set(map(face, each(fact.unseen))) == self.unseen(card, cards)
            and bool(fact.unseen) == ([card] in cards.piles)
        )

    def is_needed(self, card):
        own = filter(None, (self.now.nerts, *self.now.tops))
        return any(
            c.suit == card.suit and 0 < c.rank - card.rank <= min(3, self.now.short(c)) for c in own
        )

    def is_busy(self, number):
        rival = self.view.rivals[number]
        piles = [[face(card) for card in pile] for pile in rival.piles]
        if not all(piles) or not self.now.short(face(rival.nerts_top)):
            return True
        movers = (face(rival.nerts_top), *(pile[0] for pile in piles))
        return any(card.fits(pile[-1]) for card in movers for pile in piles)

    def leads_to_waste(self, fact, card):
        waste = self.now.waste
        return (
            card in self.shown_by(fact.rival)
            and card.suit == waste.suit
            and 0 < waste.rank - card.rank <= self.now.short(waste) <= 2
            and not self.unseen(waste, self.now)
        )

    def missing(self, pile):
        below = {Face(c.rank - n - 1, c.suit) for c in pile for n in range(self.now.short(c))}
        return below - set(pile)

    def plays_out(self, fact, card):
        pile = self.now.pile_of(card)
        return pile[0] == card and set(map(face, each(fact.missing))) == self.missing(pile) != set()

    def has_a_place(self, card):
        now = self.now
        return not now.short(card) or now.spaces > 0 or any(map(card.fits, now.tops))

    def totals_on_call(self):
        rules, (me, *rivals) = self.view.rules, self.view.hands
        mine = 52 - len(me.cards) + len(self.then.sent) + rules.call_bonus
        theirs = (52 - len(hand.cards) - rules.penalty * len(hand.nerts) for hand in rivals)
        kings = [sum(1 for suit in range(4) if h.home >> (52 + suit) & 1) for h in self.view.hands]
        kings[0] += sum(card.rank == 13 for card in self.then.sent)
        scores = zip((mine, *theirs), kings, self.view.hands, strict=True)
        return [score + rules.king_bonus * king + hand.total for score, king, hand in scores]

    def wins(self, fact, _):
        if self.then.left or self.view.rules.first_out:
            return not self.then.left
        mine, *theirs = self.totals_on_call()
        return fact.total == mine >= self.view.rules.target and all(mine > t for t in theirs)

    def loses(self, fact, _):
        mine, *theirs = self.totals_on_call()
        return (
            not self.then.left
            and (fact.mine, fact.theirs) == (mine, theirs[fact.rival])
            and fact.theirs == max(theirs) >= max(self.view.rules.target, mine + 1)
        )


def _gaps(built, cards):
    return [gap for card in cards if (gap := built.gap_to(card)) is not None]


CHECKS = {
    facts.Race: lambda w, f, c: (
        c == w.first == w.then.sent[0] and c in w.shown_by(f.rival) and w.now.one_place(c)
    ),
    facts.LastPoint: lambda w, f, c: (
        c == w.first == w.then.sent[0]
        and (face(f.last), 1, "auto") == (w.then.nerts, w.then.left, w.view.rules.call)
        and w.has_a_place(w.now.nerts)
    ),
    facts.PlaysNerts: lambda w, f, c: c == w.now.nerts and f.left == w.then.left == w.now.left - 1,
    facts.KeepsSpace: lambda w, f, c: not w.then.nerts and w.then.spaces >= w.now.spaces > 0,
    facts.WinsSpaceBack: lambda w, f, c: (c, None) in w.then.built and w.then.spaces > 0,
    facts.MakesSpace: lambda w, f, c: w.then.spaces > w.now.spaces and w.then.left == w.now.left,
    facts.Scores: lambda w, f, c: (
        c in w.then.sent and (not f.uncovers or face(f.uncovers) in set(w.then.tops))
    ),
    facts.Nears: lambda w, f, c: (
        c in w.then.followers and w.first == w.now.waste and w.first.gap_to(c) == f.short
    ),
    facts.Coming: lambda w, f, c: c in w.turned() and f.scores == (not w.now.short(c)),
    facts.Stalled: lambda w, f, c: (
        c == w.first and w.view.me.idle * w.view.turn_by >= len(w.view.me.waste + w.view.me.stock)
    ),
    facts.Awaits: lambda w, f, c: (
        w.moves == (WAIT,) and w.leads_to_waste(f, c) and not w.now.short(c)
    ),
    facts.Busy: lambda w, f, c: w.leads_to_waste(f, c) and w.is_busy(f.rival),
    facts.RivalsHold: lambda w, f, c: (
        w.moves == (CALL,)
        and f.count == sum(len(rival.nerts) for rival in w.view.rivals)
        and not (c and w.now.short(c))
    ),
    facts.WinsGame: Witness.wins,
    facts.LosesGame: Witness.loses,
    facts.Jammed: lambda w, f, c: w.moves == (STUCK,) and not (c and w.has_a_place(c)),
    facts.Covers: Witness.covers,
    facts.MayCover: Witness.may_cover,
    facts.Pointless: lambda w, f, c: (
        w.view.rules.first_out and c == w.now.waste == w.then.sent[0] and not w.is_needed(c)
    ),
    facts.WantsPlace: lambda w, f, c: c == w.now.nerts and not w.has_a_place(c),
    facts.LeadsNowhere: lambda w, f, c: (
        w.then.built == [(face(f.by), c)] and not _gaps(w.first, w.now.followers)
    ),
    facts.HelpsRival: Witness.helps_rival,
    facts.TakesLink: lambda w, f, c: (
        c in w.now.tops
        and c in w.then.sent
        and face(f.fitting).fits(c)
        and face(f.fitting) in (w.then.waste, *w.then.followers)
        and not any(map(face(f.fitting).fits, w.then.tops))
        and f.space == (face(f.fitting) == w.then.nerts and w.then.spaces > 0)
    ),
    facts.WantsUp: lambda w, f, c: c == w.now.nerts and f.short == w.now.short(c) > 0,
    facts.WantsBridge: lambda w, f, c: (
        c in w.now.followers
        and face(f.onto) in w.now.tops
        and f.short == face(f.onto).gap_to(c) > 0
    ),
    facts.WantsOut: Witness.plays_out,
}
