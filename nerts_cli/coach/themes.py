"""The themes: named lessons that hints, puzzles and reviews share."""

from enum import StrEnum


class Theme(StrEnum):
    """A lesson that a move can show, with a label and a sentence.

    The values are stored: never rename.
    """

    NERTS_FIRST = "nerts-first"
    MERGE = "merge"
    PLAY_OUT = "play-out"
    BRIDGE = "bridge"
    WIN_BACK = "win-back"
    SPLIT = "split"
    ORDER = "order"
    KEEP_LINK = "keep-link"
    NO_BURY = "no-bury"
    SAVE_SPACE = "save-space"
    RACE = "race"
    KEEP_PILES = "keep-piles"
    SCORE = "score"
    BUILD = "build"
    TURN = "turn"
    HOLD_BACK = "hold-back"
    CALL = "call"
    STUCK = "stuck"

    @property
    def label(self) -> str:
        return _TEXTS[self][0]

    @property
    def lesson(self) -> str:
        return _TEXTS[self][1]


_TEXTS = {
    Theme.NERTS_FIRST: (
        "the Nerts card first",
        "When the Nerts card has a place, play it: only that pile ends the round.",
    ),
    Theme.MERGE: (
        "merging piles",
        "Move one whole work pile onto another, and the space takes your Nerts card.",
    ),
    Theme.PLAY_OUT: (
        "playing a pile out",
        "Send a short pile to the foundations, and the space takes your Nerts card.",
    ),
    Theme.BRIDGE: (
        "bridging with the waste",
        "A waste card can fill the gap that keeps two piles, or the Nerts card, from moving.",
    ),
    Theme.WIN_BACK: (
        "winning the space back",
        "Put the Nerts card in a space, move a pile onto it, and you have a space again.",
    ),
    Theme.SPLIT: (
        "splitting a run",
        "Move part of a pile across to uncover a card that you need.",
    ),
    Theme.ORDER: (
        "move order",
        "When two moves are open, first make the one that the other would spoil.",
    ),
    Theme.KEEP_LINK: (
        "keeping a linking card",
        "Keep a card off the foundations while another of your cards needs to go on it.",
    ),
    Theme.NO_BURY: (
        "not burying a card",
        "Before you cover a card, see whether it can go up now, or is alone and nearly up.",
    ),
    Theme.SAVE_SPACE: (
        "saving the space",
        "A space is for a Nerts card that has no other place: do not spend it on anything less.",
    ),
    Theme.RACE: (
        "racing first",
        "When a rival holds the same card, play yours first: your own piles can wait.",
    ),
    Theme.KEEP_PILES: (
        "when not to empty a pile",
        "Make the space, unless it buries a lone card whose way up you can see.",
    ),
    Theme.SCORE: (
        "seeing cards that go up",
        "Before you turn, see if your waste card or a pile's top goes up, now or after a rival's.",
    ),
    Theme.BUILD: (
        "building with a purpose",
        "Build a waste card when it leads toward your Nerts card or a merge.",
    ),
    Theme.TURN: (
        "turning instead of building",
        "A waste card built for no reason costs time and makes the pile harder to empty.",
    ),
    Theme.HOLD_BACK: (
        "holding a card back",
        "Hold a card back only when you can see it hand a rival a Nerts play or a space.",
    ),
    Theme.CALL: (
        "calling",
        "With your Nerts pile empty, take the points in hand and call before rivals catch up.",
    ),
    Theme.STUCK: (
        "being stuck",
        "After two passes through the stock with no play, say stuck.",
    ),
}
