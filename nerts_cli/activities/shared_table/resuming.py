"""The offer, before a table opens, to resume the game that the last table left unfinished."""

from nerts_cli.activities.play import welcome
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.words import listed
from nerts_cli.room.saved import SavedRoom
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame


class ResumeOffer(Activity):
    has_parts = False
    meanings = {Verb.NEW: "start a new game", Verb.RESUME: "resume that game"}  # noqa: RUF012

    def __init__(self, context: Context, saved: SavedRoom) -> None:
        super().__init__(context)
        self._saved = saved
        self.resumes: bool | None = None  # until there is an answer

    def shown(self) -> Frame:
        record = self._saved.record
        assert record
        names = listed([seat.name for seat in record.seats])
        about = f"It reached round {record.round}, with {names}, under {self._saved.rules.name}"
        return welcome.offer_of("Your last table has an unfinished game.", f"{about} rules.")

    def verbs(self) -> Verbs:
        return {Verb.RESUME: self.enter, Verb.NEW: lambda: self._answer(False)}

    def enter(self) -> None:
        self._answer(True)

    def handle_word(self, word: str) -> bool:
        if word in welcome.REPLIES:
            self._answer(welcome.REPLIES[word])
        return self.done

    def wanted(self) -> str:
        return welcome.OFFERED

    def help_lines(self) -> tuple[()]:
        return ()

    def _answer(self, resumes: bool) -> None:
        self.resumes = resumes
        self.quit()
