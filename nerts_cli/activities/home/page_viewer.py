"""Shows a page to read, such as the stats or a puzzle's results."""

from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Page

_BACK = enter_key("go back")


class PageViewer(Activity):
    """An activity that shows one page until the player goes back."""

    keys = {"escape": Verb.CLOSE.words[0]}  # noqa: RUF012
    meanings = {Verb.CLOSE: "go back"}  # noqa: RUF012

    def __init__(self, context: Context, title: str, page: Page) -> None:
        super().__init__(context)
        self._frame = Frame(page, (title,), keys=(_BACK,))

    def shown(self) -> Frame:
        return self._frame

    def verbs(self) -> Verbs:
        return {Verb.CLOSE: self.quit}

    def enter(self) -> None:
        self.quit()

    def wanted(self) -> str:
        return "Press Enter to go back."

    def help_lines(self) -> tuple[Key, ...]:
        return (_BACK,)

    @property
    def enter_is_costly(self) -> bool:
        return True
