"""Draws the table of `nerts deck`: the rivals' counts, and foundations that fill the screen."""

from rich.cells import set_cell_size

from nerts_cli.engine.cards import ACE, KING, Card, card_of, next_in_suit, rank_of
from nerts_cli.engine.moves import moved_card
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.faces import Highlight, Size, lay_card
from nerts_cli.terminal.board.felt import Felt, Target
from nerts_cli.terminal.board.lettering import ROWS, WIDEST, large
from nerts_cli.terminal.board.rivals import lay_rivals
from nerts_cli.terminal.board.spread import Spread
from nerts_cli.terminal.look import Look
from nerts_cli.ui.scene import SUITS, Area, Scene, name_of

_AREA = Area(Place.FOUNDATION)
_ACE = Size(6, 1)


def lay_middle(scene: Scene, look: Look, width: int, height: int) -> Felt:
    felt, players = Felt(width, height, look), len(scene.view.hands)
    seats = Spread(width, players - 1, 0, players, _ACE, _ACE, 0, Size(4, 0))
    lay_rivals(felt, scene.face_down() if scene.banner else scene, seats)
    if scene.banner:
        is_large = scene.banner.isdigit() and not look.ascii
        rows = large(scene.banner, 3) if is_large else [scene.banner]
        for y, text in enumerate(rows, (height - len(rows)) // 2):
            felt.put(0, y, text.center(width), "felt.strong")
        return felt
    top = seats.foundations_top
    across, size = _grid(4 * players, width, height - top - 1)
    left, fresh = (width - across * size.width + 1) // 2, scene.plays[::-1][: scene.lit]
    for place, play in enumerate(scene.middle or ()):
        if not play:
            continue
        row, column = divmod(place, across)
        x, y, card = (
            left + column * size.width,
            top + 1 + row * (size.height + 1),
            moved_card(play.move),
        )
        is_new = play in fresh
        _lay_face(felt, x, y, card, size, "lit" if is_new else "covered" * (rank_of(card) == KING))
        # A click just after a rival's card was meant for the place that it has taken.
        meant = card if is_new and play.seat != VIEWER else next_in_suit(card)
        felt.claim(x, y, size.width - 1, size.height, Target(_AREA, meant))
        if is_new:
            name = set_cell_size(look.safe(name_of(scene.view, play.seat)), size.width - 1)
            felt.put(x, y - 1, name, "felt.strong" if play.seat == VIEWER else "name")
    _lay_aces(felt, scene)
    return felt


def _grid(places: int, width: int, height: int) -> tuple[int, Size]:
    """Returns how many foundations fit in a row, and their size. All get room, so none moves."""

    def size(across: int) -> Size:
        rows = min(height // -(-places // across) - 1, width // across * 3 // 4)
        return Size(min(width // across, 3 * rows // 2 + 1), rows)

    across = max(range(1, places + 1), key=lambda across: (size(across).height, -across))
    return across, size(across)


def _lay_face(felt: Felt, x: int, y: int, card: Card, size: Size, ground: str) -> None:
    if felt.look.ascii or not felt.look.colour:
        return lay_card(felt, x, y, card, size, Highlight(ground))
    name, inner = show_card(card), size.width - 1
    scale = min((size.height - 1) // (2 * ROWS), inner // WIDEST)
    suit = large(name[-1], scale) if scale else [name[-1] * 3]
    rank_scale = max(1, min((size.height - 1 - len(suit)) // ROWS, inner // WIDEST))
    signs = large(name[:-1], rank_scale) + suit
    spare = size.height - len(signs)
    rows = [name, *[""] * (spare // 2)][: (spare + 1) // 2] + [each.center(inner) for each in signs]
    for row, text in enumerate((rows + [""] * spare)[: size.height]):
        felt.put(x, y + row, text.ljust(inner), "face", f"print.{name[-1]}", ground)
    return None


def _lay_aces(felt: Felt, scene: Scene) -> None:
    """Draws the player's unplayed Aces to click on, since an Ace has no foundation yet."""
    words, y = "Click an Ace to begin a foundation:", felt.height - 1
    left = (felt.width - len(words) - len(SUITS) * _ACE.width) // 2
    aces = [card_of(ACE, suit) for suit in SUITS]
    if any(not ace & scene.view.me.home for ace in aces):
        felt.put(left, y, words, "felt.muted")
    for number, ace in enumerate(aces):
        if not ace & scene.view.me.home:
            x = left + len(words) + 2 + number * _ACE.width
            lay_card(felt, x, y, ace, _ACE, Highlight("covered"))
            felt.claim(x, y, _ACE.width - 1, 1, Target(_AREA, ace))
