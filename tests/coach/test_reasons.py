"""Every fact is true of its table and every sentence is fit to read. No playouts are spent."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from nerts_cli.coach import facts
from nerts_cli.coach.cases import cases, situation_for_hint
from nerts_cli.coach.endings import ending
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import habit_move, plan_of
from nerts_cli.coach.purposes import near_miss, purposes
from nerts_cli.coach.reasons import cause
from nerts_cli.coach.wants import wants
from nerts_cli.coach.words import hints
from nerts_cli.engine.moves import CALL, FOUNDATION, STUCK, moved_card, place_of
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.styles import STYLES
from nerts_cli.notation.cards import parse_card, show_card
from tests.coach.witness import CHECKS, Witness, face
from tests.tables import dealt, moves_of, view_of

CARD = r"((?:10|[2-9AJQK])[♠♣♥♦])"
MOVING = r"(?:[Bb]uild|[Mm]ove|[Pp]ut your \S+ card)"
LONGEST_NAME = "Wilhelmina Featherstonehaugh"[:24]
# The guide's fine points, and the choices that its rules leave open.
TAUGHT = (facts.HelpsRival, facts.Covers, facts.TakesLink)
TAUGHT += (facts.Race, facts.PlaysNerts, facts.LastPoint, facts.RivalsHold)
ROUNDS = 84  # three of each preset at each size of table


@cache
def situations():
    """The player's every decision, late in a game, in rounds of each preset with 1 to 7 rivals."""
    found = []
    for seed in range(ROUNDS):
        rules, players = list(PRESETS.values())[seed % 4], 2 + seed % 7
        table = dealt(seed, players, rules)
        styles = [STYLES["guide" if seed % 3 else "casual"]] + [STYLES["steady"]] * (players - 1)
        playout = Playout(table, styles, [2000] + [3000] * (players - 1))
        playout.start(seed)
        while not table.over:
            if not playout.next_seat():
                view = table.view(0, recall=seed % 5 < 2)
                hands = (
                    replace(hand, name=LONGEST_NAME, total=rules.target - 35 + (seed + 11 * n) % 33)
                    for n, hand in enumerate(view.hands)
                )
                found.append(situation_for_hint(replace(view, hands=tuple(hands))))
            playout.step()
    jammed = view_of("nerts: QC +8; waste: 9D +5; piles: KS / 8C / 5S / JC; idle: 40")
    last = view_of(
        "call: auto; foundations: AH; nerts: 9S; waste: 2H +5; piles: KS / TH / 5S / 7C; rivals: 3"
    )
    return [*found, situation_for_hint(jammed), situation_for_hint(last)]


@pytest.mark.slow
def test_every_fact_is_true_of_its_table():
    checked = Counter()
    for here in situations():
        claims = {
            plan.moves: [
                *purposes(here, plan),
                *flaws(here, plan),
                ending(here.view, plan),
                near_miss(here, plan),
            ]
            for plan in here.plans
        }
        argued = cases(here)
        for plan, reason in argued:
            for fact in reason:
                if isinstance(fact, facts.Flaw | facts.LosesGame):
                    assert any(
                        fact in said for moves, said in claims.items() if moves != plan.moves
                    )
                    assert fact not in claims.get(plan.moves, ())
                else:
                    claims.setdefault(plan.moves, []).append(fact)
        for moves, said in claims.items():
            witness = Witness(here.view, moves)
            for fact in filter(None, said):
                assert witness.confirms(fact), hints.sentence(
                    here.view, plan_of(here.view, moves), (fact,)
                )
                assert fact.holds(here.view)
                checked[type(fact)] += 1
    assert len(situations()) > 5000
    assert set(checked) == set(CHECKS)


def test_every_kind_of_fact_has_a_witness():
    kinds = {k for k in vars(facts).values() if isinstance(k, type) and issubclass(k, facts.Fact)}
    general = {facts.Fact, facts.Near, facts.Shown, facts.Flaw, facts.Want, facts.Ending}
    assert kinds - general - set(CHECKS) == {facts.Unseen}  # which the tests of stuck check


DEEDS = {
    rf"(?:Nerts|off-pile) card {CARD}": lambda w, c: (
        c in (w.now.nerts, *(face(rival.nerts_top) for rival in w.view.rivals))
    ),
    rf"(?<!to )(?<!not )[Ss]end (?:your \S+ card )?{CARD} up": lambda w, c: c in w.then.sent,
    rf"(?<!not ){MOVING} {CARD} on(?:to)? {CARD}": lambda w, a, b: (a, b) in w.then.built,
    rf"(?<!not )[Mm]ove your {CARD} pile onto {CARD}": lambda w, a, b: (a, b) in w.then.built,
    rf"your {CARD} pile": lambda w, c: len(pile := w.now.pile_of(c)) > 1 and pile[0] == c,
    rf"Keep {CARD} back, though": lambda w, c: not w.now.short(c),
    rf"Keep {CARD} back, though that costs (?:a point and )?a space": lambda w, c: (
        [c] in w.now.piles
    ),
    rf"{CARD} (?:back|up), though that [^:]*holds up your {CARD}": lambda w, a, b: (
        w.now.pile_of(a)[-2:] == [b, a] or (a.suit == b.suit and 0 < b.rank - a.rank <= 3)
    ),
    rf"Do not (?:move|build) {CARD} on(?:to)? {CARD} (?:for|as)": lambda w, a, b: (
        a.fits(b) and [b] in w.now.piles and w.then.left == w.now.left
    ),
    rf"about to go up, and your {CARD}": lambda w, c: not w.unseen(c, w.now),
    rf"Do not wait to send {CARD} up": lambda w, c: c == w.now.waste and w.now.short(c) > 0,
    rf"Then your (?:\S+ card )?{CARD} needs only {CARD}\.": lambda w, a, b: (
        w.now.short(a) > w.then.short(a) == 1 and b == (a.rank - 1, a.suit)
    ),
    rf"Watch for {CARD}: then your {CARD}": lambda w, a, b: w.missing(w.now.pile_of(b)) == {a},
    r"makes a space(?:\.| for your)|gain a space": lambda w: w.then.spaces > w.now.spaces,
    rf"your {CARD} gets the space": lambda w, c: c == w.now.nerts and (c, None) in w.then.built,
    rf"your {CARD} goes on {CARD}": lambda w, a, b: (a, b) in w.then.built,
    rf"your {CARD} follows it up": lambda w, c: w.then.sent[-2:] == [(c.rank - 1, c.suit), c],
    rf"{CARD}, which can go up after {CARD}, and leave": lambda w, a, b: (
        b == (a.rank - 1, a.suit) and [a] in w.now.piles
    ),
}


def test_every_sentence_is_short_plain_and_in_cards():
    checked = Counter()
    for here in situations():
        for plan, reason in cases(here):
            said = hints.sentence(here.view, plan, reason)
            assert len(said.replace(LONGEST_NAME, "Ada")) <= 200, said
            assert not re.search(
                r"\d\.\d|±|playout|error|alone for|None|pile pile|[.,:]{2}|  | [.,]", said
            )
            assert re.search(CARD, said) or not here.view.me.nerts or plan.moves[0] == STUCK, said
            assert reason or not plan.steps or plan.is_chance, said
            witness = Witness(here.view, plan.moves)
            for deed, done in DEEDS.items():
                for match in re.finditer(deed, said):
                    assert done(witness, *(face(parse_card(c)) for c in match.groups())), said
                    checked[deed] += 1
    assert set(checked) == set(DEEDS)


def test_the_plain_plan_is_the_guides_and_each_exception_names_its_card():
    for here in situations():
        plain, *exceptions = cases(here)
        guides = habit_move(here.view, "guide")
        if moved_card(guides) and guides in (plan.moves[0] for plan in here.plans):
            # Of the cards that the guide may send up, the hint takes one that leads to a space.
            leads_on = plain.plan.plays_nerts or plain.plan.emptying
            is_as_good = leads_on and plain.plan.steps[0].scores and place_of(guides) == FOUNDATION
            is_for_game = plain.reason and isinstance(plain.reason[0], facts.Ending)
            assert plain.plan.moves[0] == guides or is_as_good or is_for_game
        for plan, (fact,) in exceptions:
            said = hints.sentence(here.view, plan, (fact,))
            if plain.plan.steps and here.race(plain.plan.steps[0]):
                assert isinstance(fact, facts.Flaw | facts.Race | facts.RivalsHold), said
            assert plan.moves == (CALL,) or show_card(fact.card) in said
            assert isinstance(fact, TAUGHT), said


def test_whether_to_bury_a_card_for_a_place_is_for_the_guides_test_alone():
    refused = 0
    for here in situations():
        plain, *exceptions = cases(here)
        for plan, (fact,) in exceptions:
            assert not (isinstance(fact, facts.Covers) and fact.gains and fact.short)
            buried = [f for f in flaws(here, plan) if isinstance(f, facts.Covers) and f.short]
            assert not buried or here.layout.stalled(1)
        refused += any(isinstance(f, facts.Covers) and f.gains and f.short for f in plain.reason)
    assert refused > 5


def test_no_card_that_is_to_be_watched_for_would_be_kept_back():
    watched = 0
    for here in situations():
        for fact in wants(here):
            if isinstance(fact, facts.WantsOut | facts.WantsUp):
                pile = next((pile for pile in here.view.me.piles if fact.card in pile), [fact.card])
                assert not facts.missing_for(sum(pile), here.wanted) & ~here.watched
                watched += 1
        for plan in here.plans:
            assert not any(
                f.by & here.watched for f in flaws(here, plan) if type(f) is facts.HelpsRival
            )
    assert watched > 500


def test_a_plan_that_gains_a_space_says_so():
    for here in situations():
        for plan, reason in cases(here):
            witness, said = Witness(here.view, plan.moves), hints.sentence(here.view, plan, reason)
            if witness.then.left and witness.then.spaces > witness.now.spaces:
                assert "space" in said or " first" in said, said


@pytest.mark.parametrize(
    ("position", "line", "said"),
    [
        (
            "nerts: QC +8; piles: KS / 8S / 7H / 4C",
            "32, n3",
            "Move 7♥ onto 8♠, and your Q♣ gets the space.",
        ),
        (
            "nerts: 7C +8; waste: 8H +3; piles: KS / 9S / JC / 4C",
            "w2, n2",
            "Build 8♥ on 9♠, and your 7♣ goes on it.",
        ),
        (
            "nerts: 6H +8; waste: 8H +3; piles: KS / 9S / JC / 4C",
            "w2",
            "Build 8♥ on 9♠. Add a black 7, and your Nerts card 6♥ can follow.",
        ),
        (
            "foundations: 7S; nerts: 9S +8; waste: 2H +3; piles: KS / JH / JC / 4C",
            "turn",
            "Turn. Your Nerts card 9♠ wants a red 10 to put on J♣, or 8♠ to go up.",
        ),
        (
            "foundations: 8C; nerts: 7H +8; waste: 9D +3; piles: KS / TC / QS / 4C",
            "turn",
            "Turn. 9♦ would bury your lone 10♣, which can go up after 9♣, and leave a space.",
        ),
        (
            "foundations: 7S; nerts: QD +11; waste: 8H +5; piles: 9S / 7C / KH / 4D;"
            "[rival Bo]; nerts: 2C +9; waste: 8S +2",
            "turn",
            "Turn. Do not build 8♥ on 9♠ as a bridge to a space. Bo's 8♠ is about to go up, and "
            "your 9♠ follows it, for a point and the same space.",
        ),
        (
            "foundations: AC 3H; nerts: 9C +12; waste: KC +2; piles: 7C 6H / 4H 3C / 6S / TC",
            "turn",
            "Turn. Watch for 2♣: then your 4♥ 3♣ can go up and leave a space.",
        ),
        (
            "foundations: 2C 2D; nerts: KD +6; waste: 9H +2; piles: 4C / TC / 4D / KC;"
            "[rival Dee]; nerts: JS +5; waste: 3D +4",
            "turn",
            "Turn. Watch for Dee's 3♦: then your 4♦ can go up and leave a space.",
        ),
        (
            "foundations: 2C; nerts: KD +6; waste: 4C +2; piles: 9C / TC / 7D / KC;"
            "[rival Ada]; nerts: 3D +5; waste: 3C +4; piles: 8D 7S / 9C / KH / KS",
            "turn",
            "Turn. Do not wait to follow Ada's 3♣ with 4♣: Ada has a merge to make first.",
        ),
        (
            "nerts: QC +8; piles: KS / 8S / 7H 6C / 4C",
            "32, n3",
            "Move your 7♥ pile onto 8♠, and your Q♣ gets the space.",
        ),
        (
            "rules: family; nerts: 3D +8; waste: AD +2; piles: 7H / 4H / 6S / TC",
            "w",
            "Send A♦ up. Then your Nerts card 3♦ needs only 2♦.",
        ),
        (
            "nerts: JD +8; piles: KH QS / JH / 9S / 4C",
            "21",
            "Move J♥ onto Q♠. That makes a space for your Nerts card J♦.",
        ),
        (
            "foundations: 2S; nerts: KH +8; waste: 9D +3; piles: KS / 4S / JC / JS;"
            "[rival]; nerts: 4S +5",
            "turn",
            "Turn. Watch for 3♠: then your 4♠ can go up and leave a space.",
        ),
    ],
)
def test_the_voice(position, line, said):
    view = view_of(position, unseen_rivals=3)
    assert hints.reason(view, plan_of(view, moves_of(line, view))) == said


def test_what_is_wrong_with_a_move_is_said_only_where_it_shows():
    view = view_of("foundations: 9C; nerts: 7H +8; waste: 9D +3; piles: KS / TC / QS / 4C")
    send, build = (plan_of(view, moves_of(line, view)) for line in ("2", "w2"))
    assert hints.against(view, send, build) == "9♦ would bury your lone 10♣, which can go up now."
    assert hints.against(view, build, build) == ""


def test_a_nerts_card_that_would_get_the_space_is_not_said_to_have_no_place():
    said = []
    for pile in ("TC", "JH TC"):
        view = view_of(f"foundations: 9C; nerts: 9D +8; piles: KS / {pile} / QS / 4C")
        build, send = (plan_of(view, moves_of(line, view)) for line in ("n2", "2"))
        said.append(hints.against(view, build, send))
    assert said == [
        "Sending 10♣ up would leave your Nerts card 9♦ to use up a space.",
        "Sending 10♣ up would leave your Nerts card 9♦ with nothing to go on.",
    ]


def test_no_hint_promises_that_a_card_will_go_up_unless_its_plan_sends_it():
    for here in situations():
        for plan, reason in cases(here):
            said = hints.sentence(here.view, plan, reason)
            assert not re.search(r"can go up too|then \S+ (follows|can follow)", said), said


def test_the_bridge_that_was_to_be_watched_for_is_not_refused_for_its_lone_card():
    view = view_of("nerts: TS +6; waste: JD +5; piles: QS / 8C / KC QH / 4D", unseen_rivals=3)
    assert [plan.moves for plan, _ in cases(situation_for_hint(view))] == [
        tuple(moves_of("w1, n1", view))
    ]


def test_of_two_piles_a_card_goes_on_the_one_that_is_further_from_going_up():
    view = view_of("foundations: 7H; nerts: TS +8; piles: 2D / 4S / JH / QS JD", unseen_rivals=3)
    assert [*cases(situation_for_hint(view))[0].plan.moves] == moves_of("n4", view)


def test_a_card_that_the_hint_sends_up_is_not_said_to_go_up_later():
    view = view_of("foundations: 6C; nerts: 6D +3; piles: 8D 7C / JC / QC / 9D", unseen_rivals=1)
    plan = plan_of(view, moves_of("1", view))
    why = cause(situation_for_hint(view), plan, plan_of(view, moves_of("n1", view)))
    said = hints.sentence(view, plan, (why,))
    assert said == "Send 7♣ up. Do not bury 7♣ under your Nerts card 6♦."
