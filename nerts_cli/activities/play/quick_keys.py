"""`--quick`: a source and a destination as two keys, and Space to turn."""

import re
from collections.abc import Iterable

from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.tokens import known_words

_NAMED_CARD = re.compile(r"(10|[2-9atjqk])[shdc♠♥♦♣]")


def quick_line(typed: str, view: View | None, verbs: Iterable[Verb]) -> str | None:
    """The line that these keys stand for, if they need no Enter. `view` is the table in play.

    Stray keys never swallow the later ones: a move or a Space after them still acts.
    """
    keys, words = typed.lower(), known_words(verbs)
    first, space, _ = keys.partition(" ")
    if keys in ("u", "p"):
        return keys
    if _NAMED_CARD.match(keys) or (space and len(first) > 2 and first in words):
        return None  # a long form, typed out
    if keys.endswith(" "):
        return "turn" if view else ""
    if view and (move := _two_keys(keys[-2:], view)):
        return move
    begins_one = keys.isdigit() or any(word.startswith(keys) for word in words)
    return typed if len(keys) == 1 and not (begins_one or keys in "jk") else None


def _two_keys(keys: str, view: View) -> str | None:
    piles = [str(number) for number in range(1, view.rules.work_piles + 1)]
    source, target = keys[:1], keys[1:]
    if source not in ("n", "w", *piles):
        return None
    if target in (source, "f"):
        return "nerts" if source == "n" and not view.me.nerts else source
    return keys if target in piles else None
