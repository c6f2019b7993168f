"""The score pad, on which each round is typed as one line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from nerts_cli.activities.people.known import at_real_table
from nerts_cli.activities.people.words import new_names, piles_in_words
from nerts_cli.activities.score.draft import DraftRound
from nerts_cli.activities.score.page import headlines, sheet_page
from nerts_cli.activities.score.remarks import against_rival, fair_in_words, to_remember
from nerts_cli.engine.rules import RANGES, Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.notation.commands.grammar import LONGEST_LINE
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key
from nerts_cli.notation.rules import parse_number
from nerts_cli.notation.words import counted, listed, plain, quote
from nerts_cli.people import typed
from nerts_cli.people.names import check_apart, key_of, members
from nerts_cli.people.sheet import Sheet, names_on, next_start
from nerts_cli.store.sheets import latest_on_pad, load_sheets, refreshed, save_or_queue_sheet
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Note, Page
from nerts_cli.ui.words.notices import when

_WHO = "Type their names, as in `me Mum Dad Sam`. You are `me`, and `Mum/Dad` is a pair."
_SAME_PLAYERS = "These are the last players. For others, type `new` and their names."
_SHORT = {"?": "help", "q": "quit"}
_HELP = (
    ("27 3, 14 0, -2", "a round, in order: cards up and left, or the score"),
    ("Mum 14 0, me 21", "the same by name, in any order"),
    ("fix 2 Mum 15 0", "correct an entry of round 2; `show 2` brings it into view"),
)
_HELP_FIRST_OUT = (
    ("Mum", "who went out, or `nobody`"),
    ("fix 2 Dad", "correct round 2; `show 2` brings it into view"),
)
_HELP_FOR_ALL = (
    ("delete 3", "remove round 3"),
    ("add Gran  drop Sam", "somebody joins or leaves, from the next round"),
    ("fair", "give everybody the pile that makes a close game"),
    ("cards Sam 9", "a pile's size from the next round; `cards 13` is for all"),
    ("new  new me Jo", "another game, with the same players or with others"),
)


class Pad(Activity):
    """The score pad: it takes rounds, corrections and changes of players, and saves each one."""

    about = "Each line is saved at once. Put commas between names that have spaces in them."
    _remark: Note | None
    _offer: str | None  # of fair piles
    has_parts = False
    meanings = {  # noqa: RUF012 - never changed
        Verb.UNDO: "take the last change back",
        Verb.LOOK: "the sheet again",
    }

    def __init__(
        self,
        context: Context,
        names: Sequence[str] = (),
        rules: Rules | None = None,
        resumed: Sheet | None = None,
    ) -> None:
        """Opens a sheet.

        With no `names`, it resumes the last game if that is unfinished, or else reuses its players.
        """
        super().__init__(context)
        self._earlier: list[Sheet] = []  # for undo
        self._draft: DraftRound | None = None
        self._round: int | None = None  # the number of the round in view, if not the last
        self._commands: dict[str, Callable[[str], None]] = {
            "fix": self._fix,
            "delete": self._delete,
            "show": self._show,
            "add": self._add,
            "drop": self._drop,
            "fair": self._fair,
            "cards": self._cards,
            "new": self._new,
        }
        last = None if names else latest_on_pad(load_sheets(self.store))
        if resumed := resumed or (last if last and not (last.winner or rules) else None):
            self.sheet = resumed
            self._say_resumed()
        else:
            rules = rules or (last.rules if last else context.settings.rules)
            self.sheet = self._blank(rules, last.playing if last else ())
            self.sheet = self._seated(names) if names else self.sheet
            if last:
                self.say(_SAME_PLAYERS, "muted")
        self.rules = self.sheet.rules
        self.changed()

    @property
    def question(self) -> str:
        """The prompt, which says what the next line is for."""
        if self._draft:
            return self._draft.question
        if len(playing := self.sheet.playing) < 2:
            return "Type `add` and who else is playing." if playing else _WHO
        which = "The next game" if self._is_over else f"Round {len(self.sheet.rounds) + 1}"
        if self.rules.first_out:
            return f"{which}: who went out?"
        example = ", ".join(("27 3", "14 0", "-2", "9 5", "12", "8 6", "0", "11 4")[: len(playing)])
        counts = f"cards up and {self.rules.pile_name} cards left"
        return f"{which}: {counts}, or the score, for each in order, as in `{example}`."

    def shown(self) -> Frame:
        if not self.sheet.names:
            page = Page("Who is playing?", (_WHO,))
        elif not self.on_screen and self._draft:
            page = Page(self.question)
        else:
            page = sheet_page(self.sheet, self._round, self._remark, self._offer, self.question)
        keys = (("fix", "a round"), Verb.UNDO.key("undo"), ("add", ""), ("drop", ""), ("new", ""))
        return Frame(page, ("score pad",), f"{self.rules.name} rules", (*keys, *WAYS_OUT))

    def submit(self, line: str) -> bool:
        """Takes a line. One that is refused stays in the typing, to be corrected."""
        line = _SHORT.get(line.strip().lower(), line)
        if self.store.catch_up() and (stored := refreshed(self.store, self.sheet)) != self.sheet:
            self.sheet, self._earlier, self._draft, self._round = stored, [], None, None
        if not (taken := super().submit(line)) and not self._is_verb(line):
            self.typing = line
        return taken

    def handle_line(self, line: str) -> bool:
        if self._is_verb(line):
            return False
        first, _, rest = " ".join(line.split()).partition(" ")
        try:
            if len(line) > LONGEST_LINE:
                raise InputError(f"That line is too long: the most is {LONGEST_LINE} characters.")
            if self._draft:
                self._settle(self._draft.answered(line))
            elif command := self._commands.get(plain(first).lower()):
                command(rest)
            elif not self.sheet.playing:
                self._new(line)
            else:
                self._add_round(line)
        except InputError as error:
            raise Refused(str(error)) from None
        return True

    def enter(self) -> None:
        self._round = None

    def verbs(self) -> Verbs:
        return {Verb.UNDO: self._undo}

    def help_lines(self) -> tuple[Key, ...]:
        return *(_HELP_FIRST_OUT if self.rules.first_out else _HELP), *_HELP_FOR_ALL

    def changed(self) -> None:
        """Works out the remark and the offer of fair piles, which show only between games."""
        self._remark = self._offer = None
        if (sheet := self.sheet).rounds and not (sheet.winner or self.rules.first_out):
            return
        sheets = load_sheets(self.store)
        if sheet.rounds:
            self._remark = against_rival(sheet, sheets)
        else:
            self._remark = to_remember(self.store, sheet, sheets)
        piles = (people := at_real_table(sheets)).fair_piles(sheet.playing, self.rules)
        if any(abs(piles[name] - sheet.nerts_sizes[name]) > 1 for name in piles):
            self._offer = f"For a close game, type `fair`: {fair_in_words(piles, sheet, people)}"

    def farewell(self) -> Page | None:
        if not self.store.catch_up() or not self.sheet.rounds:
            return None
        onward = "`nerts score --resume` takes the game up again."
        if self.sheet.winner or self.rules.first_out:
            onward = "`nerts people` shows how you stand."
        said = (*headlines(self.sheet), self._remark, "Saved.", onward)
        return Page(" ".join(map(str, filter(None, said))))

    # Rounds.

    def _add_round(self, line: str) -> None:
        if len(playing := self.sheet.playing) < 2:
            raise InputError("A round needs two players: type `add` and a name.")
        entries = typed.parse_entries(line, self.sheet.nerts_sizes, self.rules, playing)
        if lacking := [name for name in playing if name not in entries]:
            raise InputError(f"There is nothing for {listed(lacking)}.")
        self._settle(DraftRound.of(self.rules, {name: entries[name] for name in playing}))

    def _fix(self, text: str) -> None:
        number, _, line = text.partition(" ")
        if not line:
            example = (_HELP_FIRST_OUT if self.rules.first_out else _HELP)[-1][0]
            raise InputError(f"Give the round and what it should say, as in {example}.")
        index = self._number(number.rstrip(":,")) - 1
        old = self.sheet.rounds[index].entries
        piles = {
            name: self.sheet.nerts_sizes.get(name, self.rules.nerts_size)
            for name in self.sheet.names
        }
        piles |= {name: entry.dealt for name, entry in old.items()}
        entries = {**old, **typed.parse_entries(line, piles, self.rules, [*old])}
        check_apart(entries)
        self._settle(DraftRound.of(self.rules, entries, index))

    def _settle(self, draft: DraftRound) -> None:
        """Saves a typed round, or keeps it as a draft while it has a question to ask."""
        if draft.question:
            self._draft = draft
        elif draft.index is None:
            sheet = self._next_game() if self._is_over else self.sheet
            self._change(sheet.with_round(draft.scored(), self.context.now()))
        else:
            self._change(self.sheet.with_entries(draft.index, draft.scored()))
            self._round = draft.index + 1
            self.say(f"Round {self._round} is corrected.")

    def _delete(self, text: str) -> None:
        number = self._number(text.lower().removeprefix("round"))
        self._change(self.sheet.without_round(number - 1))
        self.say(f"Round {number} is deleted, and `u` brings it back.")

    def _show(self, text: str) -> None:
        self._round = self._number(text)

    def _number(self, text: str) -> int:
        if not self.sheet.rounds:
            raise InputError("This game has no rounds yet.")
        return parse_number("The round", text, 1, len(self.sheet.rounds))

    # Players.

    def _add(self, text: str) -> None:
        sheet = self.sheet
        for name in self._names([text]):
            sheet = sheet.with_player(name)
        self._change(sheet)

    def _drop(self, text: str) -> None:
        name = typed.find_name(text, self.sheet.playing)
        self._change(self.sheet.without_player(name))
        self.say(f"From the next round there is no entry for {name}.")

    def _new(self, text: str) -> None:
        self._change(self._seated(typed.split_names(text)) if text else self._next_game())

    def _fair(self, text: str) -> None:
        people = at_real_table(load_sheets(self.store))
        if not (piles := people.fair_piles(self.sheet.playing, self.rules)):
            raise InputError("It takes a few more rounds to know what is fair.")
        self._change(replace(self.sheet, nerts_sizes=piles))
        self.say(f"From the next round: {fair_in_words(piles, self.sheet, people)}")

    def _cards(self, text: str) -> None:
        playing = self.sheet.playing
        if re.fullmatch(r"\d*", text):
            text = ",".join([text or str(self.rules.nerts_size)] * len(playing))
        piles = {}
        for name, numbers in typed.parse_numbers(text, playing).items():
            if "+" in text:
                raise InputError("Give the whole size of the pile, as in cards Sam 9.")
            size = " ".join(map(str, numbers))
            piles[name] = parse_number(f"The pile for {name}", size, *RANGES["nerts_size"])
        self._change(replace(self.sheet, nerts_sizes={**self.sheet.nerts_sizes, **piles}))
        self.say(f"From the next round: {piles_in_words(self.sheet.nerts_sizes, self.rules)}.")

    def _names(self, texts: Sequence[str]) -> list[str]:
        known = names_on(load_sheets(self.store))
        if not (names := typed.parse_names(texts, [*known, *self.sheet.names])):
            raise InputError("Give a name too, as in add Gran.")
        for person in (person for name in names for person in members(name)):
            if key_of(person).split()[0] in self._commands or self._is_verb(person):
                raise InputError(f"The pad would take {quote(person)} for a command: add a letter.")
        if remark := new_names(names, known):
            self.say(remark, "warning")
        return names

    def _seated(self, texts: Sequence[str]) -> Sheet:
        if len(names := self._names(texts)) < 2:
            raise InputError("A game needs at least two players, as in me Mum.")
        return self._blank(self.sheet.rules, names)

    # The sheet.

    @property
    def _is_over(self) -> bool:
        """Whether the next round needs a new sheet. Under first-out, all games go on one."""
        return bool(self.sheet.winner) and not self.rules.first_out

    def _blank(self, rules: Rules, names: Sequence[str]) -> Sheet:
        sheets = (*load_sheets(self.store), *self._earlier)  # which may not be written yet
        sheet = Sheet(next_start(self.context.now(), sheets), rules)
        for name in names:
            sheet = sheet.with_player(name)
        return sheet

    def _next_game(self) -> Sheet:
        blank = self._blank(self.rules, self.sheet.playing)
        return replace(blank, nerts_sizes=self.sheet.nerts_sizes)

    def _change(self, sheet: Sheet) -> None:
        self._earlier.append(self.sheet)
        self._save(sheet)

    def _save(self, sheet: Sheet) -> None:
        before = self.sheet if self.sheet.started == sheet.started else None
        save_or_queue_sheet(self.store, sheet, before)
        self.sheet, self._draft, self._round = sheet, None, None

    def _undo(self) -> None:
        """Takes back the last change. With none left from this run, it removes the last round."""
        if self._draft:
            self._draft = None
            return self.say("That line is taken back.")
        if not (self._earlier or self.sheet.rounds):
            raise Refused("There is nothing to take back.")
        if not self._earlier:
            self.say(f"Round {len(self.sheet.rounds)} is taken back.")
            return self._save(self.sheet.without_round(len(self.sheet.rounds) - 1))
        if (earlier := self._earlier.pop()).started != self.sheet.started:
            self._save(self.sheet.emptied())
        self._save(earlier)
        return self.say("The last change is taken back.")

    def _say_resumed(self) -> None:
        rounds = self.sheet.rounds
        if not rounds:
            self.say(_SAME_PLAYERS, "muted")
        elif not self.sheet.winner:
            game = f"{counted(len(rounds), 'round')}, {when(rounds[-1].played.astimezone())}"
            self.say(f"This game is unfinished ({game}). Play on, or type `new` for another.")

    def _is_verb(self, line: str) -> bool:
        word = " ".join(plain(line).lower().split())
        return word in _SHORT or any(word in verb.words for verb in self._all_verbs())
