"""The lessons that teach how to win. Tests hold every answer to the hint and to playouts.

A bookmark stores the number of a step, so a new step goes at the end of its lesson.
"""

from nerts_cli.training.lessons.exercise import Exercise, Lesson

_NERTS_FIRST = Lesson(
    "nerts-first",
    "The Nerts card first",
    (
        Exercise(
            "You know the moves. Now for winning. Two of your red sixes fit on 7♠, and there is "
            "room for only one. Play the one that matters.",
            "nerts: 6D KH +9; waste: 6H +5; piles: JC / 7S / 3H / 9H",
            ("n2",),
            "Only the Nerts pile ends the round, so look at its card before any other.",
            {"w2": "That takes the only place your Nerts card has, and the waste wins no race."},
        ),
        Exercise(
            "Your Nerts card has two places here. Take the better one.",
            "foundations: 4S; nerts: 5S JH +8; waste: QD +8; piles: 6H / 9D / 3H / 9H",
            ("n",),
            "A foundation scores a point as well, and keeps the work pile short.",
            {"n1": "That frees the card, but a foundation would also score a point."},
        ),
        Exercise(
            "Each Nerts card turns up another, so look again at once. Play three in a row.",
            "foundations: 2H; nerts: 9S 8D 3H KC +5; waste: QH +8; piles: 5D / JD / 6H / TH",
            ("n4, n4, n",),
            "Nerts card, Nerts card, Nerts card. Turn the stock only when it has no place.",
        ),
    ),
)

_SPACES = Lesson(
    "spaces",
    "Making spaces",
    (
        Exercise(
            "This is the lesson that matters most. K♦ fits nowhere, and it holds up your whole "
            "Nerts pile. Merge two work piles to make a space, then use it.",
            "nerts: KD 4H +8; waste: 2C +8; piles: 6S 5D / QH / TC / 8C 7H",
            ("14, n1",),
            "Whenever the Nerts card is stuck, check each pile's bottom card against the tops.",
            {"turn": "Not yet: the bottom card of one pile fits on the top of another."},
        ),
        Exercise(
            "No piles merge here. But there is a second way to empty one: play it out to the "
            "foundations. Make a space for J♠.",
            "foundations: 3C 4H; nerts: JS 2D +7; waste: 9D +11; piles: KH / 8D / 5H 4C / 8H",
            ("3, 3, n3",),
            "Two points and a Nerts card. Short, low piles are the easy ones to play out.",
            {"turn": "Not yet: see what the foundations take next."},
        ),
        Exercise(
            "You have a space, and a King on the waste. In ordinary solitaire you would know "
            "what to do. What about in Nerts?",
            "nerts: 9C 4D +7; waste: KS +14; piles: 6H / - / QC JD / 3S",
            ("n2",),
            "Spaces are for the Nerts card. Filling them from the waste is the costliest habit.",
            {"w2": "That spends the space, and leaves your Nerts card as stuck as it was."},
        ),
        Exercise(
            "One space can serve twice. Put your Nerts card in it, see what fits on that card, "
            "and play a second Nerts card.",
            "nerts: TS KH 5C +5; waste: 2D +14; piles: 9H 8C / 4S / - / QS",
            ("n3, 13, n1",),
            "You won the space back. `nerts puzzle` trains this, and the rare times to hold off.",
            {"w3": "Spaces are for the Nerts card."},
        ),
        Exercise(
            "A lone card is a space in waiting. Your 8♦ fits on 9♠, but see what the "
            "foundations take before you cover it.",
            "foundations: 8S; nerts: 8D KC +6; waste: 4C +14; piles: QH / 9S / 5C 4H / JD",
            ("2, n2",),
            "9♠ scored, and your 8♦ still found a place. Never bury a lone card that can go up.",
            {"n2": "That buries 9♠, which can go up now and leave you its space."},
        ),
        Exercise(
            "A pile can be split, too. 9♣ could go up, but 8♥ lies on it. Move 8♥ across by "
            "typing 8h3, and then make a space for your K♦.",
            "foundations: 8C; nerts: KD 4S +5; waste: 2H +14; piles: 9C 8H / 5D / JC TD 9S / KS",
            ("8h3, 1, n1",),
            "When a buried card can go up, look for its twin: the same rank and colour.",
            {"turn": "Not yet: 8♥ fits on 9♠ as well as it does on 9♣."},
        ),
    ),
)

_WASTE = Lesson(
    "waste",
    "Building with a purpose",
    (
        Exercise(
            "A waste card can go on a work pile too: w2 puts it on pile 2. Do that when it leads "
            "somewhere. Here it can make a place for your Nerts card.",
            "nerts: 7C KD +7; waste: 8H QS +9; piles: JD / 4C / 9S / 2H",
            ("w3, n3",),
            "8♥ bridged the gap between 9♠ and your Nerts card.",
            {"turn": "Not yet: your Nerts card needs a red 8."},
        ),
        Exercise(
            "The waste card can also join two piles. Build it, merge, and use the space.",
            "nerts: KC 3D +6; waste: 9D 2C +9; piles: 8S 7H / 4H / QD / JH TS",
            ("w4, 14, n1",),
            "One waste card, and a stuck King is gone.",
            {"turn": "Not yet: one pile is waiting for a red 9."},
        ),
        Exercise(
            "5♣ fits on 6♥. Would it bring your Nerts card or a merge any nearer? "
            "Build it if so. If not, press Enter to turn.",
            "foundations: 4H; nerts: QS +7; waste: 5C +11; stock: 3D 7D KC +20; "
            "piles: 9H / 6H / JS / 9D",
            ("turn",),
            "Build a waste card only toward the Nerts card or a merge. Otherwise turn.",
            {"w2": "That leads nowhere, and buries 6♥, which could soon go up and leave a space."},
        ),
        Exercise(
            "A purpose may be far off. 10♠ starts a run down to your 7♥: black 10, red 9, "
            "black 8, red 7. It fits on either Jack, so pick the one that you need not keep free.",
            "foundations: 9D; nerts: 7H +7; waste: TS +11; stock: +21; "
            "piles: JD / KD QC JH / 4H / KS",
            ("w2",),
            "J♦ stays free: once somebody plays 10♦, it goes up and leaves you a space.",
            {
                "w1": "That buries J♦, a lone card that needs only 10♦ before it can go up.",
                "turn": "Not yet: 10♠ brings your 7♥ nearer to a place.",
            },
        ),
        Exercise(
            "6♣ can go up for a point. But it is a bridge too, and a Nerts card is worth two. "
            "Make the better use of it.",
            "foundations: 5C; nerts: 5H JS +6; waste: 6C KD +9; piles: 9H 8S 7D / KS / 2D / QC",
            ("w1, n1",),
            "A bridge comes before a point.",
            {"w": "That scores one, but your 5♥ needs a black 6 and is left with no place."},
        ),
    ),
)

_ADA = "[rival Ada]; nerts: {}; waste: {}; piles: {}"

_RACING = Lesson(
    "racing",
    "Racing rivals",
    (
        Exercise(
            "Meet Ada. There are no turns: she plays at the same time with her own deck, and "
            "the foundations are shared. You both hold 7♥, and only the first to arrive gets "
            "the place. You have two cards to score: play them in the right order.",
            "foundations: 6H 3C; nerts: KD +6; waste: 4C JS +9; piles: 8S 7H / TD / 2S / QH; "
            + _ADA.format("7H +5", "9C +8", "KS / 5D / JC / 3D"),
            ("1, w",),
            "Ada's Nerts card is stuck, and nobody was racing you for 4♣.",
            {"w": "4♣ can wait, as Ada has none showing. She would play her 7♥ meanwhile."},
        ),
        Exercise(
            "A race even comes before a Nerts card that can wait. Look at Ada's cards, "
            "then make both of your plays.",
            "foundations: 4S 2D; nerts: 9D KC +4; waste: 5S JD +9; piles: TC / 3H / QD / 8H; "
            + _ADA.format("5S +4", "JH +8", "KH / 9S / 7D / QS"),
            ("w, n1",),
            "Win the race first: your own work piles will still be there.",
            {"n1": "Nobody can take 10♣ from you, but Ada is about to play her own 5♠."},
        ),
        Exercise(
            "Rivals open foundations for you, too. Your 8♣ has no place yet, and a turn would "
            "bury it. See what Ada is about to play, and type wait if that helps you.",
            "foundations: 6C 3H; nerts: QS +4; waste: 8C +9; stock: +21; "
            "piles: TC / 6H / JS / 2D; " + _ADA.format("7C +4", "JH +8", "KH / 9S / 5D / QS"),
            ("wait",),
            "Her 7♣ will go up, and your 8♣ can follow it. A beat is cheaper than a whole pass.",
            {"turn": "That buries 8♣ just as Ada's 7♣ is about to open its way."},
        ),
    ),
)

_CALLING = Lesson(
    "calling",
    "Calling Nerts",
    (
        Exercise(
            "One Nerts card to go, and it fits nowhere. You know what to do.",
            "foundations: 8S 5S 7H 6D 4C; nerts: KH; waste: 3H +8; piles: JS TH / KD / 9C / 2H; "
            + _ADA.format("QC +3", "2D +8", "KS / JD / 9H / TC"),
            ("31, n3",),
            "Your Nerts pile is empty. The round goes on until you call.",
        ),
        Exercise(
            "Calling ends the round: each foundation card scores 1, and each Nerts card left "
            "costs 2. Take the points that are in your hand, then type nerts before Ada "
            "catches up.",
            "foundations: 8S 5S 7H 6D 4C; nerts: -; waste: JC +8; "
            "piles: JS TH 9S / 8C 7D / KH / 2H; "
            + _ADA.format("QC +5", "2D +8", "KS / JD / 9H / TC"),
            ("1, 2, nerts", "2, 1, nerts"),
            "The round is yours. In some families it ends as soon as a Nerts pile is empty.",
            {
                "nerts": "Not yet: you have a card that can score at once.",
                "turn": "Do not go hunting in the stock: Ada gains more from the time than you.",
            },
        ),
    ),
)

_BOTH = "for a point and the same space."
_TWINS = "foundations: 6D 3C; nerts: QS +11; waste: 5H +5; stock: +27; piles: KS / 7S / JC / 8D; "

_LONE_CARD = Lesson(
    "lone-card",
    "When not to make a space",
    (
        Exercise(
            "7♠ would merge onto 8♦ and make a space. But 8♦ is alone, and needs only 7♦ to go "
            "up first. Look for 7♦ among Ada's cards. Then merge, or press Enter to turn.",
            _TWINS + _ADA.format("7D +11", "JH +5", "KH / 9S / 5D / QC"),
            ("turn",),
            "Never cover a lone card whose way up you can see. It scores, and leaves the space.",
            {"24": "Not yet. Ada's 7♦ is about to go up, and your 8♦ follows it, " + _BOTH},
        ),
        Exercise(
            "Your cards are the same as before, but one of Ada's is not. Merge, or turn?",
            _TWINS + _ADA.format("7C +11", "JH +5", "KH / 9S / 5D / QC"),
            ("24, n2",),
            "No 7♦ is showing, so 8♦ could wait for a long time. Take the space.",
            {"turn": "Nobody shows 7♦, so you cannot see the way up for 8♦. Make the space."},
        ),
        Exercise(
            "The same test holds for a bridge. 8♥ on 9♠ would let 7♣ merge. But two cards must "
            "go up before your lone 9♠. Can you see them both?",
            "foundations: 6S; nerts: QD +11; waste: 8H +5; stock: +27; piles: 9S / 7C / KH / 4D; "
            + _ADA.format("7S +11", "JH +5", "KH / 8S / 5D / QC"),
            ("turn",),
            "One or two cards, all uncovered: that is the whole test. Otherwise, make the space.",
            {"w1": "Ada's 7♠ and 8♠ are about to go up, and your 9♠ follows them, " + _BOTH},
        ),
    ),
)

LESSONS = (_NERTS_FIRST, _SPACES, _WASTE, _RACING, _CALLING, _LONE_CARD)
