"""A round that has been typed, and what must still be asked before it can be scored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.words import listed
from nerts_cli.people.entries import Entry, check_entry, may_have_gone_out, scored
from nerts_cli.people.typed import parse_kings, parse_who


@dataclass(frozen=True)
class DraftRound:
    """A typed round that may still need to know who went out, or how many Kings went up."""

    rules: Rules
    entries: Mapping[str, Entry]
    index: int | None  # of the round that it corrects
    outs: tuple[str, ...]  # who may have gone out

    @staticmethod
    def of(rules: Rules, entries: Mapping[str, Entry], index: int | None = None) -> "DraftRound":
        if rules.first_out:
            return DraftRound(rules, entries, index, tuple(n for n in entries if entries[n].out))
        return DraftRound(rules, entries, index, tuple(may_have_gone_out(entries, rules)))

    @property
    def question(self) -> str:
        """The next thing to ask, or "" once the round can be scored."""
        if self._asks_who:
            return f"Who went out: {listed(self.outs, 'or')}?"
        if names := self._lacking_kings:
            example = ", ".join("1" if name == names[0] else "0" for name in names)
            return f"How many Kings went up for {listed(names)}? As in `{example}`, or `none`."
        return ""

    def answered(self, line: str) -> "DraftRound":
        """Returns the draft with `line` taken as the answer to its `question`."""
        if self._asks_who:
            if not (out := parse_who(line, self.entries)):
                raise InputError(
                    f"Somebody's {self.rules.pile_in_full} is empty: say who went out."
                )
            check_entry(out, replace(self.entries[out], out=True), self.rules)
            return replace(self, outs=(out,))
        entries = dict(self.entries)
        for name, kings in parse_kings(line, self._lacking_kings).items():
            entries[name] = replace(entries[name], kings=kings)
            check_entry(name, entries[name], self.rules)
        return replace(self, entries=entries)

    def scored(self) -> dict[str, Entry]:
        entries = self.entries.items()
        return {n: scored(replace(e, out=self.outs == (n,)), self.rules) for n, e in entries}

    @property
    def _asks_who(self) -> bool:
        return len(self.outs) > 1 and bool(self.rules.call_bonus)

    @property
    def _lacking_kings(self) -> list[str]:
        counted = {name: entry for name, entry in self.entries.items() if entry.up is not None}
        return [name for name in counted if self.rules.king_bonus and counted[name].kings is None]
