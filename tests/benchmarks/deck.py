"""A simulated player holds a deck that the program cannot see, and plays through the keys."""

import os
from contextlib import contextmanager
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from unittest.mock import patch

from prompt_toolkit.key_binding import KeyPress

from nerts_cli.activities.deck.activity import DeckActivity, DeckState
from nerts_cli.activities.play.setup import Setup
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import CALL, FOUNDATION, duration_ms, moved_card, place_of
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.notation.cards import format_card
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.drivers.keyboard import Keyboard
from nerts_cli.ui.activity import Context
from nerts_cli.ui.stack import Stack
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.contexts import Clock

_LONGEST_MS = 3_600_000  # a round that takes longer has not ended


class DeckPlayer:
    """Their cards are on a table of their own, whose foundations copy those on the screen."""

    def __init__(self, stack, style="steady", pace_ms=3000, seed=0, watch=lambda: None):
        self._stack, self._keyboard, self._deck = stack, Keyboard(stack), stack.top
        self._style, self._pace_ms, self._dice = STYLES[style], pace_ms, Dice(seed)
        self._watch = watch
        self.now_ms = stack.top.now_ms or 0
        stack.tick(self.now_ms)

    def press(self, keys):
        self._keyboard.press([KeyPress(key, key) for key in keys], self.now_ms)

    def wait(self, time_ms):
        self.now_ms += time_ms
        self._stack.tick(self.now_ms)

    def play_round(self):
        """From any page before the round, to its score sheet."""
        deck = self._deck
        while deck.state is not DeckState.RACING:
            self._watch()
            self.wait(5000)
            if deck.state is not DeckState.RACING:
                self.press("\r")
        table, round = Table(deck.rules, 2), deck.saved.game.round
        table.nerts_sizes[0] = deck.saved.seen.nerts_sizes[0]
        table.deal(self._dice)
        me, remedies = table.seats[0], 0
        me.is_person = table.seats[1].is_person = True  # so that only the screen says all are stuck
        while deck.state is DeckState.RACING:
            assert round.record.clock_ms < _LONGEST_MS
            if (so_far := sum(event.remedied for event in round.record.events)) > remedies:
                remedies = so_far
                self._remedy(me)
            if not round.remedies:
                me.layout.turn_by = int(deck.rules.flip)
            self._move(table)
        if deck.state is DeckState.STOPPED:
            self._watch()
            self.press(f"{me.layout.nerts_left}\r")
        return round.scores()

    def _move(self, table):
        me, round = table.seats[0], self._deck.saved.game.round
        tops = [moved_card(pile[-1].move) for pile in round.foundations if pile]
        table.foundations.copy_from(Foundations(tops))
        move = self._style.choose(Sight(table, 0, self._dice))
        is_stuck = me.has_waited_enough() and not moved_card(move) and move != CALL
        self.wait(self._dice.around(duration_ms(move, self._pace_ms)))
        if self._deck.state is not DeckState.RACING:
            return
        if is_stuck and not round.view(0).me.stuck:
            self.press("s\r")
            return
        if moved_card(move) and place_of(move) == FOUNDATION:
            self._deck.rings = False
            self.press(format_card(moved_card(move)).lower())
            if self._deck.rings:
                return
        table.play(0, move)
        if table.over:
            self.wait(400)
            self.press("n\r" * (self._deck.state is DeckState.RACING))

    def _remedy(self, me):
        match self._deck.rules.stuck:
            case "rotate":
                me.rotate()
            case "shuffle":
                me.shuffle(self._dice)
            case "single":
                me.layout.turn_by = 1
        me.layout.idle = 0


@contextmanager
def at_home(settings):
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, NERTS_HOME=home),
        open_store() as store,
        patch.object(store.keeper, "back_up"),  # to save time
    ):
        yield Context(store, settings, True, Clock())


def margin(scores, rules):
    return scores[0] if rules.first_out else scores[0] - fmean(scores[1:])


def both_margins(rules, rivals, rounds, seed):
    """Of one `steady` player against `medium`: with the deck, and in `nerts play`."""
    with_deck, typed = [], []
    for number in range(seed, seed + rounds):
        with at_home(Settings(rules, rivals, level="medium")) as context:
            stack = Stack(DeckActivity(context, Setup(number)))
            with_deck.append(margin(DeckPlayer(stack, seed=number).play_round(), rules))
        game = Game(GameRecord(rules, 1 + rivals, number))
        game.deal(Pacing.solo(LEVELS["medium"], live=True))
        SimulatedPlayer(seed=number).finish(game.round)
        typed.append(margin(game.round.scores(), rules))
    return with_deck, typed


def pace_errors(careers, rounds, seed, settings):
    """As logarithms: the pace that bare `nerts deck` finds, over the player's own."""
    random, errors = Random(seed), []
    for _ in range(careers):
        pace_ms = round(exp(random.uniform(log(1500), log(9000))))
        with at_home(settings) as context:
            stack = Stack(DeckActivity(context, Setup(random.randrange(10**9))))
            player = DeckPlayer(stack, pace_ms=pace_ms, seed=random.randrange(10**9))
            for _ in range(rounds):
                player.play_round()
            errors.append(log(stack.top.saved.form.pace_ms() / pace_ms))
    return errors


def measure(rounds=1000, careers=200, seed=2028):
    for rules in PRESETS.values():
        for rivals in (3, 1):
            with_deck, typed = both_margins(rules, rivals, rounds, seed)
            error = 1.96 * sqrt((stdev(with_deck) ** 2 + stdev(typed) ** 2) / rounds)
            figures = f"{fmean(with_deck):+.2f} with the deck, {fmean(typed):+.2f} typed"
            yield {f"{rules.name}, {1 + rivals} players": f"{figures}, within {error:.2f}"}
    for size, rivals in ((5, 3), (10, 3), (10, 1)):
        errors = pace_errors(careers, size, seed, Settings(opponents=rivals))
        within = fmean(abs(exp(error) - 1) <= 0.2 for error in errors)
        error, bias = sqrt(fmean(each**2 for each in errors)), fmean(errors)
        figures = f"error {error:.0%}, bias {bias:+.0%}; within 20% for {within:.0%} of players"
        yield {f"pace, {size} rounds of {1 + rivals} players": figures}
