"""The lessons that teach the rules."""

from nerts_cli.training.lessons.exercise import Exercise, Lesson

_FOUNDATIONS = Lesson(
    "foundations",
    "The first Ace",
    (
        Exercise(
            "Nerts is solitaire as a race: be the first to empty your Nerts pile of 13 cards. Its "
            "top card, marked n, is A♠, and any Ace starts a foundation, where cards score. "
            "Type n and press Enter.",
            "nerts: AS 9H +11; piles: 7D / KC / 3H 2S / JD",
            ("n",),
            "A card on a foundation scores a point, and your next Nerts card turns up.",
        ),
        Exercise(
            "A foundation goes up in one suit, from Ace to King, so this one takes 2♠ next. "
            "That card is on top of your work pile 3. Type 3 to send it up.",
            "foundations: AS; nerts: 9H +11; piles: 7D / KC / 3H 2S / JD",
            ("3",),
            "A letter or number on its own always means: that card to a foundation.",
        ),
        Exercise(
            "Your turn to look. Three cards can go to foundations here, one after another. "
            "The waste card is w, and the work piles are 1 to 4.",
            "foundations: 2S; nerts: 9H +11; waste: AH KD 6D; piles: 7D / 4D 3S / JD / 4H 3C 2H",
            ("w, 4, 2", "w, 2, 4", "2, w, 4"),
            "Three more points. Nothing ever comes back from a foundation.",
        ),
    ),
)

_PILES = Lesson(
    "piles",
    "Work piles",
    (
        Exercise(
            "Work piles are yours alone. They go down, red on black and black on red. "
            "Your Nerts card 7♥ fits on 8♠ in pile 2: type n2, which means from n to 2.",
            "nerts: 7H QC +10; piles: KS / 8S / 4D / JC",
            ("n2",),
            "That scores no point, but each Nerts card left at the end would cost you two.",
        ),
        Exercise(
            "Cards move between work piles too, with all that lies on them. Pile 3 is 8♥ with "
            "7♠ on top, and 8♥ fits on 9♣ in pile 1. Type 31: from 3 to 1.",
            "nerts: QC +10; piles: 9C / KS / 8H 7S / 4D",
            ("31",),
            "Two piles have become one, and pile 3 is now a space.",
        ),
        Exercise(
            "A space takes any card at all. Q♣ had nowhere to go: put it there.",
            "nerts: QC 5H +9; piles: 9C 8H 7S / KS / - / 4D",
            ("n3",),
            "Make a space, fill it from the Nerts pile: that is how rounds are won.",
        ),
    ),
)

_STOCK = Lesson(
    "stock",
    "The stock",
    (
        Exercise(
            "Nothing can move. Your other cards are face down in the stock, and you turn them "
            "onto the waste three at a time. Just press Enter to turn.",
            "nerts: 5H +9; stock: 9D 7C AH +32; piles: 9C 8H 7S / KS / QC / 4D",
            ("turn",),
            "Only the top card of the waste, marked w, can be played.",
        ),
        Exercise(
            "Play the waste card if it can score, and turn when it cannot. "
            "Keep going until you have scored twice.",
            "nerts: 5H +9; waste: AH 7C 9D; stock: KD 3H TS 6C JS 2H 8D +25; "
            "piles: 9C 8H 7S / KS / QC / 4D",
            ("w, turn, turn, w",),
            "An empty stock starts again from the waste. In a game, type stuck if two whole "
            "passes bring no play.",
            {"turn": "That would bury a card that can score. Type w."},
        ),
    ),
)

LESSONS = (_FOUNDATIONS, _PILES, _STOCK)
