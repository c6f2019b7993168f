"""Draws each rival: a name and a count, over their Nerts card, work piles and waste."""

from rich.cells import cell_len, set_cell_size

from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import NEARLY_OUT
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.terminal.board.faces import Highlight, Size, lay_card
from nerts_cli.terminal.board.felt import Felt
from nerts_cli.terminal.board.spread import Spread
from nerts_cli.ui.scene import Area, Scene, name_of

_NAME_ONLY = 4  # columns


def lay_rivals(felt: Felt, scene: Scene, spread: Spread) -> None:
    across, height = spread.seats_across, 1 + spread.rival_card.height
    step = min(spread.width // across, spread.seat_width + 2 * spread.card.width)
    left = (spread.width - step * (across - 1) - spread.seat_width + 2) // 2
    for y in range(spread.foundations_top):
        felt.put(0, y, " " * spread.width, "far")
    for seat in range(1, spread.rivals + 1):
        row, column = divmod(seat - 1, across)
        x, y = max(0, min(left + column * step, spread.width - spread.seat_width + 1)), row * height
        _lay_name(felt, scene, spread, seat, x, y)
        if spread.rival_card.height:
            _lay_cards(felt, scene, spread, seat, x, y + 1)


def _lay_name(felt: Felt, scene: Scene, spread: Spread, seat: int, x: int, y: int) -> None:
    hand, folded = scene.view.hands[seat], not spread.rival_card.height
    left, width = len(hand.nerts), spread.seat_width - (6 if folded else 2)
    alarm = left <= NEARLY_OUT
    count = f"{left} left{'!' * alarm}" if left else "can call!"
    score = f"{scene.scores[seat]:+}" if scene.scores and not folded else ""
    name = felt.look.safe(name_of(scene.view, seat))
    name += ":" * name[-1:].isdigit()  # or it would run into the count
    if scene.chosen and scene.chosen.seat == seat:
        name = f"»{name}"
    if cell_len(name) > (room := width - len(count) - len(score) - 1 - 2 * bool(score)):
        # Of "rival 2", the number is what tells them apart.
        short = f"{'»' * name.startswith('»')}#{seat}:"
        name = set_cell_size(name, room - 1) + "…" if hand.name else short
    words = f"{name} {count}"
    just_played = scene.plays[::-1][: scene.lit]
    thinner = any(play.seat == seat and play.source is Place.NERTS for play in just_played)
    felt.put(x, y, " " * width, "alarm" if alarm else "far")
    felt.put(x, y, words, "alarm" if alarm else "far.lit" if thinner else "far.strong")
    felt.put(x + cell_len(words) + 2, y, score, "alarm" if alarm else "far")
    if folded and hand.nerts:
        highlight = _highlight(scene, Area(Place.NERTS, seat), hand.nerts_top)
        lay_card(felt, x + cell_len(words) + 1, y, hand.nerts_top, Size(4, 1), highlight)


def _lay_cards(felt: Felt, scene: Scene, spread: Spread, seat: int, x: int, y: int) -> None:
    """Draws a rival's cards. In little room only the Nerts card has a face, to catch the eye."""
    hand, (width, rows) = scene.view.hands[seat], spread.rival_card
    has_faces = width > _NAME_ONLY
    places: list[tuple[Place | int, tuple[Card, ...]]]
    places = [(Place.NERTS, hand.nerts[:1]), *enumerate(hand.piles), (Place.WASTE, hand.waste[:1])]
    for column, (place, cards) in enumerate(places):
        at, area = x + column * width + (column > 0), Area(place, seat)
        if not cards:
            felt.put(at, y, "·".center(width - 1), "name" if _is_chosen(scene, area) else "far")
        if len(cards) > rows:  # the base, and the cards nearest the top
            cards = (cards[0], *cards[1 - rows :]) if rows > 1 else cards[-1:]
        height = min(3 if has_faces else 2, rows - len(cards) + 1)
        for row, card in enumerate(cards):
            under, highlight = row < len(cards) - 1, _highlight(scene, area, card)
            if has_faces or place is Place.NERTS or highlight.ground:
                shade = ("shaded", "covered")[(len(cards) - row) % 2 == 0] * under
                size = Size(width, 1 if under else height)
                lay_card(felt, at, y + row, card, size, Highlight(highlight.ground or shade), under)
            elif card:
                ink = f"far.{show_card(card)[-1]}"
                felt.put(at, y + row, show_card(card), "far", ink, "strong" * (not under))
            else:
                felt.put(at, y + row, "░░", "far")
        if isinstance(place, Place) and cards and rows > 1:
            name = "waste" if place is Place.WASTE else scene.view.rules.pile_name.split("-")[0]
            on_face = place is Place.NERTS and not has_faces and cards[0]
            style = ("face", "edge", highlight.ground) if on_face else ("far",)
            words, below = (name[:5], height) if has_faces else (place.value[0], 1)
            felt.put(at, y + below, words, *style)
        if place is Place.WASTE and not has_faces:
            for row in range(min(rows, 2)):
                felt.put(at - 1, y + row, "│", "far")


def _highlight(scene: Scene, area: Area, card: Card) -> Highlight:
    if (area.seat, card) in scene.pointed:
        return Highlight("wrong")
    return Highlight("lit" * _is_chosen(scene, area))


def _is_chosen(scene: Scene, area: Area) -> bool:
    is_pile = isinstance(area.place, int)
    return scene.chosen in (area, area._replace(place=Place.ANY_PILE) if is_pile else area)
