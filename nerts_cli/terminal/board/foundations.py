"""The felt in the middle of the table: the foundations by suit, and who played on them last."""

from rich.text import Text

from nerts_cli.app.frame import WIDTH
from nerts_cli.app.scene import SUITS, Scene, name_of, tops_of, wanted_ranks
from nerts_cli.engine.cards import KING, Card, card_of, rank_of
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event
from nerts_cli.notation.cards import SUIT_SYMBOLS, show_card, show_rank
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.cards import chip, cropped, face, line, outline, rule, stripe

COMPACT = 5
TALL = 9

_LATEST_WIDTH = 23
_HALF = WIDTH // 2


def in_rows(scene: Scene) -> list[Text]:
    view = scene.view
    if scene.banner:
        return _bare(scene.banner, COMPACT)
    places = max(len(view.hands), *(len(tops_of(view, suit)) for suit in SUITS))
    takes_at = max(26, 5 + 5 * places)
    latest_at = min(takes_at + max(16, 2 * places + 3), WIDTH - _LATEST_WIDTH + 6)
    latest = list(scene.plays[-len(SUITS) :])
    labels = [(takes_at, "takes next"), *([(latest_at, "latest")] if latest else [])]
    lines = [rule("FOUNDATIONS", *labels)]
    for suit in SUITS:
        piles = [
            chip(card, _closed(card) or stripe(len(lines) + 1)) for card in tops_of(view, suit)
        ]
        piles += [Text("  · ", "felt.muted")] * (places - len(piles))
        cells: list[tuple[int, Text | str]] = [(1, SUIT_SYMBOLS[suit])]
        cells += [(4 + 5 * place, pile) for place, pile in enumerate(piles)]
        cells.append((takes_at, _takes(scene, suit)))
        if latest:
            newest = len(lines) == 1
            cells.append((latest_at, _said(view, latest.pop(), WIDTH - latest_at - 1, newest)))
        lines.append(line(*cells, style="felt"))
    return lines


def fit_as_faces(scene: Scene) -> bool:
    return 5 * len(scene.view.hands) < _HALF


def as_faces(scene: Scene) -> list[Text]:
    view = scene.view
    if scene.banner:
        return _bare(scene.banner, TALL)
    step = 6 if 6 * len(view.hands) < _HALF else 5
    latest = [(_HALF + 2, _said(view, play, _HALF, True).plain) for play in scene.plays[-1:]]
    lines = [rule("FOUNDATIONS", *latest)]
    for pair in (SUITS[:2], SUITS[:1:-1]):
        piles, captions = [], []
        for at, suit in zip((2, _HALF + 2), pair, strict=True):
            faces = [face(card, _closed(card), True) for card in tops_of(view, suit)]
            empty = outline(SUIT_SYMBOLS[suit], "felt.muted", True)
            faces += [empty] * (len(view.hands) - len(faces))
            piles += [(at + step * place, each) for place, each in enumerate(faces)]
            label = (f"{SUIT_SYMBOLS[suit]} takes ", "felt.muted")
            captions.append((at, Text.assemble(label, _takes(scene, suit))))
        lines += [line(*((at, each[row]) for at, each in piles), style="felt") for row in range(3)]
        lines.append(line(*captions, style="felt"))
    return lines


def _closed(card: Card) -> str:
    return "covered" if rank_of(card) == KING else ""


def _takes(scene: Scene, suit: int) -> Text:
    ranks = wanted_ranks(scene.view, suit)
    held = {rank for rank in ranks if scene.marks and card_of(rank, suit) & scene.view.me.exposed}
    words = [Text(show_rank(rank), "felt.strong" if rank in held else "") for rank in ranks]
    return Text(" ").join(words) if words else Text("nothing", "felt.muted")


def _said(view: View, play: Event, width: int, newest: bool) -> Text:
    short = f"{cropped(name_of(view, play.seat), 7).plain:<3} {show_card(moved_card(play.move)):>3}"
    source = view.rules.pile_name if play.source is Place.NERTS else "waste"
    long = f"{short} from {f'pile {play.source + 1}' if isinstance(play.source, int) else source}"
    return Text(long if len(long) <= width else short, "felt" if newest else "felt.muted")


def _bare(banner: str, height: int) -> list[Text]:
    lines = [rule("FOUNDATIONS"), *[line(style="felt")] * (height - 1)]
    lines[height // 2] = line((0, Text(banner.center(WIDTH), "felt.strong")), style="felt")
    return lines
