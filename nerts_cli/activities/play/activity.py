"""The activity of `nerts play`: the welcome, the rounds, and what each score sheet leads to."""

from dataclasses import replace
from enum import Enum, auto

from nerts_cli.activities.play import frames, welcome
from nerts_cli.activities.play.coached_screen import CoachedScreen, PlayState
from nerts_cli.activities.play.setup import Setup
from nerts_cli.activities.play.sheet_review import Reviewer, SheetReview, sum_up
from nerts_cli.activities.play.solo import SoloGame
from nerts_cli.engine.moves import TURN
from nerts_cli.match.game import Game
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.notation.commands import Refused, Request, Verb
from nerts_cli.notation.commands.vocabulary import Key, enter_key
from nerts_cli.store.games import has_played
from nerts_cli.ui.activity import Context, Jobs, Verbs
from nerts_cli.ui.frame import Frame, Note, Page
from nerts_cli.ui.words.ladder import OFF_THE_CLOCK, SEEN_BEFORE, SPOILED


class Opening(Enum):
    """The states that come before the first round."""

    OFFER = auto()  # an unfinished game could be resumed
    WELCOME = auto()  # nothing is dealt yet


_WANTED: dict[Enum, str] = {
    Opening.OFFER: welcome.OFFERED,
    Opening.WELCOME: "Press Enter to deal first.",
    PlayState.SHEET: "The round is over. Press Enter for the next, or type retry.",
}


class GameActivity(CoachedScreen):
    """A game against virtual rivals, which is saved as it goes."""

    _solo: SoloGame
    _counted: bool  # whether a match on the ladder counts, as the player was last told
    _review: SheetReview  # once a round is over
    meanings = {Verb.QUIT: "save and leave"}  # noqa: RUF012

    def __init__(
        self, context: Context, setup: Setup, reviewer: Reviewer | None = sum_up, onward: str = ""
    ) -> None:
        """If `onward` is given, the game stops after one round, and that is Enter's label."""
        super().__init__(context)
        self._reviewer, self._onward, self._reviewable = reviewer, onward, not setup.scripted
        self._newcomer = not has_played(self.store)
        found = SoloGame.unfinished(context, setup)
        self.passed_over = bool(found) and not (setup.resume or self.on_screen)
        if found and not self.passed_over:
            self._take_up(found)
        else:
            if found:
                found.close()
            self._begin(SoloGame.begin(context, setup))
            whose = welcome.whose_rules(self.rules, context.settings.rules)
            if whose and not (self.on_screen or setup.rules or setup.ladder):
                self.say(whose.strip())
            if not self.on_screen or setup.assisted:
                self._deal()
                self.suspend()
        self.changed()

    @property
    def game(self) -> Game:
        return self._solo.game

    @property
    def command(self) -> str:
        return "nerts play --ladder" if self._solo.ladder_match else "nerts play"

    def shown(self) -> Frame:
        if self.state is Opening.OFFER:
            return welcome.offer(self.seen, self._solo.ladder_match)
        if self.state is Opening.WELCOME:
            return welcome.welcome(self._solo, self.context.settings, self.quick, self._newcomer)
        setup = self._solo.setup
        if self.state is PlayState.SHEET:
            seen = self.seen if setup.names_seed else replace(self.seen, seed=None)
            keys = self._sheet_keys()
            return frames.sheet(
                seen, keys, self._review.lesson, self._solo.ladder_match, setup.rival
            )
        frame = super().shown()
        return replace(frame, title=frames.title(self.seen, setup.rival)) if setup.rival else frame

    def preview(self, typed: str) -> str:
        if (
            self.state is PlayState.SHEET
            and self._reviewable
            and typed.lower() in Verb.REVIEW.words
        ):
            return "Enter opens the review"
        return super().preview(typed)

    def verbs(self) -> Verbs:
        review: Verbs = {Verb.REVIEW: self._ask_for_review} if self._reviewable else {}
        return review | {Verb.NEXT: self._next_round, Verb.NEW: self._new_game} | super().verbs()

    def enter(self) -> None:
        if self.state is Opening.OFFER:
            self.resume()
        elif self.state in (Opening.WELCOME, PlayState.SHEET):
            self._next_round()
        else:
            super().enter()

    def handle_word(self, word: str) -> bool:
        if replied := self.state is Opening.OFFER and word in welcome.REPLIES:
            (self.resume if welcome.REPLIES[word] else self._new_game)()
        return replied

    def play(self, requests: list[Request]) -> None:
        if self.state is PlayState.SHEET and not self.on_screen and requests == [Request(TURN)]:
            self._next_round()
        else:
            super().play(requests)

    def wanted(self) -> str:
        if self.state is PlayState.SHEET and self._onward:
            return f"The round is over. Press Enter to {self._onward}."
        if self.state is PlayState.SHEET and self.game.over:
            if ladder_match := self._solo.ladder_match:
                return f"The match is over. Type new for {ladder_match.onward(self.seen)}, or quit."
            return "The game is over. Type new for another, retry or quit."
        return _WANTED.get(self.state) or super().wanted()

    def jobs(self) -> Jobs:
        return self._review.jobs if self.state is PlayState.SHEET else super().jobs()

    def changed(self) -> None:
        if self.state is Opening.WELCOME:
            return
        super().changed()
        self._solo.save()
        if self._counted and not self._solo.counts:
            self._counted = False
            self.say(SPOILED, "warning")

    def close(self) -> None:
        self._solo.close()

    def farewell(self) -> Page | None:
        moved = any(played.has_moved(self._solo.saved.seat) for played in self.game.record.rounds)
        if self.store.failures or not moved:
            return None
        if self.game.over:
            return Page("`nerts review` shows what cost you most.")
        resume = self.command if self.on_screen else f"{self.command} --resume"
        return Page(f"Saved. `{resume}` takes the game up again.")

    def resume(self) -> None:
        if self.state is Opening.OFFER:
            self._hold()
        else:
            super().resume()

    def show_sheet(self) -> None:
        # First, since the rest of a typed line may ask whether a rung is won, or for the next pace.
        self._solo.save()
        self._review = SheetReview(self)
        if self._reviewer:
            self._review.find_lesson(self._solo.saved, self._reviewer)
        super().show_sheet()

    def _take_game(self, solo: SoloGame) -> None:
        self._solo, self._counted, self.rules = solo, solo.counts, solo.game.record.rules
        # Line by line there is no welcome, but the rivals of a rung must still be met.
        if (ladder_match := solo.ladder_match) and not self.on_screen:
            self.notes += map(Note, (ladder_match.heading, *ladder_match.cast().sentences))
            terms = ladder_match.terms(self.context.settings.rules, live=False)
            self.say(terms if solo.counts or solo.seen_before else SPOILED)

    def _begin(self, solo: SoloGame) -> None:
        self._take_game(solo)
        self.go(Opening.WELCOME)
        if solo.seen_before:
            self.say(SEEN_BEFORE, "warning")

    def _take_up(self, solo: SoloGame) -> None:
        self._take_game(solo)
        self.take_round(solo.match, solo.saved.seat)
        seen = self.seen
        if seen.counts and seen.live and not (solo.match.live or seen.round_over):
            self.say(OFF_THE_CLOCK, "warning")
        if not solo.setup.resume:
            return self.go(Opening.OFFER)
        if (table := REAL if seen.real else SORTED) != self.context.settings.table:
            self.say(f"This game stays at the {table} table, where it began.", "muted")
        return self._hold() if self.on_screen else None

    def _hold(self) -> None:
        self.race()
        if self.state is PlayState.RACING:
            self.go(PlayState.PAUSED)

    def _deal(self) -> None:
        self.say(self._solo.deal())
        self.take_round(self._solo.match, self._solo.saved.seat)

    def _next_round(self) -> None:
        self.need_table(Opening.WELCOME, PlayState.SHEET, PlayState.PAUSED)
        if self.state not in (Opening.WELCOME, PlayState.SHEET):
            raise Refused("This round is not over yet.")
        if self._onward and self.state is PlayState.SHEET:
            self.quit()
        elif not self.game.over:
            self._deal()
        elif self.on_screen:
            self._new_game()
        else:
            raise Refused(self.wanted())

    def _new_game(self) -> None:
        """A match on the ladder can be given up at any time, since a loss costs nothing."""
        solo, offered = self._solo, self.state is Opening.OFFER
        if self.state is Opening.WELCOME or (self._onward and self.state is PlayState.SHEET):
            return self._next_round()
        if not (offered or solo.ladder_match or self.game.over):
            raise Refused("This game is not over yet. To leave it, type quit.")
        self._begin(solo.another(offered))
        return None if offered or (solo.ladder_match and self.on_screen) else self._deal()

    def _sheet_keys(self) -> tuple[Key, ...]:
        onward, ladder_match = enter_key(self._onward or "next round"), self._solo.ladder_match
        if self.game.over and not self._onward:
            coming = ladder_match.onward(self.seen) if ladder_match else "another game"
            onward = enter_key(coming) if self.on_screen else Verb.NEW.key(coming)
        review = (Verb.REVIEW.key("review"),) if self._reviewable else ()
        # On the ladder a retry is help, so nobody is invited to it while their match could count.
        retry = () if self._solo.counts else (Verb.RETRY.key("the same deal again"),)
        return onward, *review, *retry

    def _ask_for_review(self) -> None:
        if self.state is not PlayState.SHEET:
            raise Refused("A round is reviewed from its score sheet, once it is over.")
        if self.on_screen:
            self.say("Opening the review…", "muted")
        self._review.open(self._solo.saved)
