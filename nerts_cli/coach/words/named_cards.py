"""Names cards and notes each one, so that a picture can mark the cards that a lesson names."""

from nerts_cli.coach import facts
from nerts_cli.coach.steps import Step
from nerts_cli.coach.words import clauses
from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card


class NamedCards:
    """Names the cards of a view, and keeps the set of those named.

    Every card asked for must be face up, and must go into the sentence.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.named: set[tuple[int, Card]] = set()  # each with its owner's place in `view.hands`

    def card(self, card: Card) -> str:
        """Names one of the player's own cards: "7♥"."""
        self.named.add((0, card))
        return show_card(card)

    def mine(self, card: Card, owner: str = "your ") -> str:
        """Names a card as the player's: "your 7♥", or "your Nerts card 7♥"."""
        if card != self.view.me.nerts_top:
            return owner + self.card(card)
        last = "" if self.view.me.nerts[1:] else "last "
        return f"your {last}{self.view.rules.pile_name} card {self.card(card)}"

    def moved(self, step: Step) -> str:
        """Names what a step moves. A whole pile goes by its bottom card: "your 7♥ pile"."""
        return self.mine(step.card) + " pile" * step.merges

    def theirs(self, fact: facts.Shown) -> str:
        self.named.add((fact.rival + 1, fact.card))
        return clauses.theirs(self.view, fact)
