"""What emptying a pile gains or costs, as the answer to a puzzle gives it."""

from nerts_cli.coach.outgoing import clauses, facts
from nerts_cli.coach.outgoing.facts import Fact
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.words import phrases
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card

_EXCEPTIONS = "buries a card about to score, helps a rival, or loses a race"
_OBJECTIONS: dict[type[Fact], str] = {
    facts.Opens: "{card} opens a foundation for any rival's {next}",
    facts.Covers: "it covers {card}, which makes that pile harder to play out",
    facts.BlocksSpace: "{card} ties up the space that the next card may need more",
}
# A smaller difference in the Nerts cards left is too slight, or too noisy, to give as a gain.
_TELLING_NERTS_GAIN = 0.3


def verdict(view: View, emptying: Plan, declining: Plan, lead: float, why: str) -> str:
    """`lead` is in points, and below zero where declining is better."""
    other = (phrases.doing if declining.steps else phrases.leaving)(view, declining)
    worth = f"{abs(lead):.1f} points {'better' if lead > 0 else 'worse'}"
    return f"Emptying {phrases.emptied(emptying)} is {worth} than {other}: {why}."


def lesson(empties: bool) -> str:
    if empties:
        return f"In real play too, emptying is usually right, unless it {_EXCEPTIONS}."
    return f"In real play emptying is usually right. Make an exception when it {_EXCEPTIONS}."


def gain(view: View, race: facts.Race | None, nerts_gained: float) -> str:
    frees = f"it frees your {phrases.nerts_card(view, view.me.nerts_top)}"
    if race:
        return frees + clauses.fill(" and plays {card} before {rival} can", view, race)
    if nerts_gained >= _TELLING_NERTS_GAIN:
        return frees + _on_average(view, f"{nerts_gained:.1f} cards")
    return frees


def cost(view: View, fact: Fact, nerts_gained: float) -> str:
    template = _OBJECTIONS.get(type(fact))
    said = clauses.fill(template, view, fact) if template else f"it {clauses.drawback(view, fact)}"
    if nerts_gained < _TELLING_NERTS_GAIN:
        return said + _on_average(view, "no" if nerts_gained <= 0 else "hardly")
    return said


def odds(view: View, hurt: facts.Hurts, percent: int, usual_percent: int) -> str:
    card = show_card(hurt.card)
    covering = "" if hurt.through == hurt.card else f", a card that covers {card}"
    which = f"and your {card}" if isinstance(hurt.how, facts.Feeds) else "which"
    scores = f"then scores in {percent}% of rounds instead of {usual_percent}%"
    return f"{_harm(view, hurt)}{covering}, {which} {scores}"


def _harm(view: View, hurt: facts.Hurts) -> str:
    card, held_up = show_card(hurt.how.card), show_card(hurt.through)
    way = "" if hurt.how.card == hurt.through else f" on the way to {held_up}"
    match hurt.how:
        case facts.Covers():
            return f"it buries {card}{way}"
        case facts.PilesOn():
            return f"it piles more cards on {card}"
        case facts.Opens():
            return f"{card} opens a place that rivals can take before your {held_up}"
        case facts.SlowInRace(moves=moves):
            return f"it takes {moves} moves when you should be racing with {card}"
        case facts.SlowNearPlace(moves=moves):
            return f"it takes {moves} moves just as a place is about to open for {card}"
        case facts.PutsOff():
            return f"it gives rivals time to take the place of {card}{way}"
        case facts.StartsRun(shown=shown):
            who = clauses.fill("{rival}, who shows one too,", view, shown) if shown else "rivals"
            return f"{card} lets {who} run that suit up ahead of your {held_up}"
    return f"it {clauses.drawback(view, hurt.how)}"


def _on_average(view: View, how_much: str) -> str:
    return f", and on average your {view.rules.pile_name} pile ends up {how_much} shorter"
