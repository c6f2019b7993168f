"""Parses a typed line into commands, without a look at the table."""

import re
from collections.abc import Collection
from itertools import groupby

from nerts_cli.engine.cards import NO_CARD
from nerts_cli.engine.moves import CALL, TURN
from nerts_cli.notation.commands.requests import Ambiguous, Command, Malformed, Place, Request
from nerts_cli.notation.commands.tokens import HOW_TO_MOVE, Token, tokenize
from nerts_cli.notation.commands.vocabulary import Verb
from nerts_cli.notation.words import plain, quote

LONGEST_LINE = 2000

# Matches a move in a row of token kinds, one letter each: see `Token`.
_MOVE = re.compile(
    r"(?:(?P<card>C)(?:R(?P<origin>[NXWD]))?|R?(?P<source>[NXWD]))"
    r"(?:T?(?P<target>[DFP])|T(?P<onto>C)|T(?P<closed>[NXW]))?"
)


def parse_line(text: str, verbs: Collection[Verb] = ()) -> list[Command]:
    """The commands of one line, at least one. Raises `Malformed` or `Ambiguous`.

    `verbs` are understood beside the usual ones, and have the first claim on a word.
    """
    if len(text) > LONGEST_LINE:
        raise Malformed(f"That line is too long: the most is {LONGEST_LINE} characters.")
    line = " ".join(plain(text).lower().split())
    if not line:
        return [Request(TURN)]
    try:
        tokens = tokenize(line, verbs)
    except Malformed as error:
        try:
            tokens = tokenize(line.replace(" ", ""), verbs)  # a space may fall inside a word
        except Malformed:
            raise error from None
    parts = groupby(tokens, key=lambda token: token.kind == ",")
    commands = [each for comma, part in parts if not comma for each in _chain(list(part), line)]
    if not commands:
        raise Malformed(f"{quote(line)} is not a command. {HOW_TO_MOVE}")
    return commands


def _chain(tokens: list[Token], line: str) -> list[Command]:
    """The commands between two commas: usually one, but `31 n3` is two."""
    kinds = "".join(token.kind for token in tokens)
    if kinds in ("AA", "XA") and tokens[1].value is Verb.HINT:  # a question mark, as in `why?`
        tokens, kinds = tokens[:1], kinds[:1]
    commands: list[Command] = []
    at = 0
    while at < len(tokens):
        if isinstance(whole := tokens[at].value, Request | Verb):
            commands.append(whole)
            at += 1
        elif kinds[at:] == "X":
            commands.append(Request(CALL))
            at += 1
        elif match := _MOVE.match(kinds, at):
            if kinds[at + 1 : match.end()] == "D" and _starts_a_move(tokens[at + 1 :], line):
                match = _MOVE.match(kinds, at, at + 1) or match
            commands.append(_request(match, tokens))
            at = match.end()
        else:
            raise Malformed(f"{quote(line)} does not say what goes where. {HOW_TO_MOVE}")
    return commands


def _starts_a_move(rest: list[Token], line: str) -> bool:
    """Whether the number after a source begins the next move, as in `n 31`, or is its target."""
    number, after = rest[0], rest[1:3]
    if not after or after[0].kind not in "DTF":
        return False
    if after[0].kind != "D":
        return not number.joined
    if number.joined != after[0].joined:
        return after[0].joined
    if len(after) == 2 and after[1].kind == "D":  # numbers in pairs
        return False
    raise Ambiguous(f"{quote(line)} can be read in two ways. Put a comma between moves: 31, n3.")


def _request(match: re.Match[str], tokens: list[Token]) -> Request:
    def place(*groups: str) -> Place | int | None:
        value = next((tokens[match.start(group)].value for group in groups if match[group]), None)
        return value if isinstance(value, Place | int) else None

    def card(group: str) -> int:
        return value if isinstance(value := place(group), int) else NO_CARD

    return Request(
        source=place("source", "origin"),
        card=card("card"),
        target=place("target", "closed"),
        onto=card("onto"),
    )
