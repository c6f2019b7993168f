"""The workout's question about the family's rules, and saving an answer in the settings."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from nerts_cli.engine.rules import SWITCHES
from nerts_cli.errors import InputError
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.store.games import has_kept_score
from nerts_cli.store.progress import has_trained
from nerts_cli.store.settings import parse_setting, set_setting, settings_of
from nerts_cli.ui.activity import Activity, Context
from nerts_cli.ui.frame import Frame, Grid, Page

_WAYS = {
    "family": "The first to empty their pile wins, and nobody counts points.",
    "standard": "We count points, and any run may move between work piles.",
    "peanuts": "We count points, and only whole work piles may move.",
    "racing-demon": "We count points, with bonuses for going out and for Kings.",
}
_BY_WORD = {word: name for number, name in enumerate(_WAYS, 1) for word in (str(number), name)}
_UNSURE = enter_key("not sure")


class WhichRules(Activity):
    """Asks how the player's family plays, and saves the answer as the `rules` setting."""

    about = "`nerts rules` has each in full."
    has_parts = False

    @staticmethod
    def is_due(context: Context) -> bool:
        """Whether to ask: only before the first workout, if no setting or score sheet tells."""
        is_set = context.settings.chosen & {"rules", *SWITCHES}
        return not (is_set or has_trained(context.store) or has_kept_score(context.store))

    def shown(self) -> Frame:
        ways = Grid(tuple((str(number), way) for number, way in enumerate(_WAYS.values(), 1)))
        later = "`nerts config rules` can change your answer later."
        page = Page("How does your family play?", (ways, later))
        return Frame(page, ("your rules",), keys=(("1-4", "choose"), _UNSURE, Verb.QUIT.key()))

    def handle_word(self, word: str) -> bool:
        if name := _BY_WORD.get(word):
            self.context = with_setting_saved(self.context, "rules", name)
            self.quit()
        return bool(name)

    def enter(self) -> None:
        self.quit()

    def wanted(self) -> str:
        return f"Type a number from 1 to {len(_WAYS)}, or press Enter if you are not sure."

    def help_lines(self) -> tuple[Key, ...]:
        return (_UNSURE,)

    @property
    def enter_is_costly(self) -> bool:
        return True


def with_setting_saved(context: Context, key: str, word: str) -> Context:
    """Saves a setting, and returns the context with that setting changed."""
    with suppress(InputError):  # it holds until nerts exits, even if the file cannot be written
        set_setting(key, word)
    value: dict[str, Any] = {key: getattr(settings_of({key: parse_setting(key, word)}), key)}
    chosen = context.settings.chosen | {key}
    return replace(context, settings=replace(context.settings, chosen=chosen, **value))
