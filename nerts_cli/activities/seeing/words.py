"""What a seeing drill says while it runs."""

from collections.abc import Collection

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.engine.cards import builds_on, lowest
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import describe_move
from nerts_cli.notation.words import counted, seconds
from nerts_cli.training.seeing.clips import Beat, PatternMix
from nerts_cli.training.seeing.drills.drill import SeeingDrill
from nerts_cli.training.seeing.progress import SeeingProgress
from nerts_cli.ui.frame import Grid, Note, Page
from nerts_cli.ui.scene import name_of
from nerts_cli.ui.words.moves import to_type

AGAIN = Note("you missed a play on this table. What is it?", "strong", "No clock:")
# With Enter, and with quick keys.
_TYPED = {
    Pattern.NERTS_UP: ("n", "nn"),
    Pattern.NERTS_PILE: ("n2", "n2"),
    Pattern.WASTE_UP: ("w", "ww"),
    Pattern.PILE_UP: ("3", "33"),
    Pattern.MERGE: ("31", "31"),
    Pattern.BRIDGE: ("w2", "w2"),
    Pattern.RACE: ("w", "ww"),
}


def about(drill: SeeingDrill, quick: bool) -> str:
    return drill.about.format(turn="Space" if quick else "Enter")


def needs_screen(drill: SeeingDrill) -> str:
    return (
        f"{drill.name} moves against a clock, so it needs the full screen: a terminal, without "
        "--plain or the plain setting. `nerts puzzle spot` trains the same plays line by line."
    )


def welcome(drill: SeeingDrill, mix: PatternMix, seeing: SeeingProgress, quick: bool) -> Page:
    rows = tuple((_TYPED[each][quick], f"{each.label}: {each.meaning}") for each in mix.patterns)
    focus = seeing.patterns[mix.focus]
    usual = f"You take {seconds(focus.drilled_ms)}, and the" if focus.drilled_ms else "The"
    aim = f"Focus: {focus.label}. {usual} target is {seconds(focus.target_ms)}."
    blocks = (about(drill, quick), Grid(rows), Note(aim, "coach"), "A wrong move is a miss.")
    return Page(drill.heading, blocks)


def question(drill: SeeingDrill, beat: Beat, patterns: Collection[Pattern]) -> Note:
    if beat.follows:
        return Note(f"Now {describe_move(beat.answers[0], beat.view)}.", "coach")
    return Note(drill.question(patterns), "strong")


def score(sightings: Collection[Sighting], passed: int, run: int) -> str:
    right, asked = sum(each.seen for each in sightings) + passed, len(sightings) + passed
    return f"{right} of {asked} right" + f", {run} in a row" * (2 < run < asked) if asked else ""


def hit(beat: Beat, time_ms: int, target_ms: int) -> Note:
    deed = beat.pattern.label if beat.pattern else ""
    if beat.racers:
        deed = f"you beat {_racer(beat)} to {show_card(beat.racers[0][1])}"
    if round(time_ms, -2) <= target_ms:
        return Note(f"{deed} in {seconds(time_ms)}.", "good", "Quick:")
    return Note(f"{deed} in {seconds(time_ms)}, against {seconds(target_ms)}.", "coach", "Right:")


def miss(problem: str, beat: Beat, quick: bool) -> Note:
    if not beat.card_moves:
        return Note(f"{problem} There is no play.".strip(), "warning", "No:")
    plays = " or ".join(describe_move(move, beat.view) for move in beat.card_moves)
    keys = " or ".join(to_type([move], beat.view, quick) for move in beat.card_moves)
    answer = f"The play is {plays}{_point(beat)}. It is typed {keys}."
    return Note(f"{problem} {answer}".strip(), "warning", "Missed:")


def too_late(beat: Beat) -> str:
    return "That race is lost." if beat.racers else "Time ran out."


def idle_move(move: Move) -> str:
    """Answers a legal move that is no pattern. It is no miss, since a coach might make it."""
    return f"{show_card(moved_card(move))} fits there, but frees nothing yet, so it stays."


def over(misses: int) -> Note:
    if not misses:
        return Note("Press Enter for your times.")
    return Note(f"Press Enter for a second look at {counted(misses, 'play')} that you missed.")


def _point(beat: Beat) -> str:
    me = beat.view.me
    if beat.pattern is Pattern.MERGE:
        return f", and {show_card(me.nerts_top)} gets the space"
    if beat.pattern is Pattern.BRIDGE:
        fitting = builds_on(me.waste_top) & (me.nerts_top | sum(p[0] for p in me.piles if p))
        return f", and {show_card(fitting & me.nerts_top or lowest(fitting))} then fits on it"
    return f", before {_racer(beat)} can" if beat.racers else ""


def _racer(beat: Beat) -> str:
    return name_of(beat.view, beat.racers[0][0])
