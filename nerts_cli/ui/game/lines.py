"""What each typed line does."""

from collections.abc import Callable
from itertools import groupby

from nerts_cli.engine.moves import TURN
from nerts_cli.notation.commands import Command, Malformed, Request, Verb, parse_line
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.ui.game.stage import Cover, Stage

_REPLIES_TO_OFFER = {"y": "resume", "yes": "resume", "n": "new", "no": "new"}


def obey(stage: Stage, line: str) -> bool:
    """Says whether every move in the line was made. Raises `Refused` for any other fault."""
    words: dict[str, Callable[[], None]] = {
        "next": stage.next_round,
        "new": stage.new_game,
        "resume": stage.uncover,
        "retry": stage.retry,
        "marks": lambda: stage.switch(marks=not stage.settings.marks),
        "fold": lambda: stage.switch(fold=not stage.settings.fold),
    }
    word = "".join(line.lower().split())
    if stage.cover is Cover.OFFER:
        word = _REPLIES_TO_OFFER.get(word, word)
    if word in words:
        words[word]()
        return True
    try:
        commands = parse_line(line)
    except Malformed as error:
        guess = did_you_mean(word, words) if 2 < len(word) < 8 else ""
        if guess and "Did you mean" not in str(error):
            raise Malformed(f"{quote(line)} is not a command.{guess}") from None
        raise
    if commands == [Request(TURN)] and _go_on(stage, bare=not word):
        return True
    return all(_carry_out(stage, list(group)) for _, group in groupby(commands, key=type))


def _go_on(stage: Stage, bare: bool) -> bool:
    """What Enter does where it does not turn the stock. Says whether this was such a place."""
    if stage.cover:
        stage.uncover()
    elif not stage.in_round:
        stage.next_round()
    elif stage.on_screen and bare and stage.playing.coach.awaits_enter:
        stage.playing.coach.play_on()
    else:
        return False
    return True


def _carry_out(stage: Stage, commands: list[Command]) -> bool:
    """A chain of moves, or a row of verbs."""
    if requests := [command for command in commands if isinstance(command, Request)]:
        stage.need_table()
        events = len(stage.playing.round.record.events)
        accepted, notes = stage.playing.play(requests)
        stage.advising = len(stage.playing.round.record.events) > events
        stage.notes += notes
        return accepted
    for verb in commands:
        if verb is Verb.QUIT:
            stage.quitting = True
        elif verb is Verb.HELP:
            stage.help()
        elif verb is Verb.LOOK:
            stage.retell = True
        elif verb is Verb.UNDO:
            stage.undo()
        elif verb is Verb.PAUSE:
            stage.pause()
        else:
            stage.need_table()
            stage.playing.coach.ask(why=verb is Verb.WHY)
            stage.advising = True
    return True
