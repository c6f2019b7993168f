"""The one table of commands. Parsing, chains, `help` and the line of keys all come from it."""

from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import groupby
from typing import TypeAlias

from nerts_cli.engine.moves import CALL, NO_MOVE, STUCK, TURN, WAIT, Move
from nerts_cli.engine.rules import Rules

Key: TypeAlias = tuple[str, str]  # what to type, and what that does


class Verb(Enum):
    """A command that is typed as a word, such as `undo`.

    Each has its words, with the one to show first; what it does; and a topic, whose verbs share a
    line of help. One with a `move` acts on the table, and takes its place in a chain of moves. One
    that does not say what it does is explained by another of its topic.
    """

    TURN = "turn|draw|flip|deal|stock", "turn the stock", "turn", TURN
    CALL = "nerts|out|call|stop", "end the round, with no {pile} cards left", "call", CALL
    STUCK = "stuck", "say that you have no play", "idle", STUCK
    WAIT = "wait|pass", "let time pass", "idle", WAIT
    RIGHT = "right", "the next place, as Tab does", "along"
    LEFT = "left", "the one before", "along"
    UP = "up", "toward the rivals", "across"
    DOWN = "down", "toward your own cards", "across"
    CLEAR = "clear", "forget this place's cards", "clear"
    PRINT = "print|position", "the table as a position, to keep in a file", "print"
    HINT = "?|hint", "a hint", "advice"
    WHY = "why|??", "its alternatives", "advice"
    UNDO = "u|undo", "take a move back", "again"
    RETRY = "retry", "play this deal again", "again"
    SOLUTION = "s|solution|give up|giveup", "give up and see the solution", "solution"
    NONE = "none|no|nothing", "there is no play, as Enter says too", "none"
    SKIP = "skip|next", "go on to the next", "skip"
    LESSONS = "lessons", "list the lessons", "skip"
    REVIEW = "r|review", "review the round", "deal"
    NEXT = "next", "deal the next", "deal"
    NEW = "new", "another game", "deal"
    NEXT_MISTAKE = "]|next|n", "the next mistake, costliest first", "mistakes"
    PREVIOUS_MISTAKE = "[|previous|p", "the one before", "mistakes"
    FORWARD = ".|forward|f", "your next move", "step"
    BACK = ",|back|b", "the move before", "step"
    PLAY_ON = "play", "play on from here, as a new assisted game", "play"
    OVERVIEW = "o|overview", "back to the overview", "overview"
    CLOSE = "q", "quit", "overview"
    PAUSE = "p|pause", "pause", "pause"
    RESUME = "resume", "play on", "pause"
    MARKS = "marks", "mark playable cards or not", "show"
    FOLD = "fold", "fold the rivals or not", "show"
    LOOK_FOUNDATIONS = (
        "look foundations|lookfoundations|look foundation",
        "say only that part, as do look rivals and look piles",
        "part",
    )
    LOOK_RIVALS = "look rivals|lookrivals|look rival", "", "part"
    LOOK_PILES = "look piles|lookpiles", "", "part"
    LOOK = "look", "show the whole table again", "always"
    HELP = "help", "this page", "always"
    QUIT = "quit|exit", "leave", "always"

    def __init__(self, words: str, does: str, topic: str, move: Move = NO_MOVE) -> None:
        self.words = words.split("|")
        self.does, self.topic, self.move = does, topic, move

    def key(self, does: str = "") -> Key:
        """Its entry in the line of keys. A word that explains itself needs no `does`."""
        return self.words[0], does


ACTIONS = tuple(verb for verb in Verb if verb.move)
LOOKS = (Verb.LOOK, Verb.LOOK_FOUNDATIONS, Verb.LOOK_RIVALS, Verb.LOOK_PILES)
# These are understood everywhere, so that a place which lacks one can say so.
USUAL = (*ACTIONS, Verb.HINT, Verb.WHY, Verb.UNDO, Verb.PAUSE, *LOOKS, Verb.HELP, Verb.QUIT)
WAYS_OUT = (Verb.HELP.key(), Verb.QUIT.key())


def enter_key(does: str) -> Key:
    return "Enter", does


def turn_key(does: str, quick: bool = False) -> Key:
    return ("Space", does) if quick else enter_key(does)


def move_keys(rules: Rules, quick: bool = False) -> tuple[Key, ...]:
    """The entries for card moves in the line of keys."""
    sources = "nn ww 11" if quick else f"n w 1-{rules.work_piles}"
    return (sources, "to foundation"), ("n2 31", "to pile")


def move_help(rules: Rules, quick: bool = False) -> tuple[Key, ...]:
    """The lines of help on card moves. The first three are enough to begin with."""
    card = f"the {rules.pile_name} card"
    return (
        (
            "nn  ww  33" if quick else "n  w  3",
            f"{card}, waste card or pile 3's top to a foundation",
        ),
        ("n2  w4", f"{card} to pile 2; the waste card to pile 4"),
        ("31", "pile 3, or the part of it that fits, onto pile 1"),
        ("7h  7h2", "a card by name, to a foundation or to pile 2"),
        ("31, n3", "several moves in a row"),
    )


def verb_help(
    verbs: Iterable[Verb], meanings: Mapping[Verb, str], rules: Rules, quick: bool = False
) -> tuple[Key, ...]:
    """The lines of help on `verbs`, one for each topic.

    `meanings` are for verbs that do something more particular here.
    """
    offered, lines = {verb for verb in verbs if verb.does}, []
    for _, topic in groupby((verb for verb in Verb if verb in offered), lambda verb: verb.topic):
        keys = [
            turn_key(verb.does, quick)
            if verb.move == TURN and verb not in meanings
            else verb.key(meanings.get(verb, verb.does))
            for verb in topic
        ]
        typed, does = zip(*keys, strict=True)
        lines.append(("  ".join(typed), "; ".join(does).format(pile=rules.pile_name)))
    return tuple(lines)
