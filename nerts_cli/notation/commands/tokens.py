"""Splits a typed line into tokens."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from nerts_cli.engine.rules import RANGES
from nerts_cli.notation.cards import RANK, SUIT, SUIT_SYMBOLS, not_a_card, parse_card
from nerts_cli.notation.commands.requests import Command, Malformed, Misspelt, Place, Request
from nerts_cli.notation.commands.vocabulary import USUAL, Verb
from nerts_cli.notation.words import did_you_mean, quote

MOST_PILES = RANGES["work_piles"][1]
HOW_TO_MOVE = "Moves look like n, w4, 31 or 7h2; type help for the rest."


class Token(NamedTuple):
    """One word of a line. `kind` is one letter, so that a pattern can match a row of tokens:

    A a whole command   N Nerts pile   X the word `nerts`, pile or call   W waste   D pile number
    C card   F foundation   P any pile or space   T to   R from   , the end of a move   _ filler
    """

    kind: str
    value: Command | Place | int | None = None
    joined: bool = False  # no space before it


_MEANINGS = {
    "nerts|nertz|peanuts|pounce|nuts|grouch|squeal": Token("X", Place.NERTS),
    "n|off-pile|off pile|offpile": Token("N", Place.NERTS),
    "waste|waste pile|w|discard": Token("W", Place.WASTE),
    "foundation|foundations|f|centre|center|middle|home|up": Token("F", Place.FOUNDATION),
    "space|empty space|empty pile|empty|gap": Token("P", Place.SPACE),
    "pile|work pile|work|column|tableau": Token("P", Place.ANY_PILE),
    "to|onto|into|on|in|->|>|→|-": Token("T"),
    "from": Token("R"),
    ",|;|then|and": Token(","),
    "move|play|put|send|the|my|top|of|card|cards|run|all|please|!|.|#": Token("_"),
}
_WORDS = {
    **{
        w: Token("A", Request(verb.move) if verb.move else verb)
        for verb in USUAL
        for w in verb.words
    },
    **{word: token for words, token in _MEANINGS.items() for word in words.split("|")},
}


def _any_of(words: list[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_LONG = _any_of([word for word in _WORDS if len(word) > 1])
_CALLS = _any_of([word for word, token in _WORDS.items() if token.kind == "X"])
_TOKEN = rf"""(?P<call>call\ ?(?:{_CALLS}))
    |(?P<nerts>(?:{_CALLS})\ ?(?:pile(?!\ ?\d)|card|top))
    |(?P<turn>(?:turn|draw|flip|deal)(?:\ (?:over|the|from|a|stock|deck|cards?)\b)+)
    |(?:(?:work\ ?)?pile|work|column|tableau|space|p)\ ?\#?(?P<pile>\d)
    |(?P<card>(?!{_LONG}){RANK}\ ?(?:of\ ?)?(?!{_LONG}){SUIT}|[{SUIT_SYMBOLS}]\ ?{RANK})
    |(?P<digit>\d)
    |(?P<word>{_LONG}|{_any_of([word for word in _WORDS if len(word) == 1])})
    |(?P<article>an?(?=\ ))"""


def known_words(verbs: Iterable[Verb]) -> set[str]:
    """Every word that a line may use, where `verbs` are understood beside the usual ones."""
    return {*_WORDS, *_own_words(verbs)}


def _own_words(verbs: Iterable[Verb]) -> dict[str, Verb]:
    return {word: verb for verb in verbs if verb not in USUAL for word in verb.words}


@cache
def _pattern(own_words: tuple[str, ...]) -> re.Pattern[str]:
    """The pattern of a token, given an activity's own words.

    One of those that is a single key must stand alone: inside a move it is a slip.
    """
    long = _any_of([word for word in own_words if len(word) > 1]) or "(?!)"
    short = _any_of([word for word in own_words if len(word) == 1]) or "(?!)"
    own = rf"(?:{long})(?![a-z])|(?:^|(?<=[,;])|(?<=[,;]\ ))(?:{short})(?=\ ?(?:[,;]|$))"
    return re.compile(f"(?P<own>{own})|{_TOKEN}", re.VERBOSE | re.ASCII)


def tokenize(text: str, verbs: Iterable[Verb] = ()) -> list[Token]:
    """The tokens of plain, lower-case text with single spaces, without the filler."""
    own = _own_words(verbs)
    tokens: list[Token] = []
    at = 0
    spelled_out = False  # the last token is a source in words, which a card may follow
    while at < len(text):
        joined = text[at] != " "
        at += not joined
        if not (match := _pattern(tuple(own)).match(text, at)):
            raise _not_understood(_word_at(text, at), [*_WORDS, *own])
        token = Token("A", own[match[0]]) if match["own"] else _token(match)
        if token.kind == "C" and spelled_out:  # `waste 9d` is `9d from waste`
            tokens[-1:] = [token, _WORDS["from"], tokens[-1]]
            spelled_out = False
        elif token.kind != "_":
            first = not tokens or tokens[-1].kind == ","
            spelled_out = first and token.kind in "NXWD" and len(match[0]) > 1
            tokens.append(token._replace(joined=joined and match.lastgroup != "pile"))
        at = match.end()
    return tokens


def _token(match: re.Match[str]) -> Token:
    group = match.lastgroup or ""
    if group == "card":
        return Token("C", parse_card(match[group]))
    if group in ("pile", "digit"):
        if not 1 <= int(match[group]) <= MOST_PILES:
            word = _word_at(match.string, match.start(group))
            raise Malformed(
                f"{quote(word)} is no move: there is no pile {match[group]}, "
                "and a card needs its suit, as in 7h."
            )
        return Token("D", int(match[group]) - 1)
    same_as = {"call": "call", "nerts": "n", "turn": "turn", "article": "the"}
    return _WORDS[same_as.get(group, match[0])]


def _word_at(text: str, at: int) -> str:
    return re.split("[ ,;]", text[:at])[-1] + re.split("[ ,;]", text[at:])[0]


def _not_understood(word: str, known: list[str]) -> Malformed:
    if word == "t":
        return Malformed("'t' is not a command. To turn the stock, type turn, or nothing at all.")
    if word != "q" and re.fullmatch(rf"{RANK}[a-z]?\d?|1[shdc]", word):
        return Malformed(not_a_card(word))
    if guess := did_you_mean(word, [each for each in known if len(each) > 2]):
        return (Misspelt if len(word) > 2 else Malformed)(f"{quote(word)} is not a command.{guess}")
    return Malformed(f"{quote(word)} is not a command. {HOW_TO_MOVE}")
