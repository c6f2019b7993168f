"""The activity of `nerts deck`: each round, from laying the cards out to the score sheet."""

import re
from dataclasses import replace
from enum import Enum, auto

from nerts_cli.activities.deck import frames, keys
from nerts_cli.activities.deck.game import SavedDeckGame, seated
from nerts_cli.activities.play.frames import sheet
from nerts_cli.activities.play.setup import Setup
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import STUCK
from nerts_cli.errors import InputError
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.notation.commands.vocabulary import Key, enter_key
from nerts_cli.notation.rules import parse_number
from nerts_cli.notation.words import counted, plain
from nerts_cli.people.deck_form import ENOUGH_FOR_PACE
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Page, counting, until_next_count

_COUNTDOWN_MS = 5000
_TYPED_FOR_MS = 3000  # after that, half a card was a stray key
_SAID_FOR_MS = 10_000  # after that, a glance might take it for news of a later card
_SINGLY = ("single", "3")  # the `stuck` and `flip` rules under which a remedy must be ended again


class DeckState(Enum):
    LAYING_OUT = auto()
    COUNTDOWN = auto()
    RACING = auto()
    PAUSED = auto()
    STOPPED = auto()  # the round is over, and the player has yet to count their Nerts cards
    SCORED = auto()


class DeckActivity(Activity):
    """A game in which the player plays real cards, and types each one that goes up."""

    state: DeckState
    about = "Play your real cards as at a table, and type only those that go to a foundation."
    meanings = {  # noqa: RUF012 - never changed
        Verb.UNDO: "take that card back",
        Verb.PAUSE: "pause, with Enter",
        Verb.QUIT: "leave the game",
    }
    has_parts = False
    takes_clicks = True

    def __init__(self, context: Context, setup: Setup, onward: str = "") -> None:
        """With `onward`, the game ends after one round, and `onward` says where Enter leads."""
        super().__init__(context)
        self._setup, self._onward = setup, onward
        self.saved = SavedDeckGame(context, setup)
        self.rules = self.saved.game.record.rules
        self._countdown_ms = 0
        self._said_ms = self._typed_ms = 0  # since the last line, and the last key
        self._told = 0  # how many of the round's events have been dealt with
        self._remedy = ""  # what to do with the stock, until the player's next card
        self._is_single = False
        self.go(DeckState.LAYING_OUT)

    @property
    def is_over(self) -> bool:
        return self.state is DeckState.SCORED and self.saved.game.over

    def shown(self) -> Frame:
        game, rival = self.saved.game, self._setup.rival
        if self.state is DeckState.LAYING_OUT:
            return frames.layout(game, self.context.settings.rules)
        if self.state is DeckState.STOPPED:
            return frames.question(self.saved.seen)
        if self.state is DeckState.SCORED:
            onward = self._onward or ("another game" if game.over else "next round")
            undo = Verb.UNDO.key("I was not out" if game.round.out == VIEWER else "count again")
            seen = replace(self.saved.seen, seed=None)  # it says nothing of the player's cards
            return sheet(seen, (enter_key(onward), undo), rival=rival)
        banner = {
            DeckState.COUNTDOWN: counting(self._countdown_ms),
            DeckState.PAUSED: "Paused. Press Enter to play on.",
        }
        return frames.middle(game, self.saved.seen, rival, banner.get(self.state, ""), self._remedy)

    def handle_line(self, line: str) -> bool:
        word, self._said_ms = " ".join(plain(line).lower().split()), 0
        if card := keys.card_in(word):
            self._send_up(card)
        elif count := re.fullmatch(r"left ?(.*)|(-?\d+)", word):
            self._score(count[1] or count[2] or "")
        elif word in ("n", *Verb.CALL.words):
            self._need_race()
            self.saved.game.round.call()
        elif word in ("s", *Verb.STUCK.words):
            self._need_race()
            self._remedy = ""
            self.saved.match.submit(VIEWER, STUCK)
            self.saved.match.tick(0)  # nobody need sit through the rivals' turning
        else:
            return False
        return True

    def shortcut(self, typed: str) -> tuple[str | None, str] | None:
        if self.helping or self.state in (DeckState.LAYING_OUT, DeckState.SCORED):
            return None
        line, stays = keys.after_key(typed)
        return None if self.state is DeckState.STOPPED and not line else (line, stays)

    def follow_typing(self, typed: str) -> None:
        self.typing, self._typed_ms = typed, 0

    def verbs(self) -> Verbs:
        return {Verb.UNDO: self._undo, Verb.NEXT: self._next, Verb.PAUSE: self._pause}

    def enter(self) -> None:
        if self.state is DeckState.PAUSED:
            self._count_down()
        elif self.state not in (DeckState.COUNTDOWN, DeckState.RACING):
            self._next()

    def wanted(self) -> str:
        deal, count = ("Press Enter", "4") if self.on_screen else ("Type next", "left 4")
        return {
            DeckState.RACING: "Type a card that goes up, such as 7h.",
            DeckState.COUNTDOWN: "The round has not begun.",
            DeckState.PAUSED: "Press Enter to play on.",
            DeckState.STOPPED: f"Count your {self.rules.pile_in_full}, and answer as in {count}.",
        }.get(self.state, "The game is over." if self.is_over else f"{deal} for the next round.")

    def help_lines(self) -> tuple[Key, ...]:
        return tuple(key for key in frames.keys_in_full(self.rules) if key[0] != "u")

    @property
    def enter_is_costly(self) -> bool:
        return self.state in (DeckState.LAYING_OUT, DeckState.SCORED)

    def wake_ms(self) -> int | None:
        if self.state is DeckState.COUNTDOWN and not self.helping:
            return until_next_count(self._countdown_ms)
        is_racing = self.state is DeckState.RACING and not self.helping
        return self.saved.match.wake_ms() if is_racing else None

    def run_clock(self, elapsed_ms: int) -> None:
        if self.state is DeckState.RACING:
            self.saved.match.tick(elapsed_ms)
            self._said_ms += elapsed_ms
            self._typed_ms += elapsed_ms
            self.drops_typing |= bool(self.typing) and self._typed_ms >= _TYPED_FOR_MS
            self.notes = self.notes if self._said_ms < _SAID_FOR_MS else []
            return self.changed()
        self._countdown_ms -= elapsed_ms
        if self._countdown_ms <= 0:
            self.notes, self.rings = [], True
            self.go(DeckState.RACING)
        return None

    def suspend(self) -> None:
        if self.state in (DeckState.COUNTDOWN, DeckState.RACING):
            self.go(DeckState.PAUSED)

    def changed(self) -> None:
        """Follows new events. Any that need action ring, as the player is watching their cards."""
        if self.state is not DeckState.RACING:
            return
        round = self.saved.game.round
        fresh, self._told = round.record.events[self._told :], len(round.record.events)
        if any(event.remedied for event in fresh):
            self._remedy = f"All are stuck. {frames.REMEDIES[self.rules.stuck]}"
            self.notes, self.rings = [], True
        if self._is_single and not round.remedies:
            self._remedy = "Somebody has played: turn three at a time again."
            # After the player's own card, a bell would say that it was refused.
            self.rings = fresh[-1].seat != VIEWER
        self._is_single = round.remedies > 0 and (self.rules.stuck, self.rules.flip) == _SINGLY
        if round.out == VIEWER:
            self._score("0")
        elif round.over:
            self.notes, self.rings = [], True
            self.drops_typing = bool(self.typing)  # half a card must not join the count
            self.go(DeckState.STOPPED)

    def farewell(self) -> Page | None:
        if not (self.store.catch_up() and self.saved.sheet.rounds):
            return None
        more = ENOUGH_FOR_PACE - len(self.saved.form.strengths)
        when = f"After {counted(more, 'more round')}, " if more > 0 else ""
        return Page(f"Saved. {when}`nerts stats` shows your pace with real cards.")

    def _send_up(self, card: Card) -> None:
        self.rings = True  # unless it lands
        if self.state is DeckState.STOPPED:
            raise Refused(f"The play had stopped. Take {show_card(card)} back.")
        self._need_race()
        self.saved.game.round.send_up(card)
        self.rings, self._remedy = False, ""

    def _undo(self) -> None:
        if self.state is DeckState.SCORED and self.on_screen:
            self.saved.unscore()
            if self.saved.game.round.out != VIEWER:
                return self.go(DeckState.STOPPED)
            self.saved.game.round.take_back_call()
            self.go(DeckState.PAUSED)
        else:
            self._need_race()
            self.say(f"{show_card(self.saved.game.round.take_back())} is taken back.")
            self.rings = True  # in case the key was brushed
        self._told = len(self.saved.game.round.record.events)
        return None

    def _pause(self) -> None:
        if not self.on_screen:
            raise Refused("The clock is live, and a script cannot pause it.")
        self.suspend()

    def _score(self, text: str) -> None:
        if (
            self.state not in (DeckState.RACING, DeckState.STOPPED)
            or not self.saved.game.round.over
        ):
            raise Refused(self.wanted())
        dealt = self.saved.game.seats[VIEWER].nerts_size(self.rules)
        try:
            self.saved.score(parse_number("The cards left", text, 0, dealt))
        except InputError as error:
            raise Refused(str(error)) from None
        self.go(DeckState.SCORED)

    def _next(self) -> None:
        if self.state is DeckState.SCORED and self._onward:
            return self.quit()
        if self.is_over and self.on_screen:
            # Seated afresh, since the first rounds set the stand-ins' pace with real cards.
            again = seated(self.context, replace(self._setup, seed=None), bool(self._setup.rivals))
            self.saved = SavedDeckGame(self.context, again)
        elif self.is_over or self.state not in (DeckState.LAYING_OUT, DeckState.SCORED):
            raise Refused(self.wanted())
        if self.state is DeckState.SCORED and self.on_screen:
            return self.go(DeckState.LAYING_OUT)
        self.saved.deal()
        self._told, self._remedy, self._is_single = 0, "", False
        if self.on_screen:
            return self._count_down()
        self.say(f"Round {self.saved.game.round_number} is dealt.")
        return self.go(DeckState.RACING)

    def _count_down(self) -> None:
        self._countdown_ms = _COUNTDOWN_MS
        self.say("Pick up your stock, and start at the bell.")
        self.go(DeckState.COUNTDOWN)

    def _need_race(self) -> None:
        if self.state is not DeckState.RACING:
            raise Refused(self.wanted())
