"""The rules in force, in a beginner's words."""

from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted

_STACKS = {
    "any": "Any card in one may move to another where it fits, taking the cards on it along.",
    "whole": "Only a whole pile may move onto another, but a top card alone may go into a space.",
}
_REMEDIES = {
    "rotate": "each gathers their waste and moves the stock's top card to the bottom. If three "
    "such tries bring no play, the round ends.",
    "single": "all turn one card at a time until somebody plays. If a whole pass brings no play, "
    "the round ends.",
    "shuffle": "each shuffles their waste and stock together. If three such tries bring no play, "
    "the round ends.",
    "score": "the round ends.",
}


def explain(rules: Rules) -> dict[str, str]:
    """A few sentences on each topic."""
    pile = rules.pile_in_full
    stock = DECK_SIZE - rules.nerts_size - rules.work_piles
    packet = "three" if rules.flip == "3" else "one"
    filler = (
        "any card"
        if rules.spaces == "any"
        else f"only the {rules.pile_name} card, while you have one"
    )
    ending = (
        f"The round ends the moment somebody empties their {pile}."
        if rules.call == "auto"
        else f"Once your {pile} is empty, play on if you like; type `nerts` to end the round."
    )
    return {
        "The race": f"Everyone plays at once, each with their own deck. Be first to empty your "
        f"{pile} of {counted(rules.nerts_size, 'card')}. Only its top card can be played.",
        "Foundations": "Shared piles in the middle. Any Ace starts one, and it goes up in suit to "
        "the King. The first card to arrive takes the place.",
        "Work piles": f"Your own {rules.work_piles} piles go down in alternating colours: a red 7 "
        f"on a black 8. {_STACKS[rules.stacks]}",
        "Spaces": f"An empty work pile takes {filler}. Make one for the top of your {pile}: "
        "that is how rounds are won.",
        "Stock": f"Turn your other {stock} cards {packet} at a time onto the waste, whose top card "
        "can be played. When they run out, go through them again.",
        "Going out": ending,
        "Stuck": f"Type `stuck` if you cannot play. When all are stuck, {_REMEDIES[rules.stuck]}",
        "Winning": _scoring(rules, pile),
    }


def in_brief(rules: Rules, most_rounds: int | None) -> dict[str, str]:
    """The few rules that a beginner needs, by topic, for the phone's help."""
    pile = rules.pile_in_full
    moved = (
        "A pile can move only whole" if rules.stacks == "whole" else "Any part of a pile can move"
    )
    filler = "any card" if rules.spaces == "any" else f"only your {rules.pile_name} card"
    then = "." if rules.call == "auto" else ", and then tap Nerts!"
    packet = "three more cards" if rules.flip == "3" else "another card"
    return {
        "The race": f"All play at once. Be first to empty your {pile}{then}",
        "What you can play": f"The top card of your {pile}, of your waste, and of each work pile.",
        "Foundations": "The shared piles in the middle go up in one suit: Ace, 2, 3 and so on. "
        "Tap a card to send it there.",
        "Work piles": "Your own piles go down, red (♥ ♦) and black (♠ ♣) in turn: a red 7 on a "
        f"black 8. Tap a card and then a pile, or drag it. If either card can go up, you must "
        f"drag. {moved} onto another.",
        "Spaces": f"An empty work pile is a space, and takes {filler}. It nearly always "
        f"pays to make one for your {rules.pile_name} card.",
        "Stock and waste": f"Tap the face-down stock to flip {packet} onto the waste beside it. "
        "If none will ever fit, tap Stuck.",
        "Colours": "A card that you have picked up is yellow, and one that has just gone up is "
        "blue. Unless the host has turned it off, a card that has somewhere to go is green.",
        "Winning": _scoring(rules, pile, most_rounds),
    }


def _scoring(rules: Rules, pile: str, most_rounds: int | None = None) -> str:
    if rules.first_out:
        return "The first to go out wins the game. A round that nobody finishes is dealt again."
    sentences = ["Each card that you play to a foundation scores 1."]
    if rules.penalty:
        sentences.append(f"Each card left in your {pile} costs {rules.penalty}.")
    if rules.call_bonus:
        sentences.append(f"Going out scores {rules.call_bonus} more.")
    if rules.king_bonus:
        sentences.append(f"Each King that you play to a foundation scores {rules.king_bonus} more.")
    target = f"Once anyone has {counted(rules.target, 'point')}"
    if most_rounds == 1:
        sentences.append("There is one round, and the best score wins.")
    elif most_rounds:
        sentences.append(f"{target}, or after {most_rounds} rounds, the highest total wins.")
    else:
        sentences.append(f"{target}, the highest total wins; a tie plays another round.")
    return " ".join(sentences)
