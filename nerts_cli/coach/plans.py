"""Plans, and how the sensible ones are found: each sensible move, with the moves that it is for."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach.facts import shown_by_rivals
from nerts_cli.coach.steps import Source, Step, after, practice_table, steps_of
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Cards, builds_on, each, next_in_suit
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import (
    CALL,
    FOUNDATION,
    STUCK,
    TURN,
    WAIT,
    Move,
    moved_card,
    place_of,
    to_foundation,
)
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.choices import Choices
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.styles.ways import worth_waiting
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate
from nerts_cli.engine.view import UNKNOWN, View

LONGEST_PLAN = 5
# Declining a chance means keeping off its cards for this many card moves, which is ten turns.
# Putting it off by one move costs next to nothing, and would hide what the chance is worth.
LEFT_ALONE_MOVES = 6


@dataclass(frozen=True)
class Plan:
    """A few moves that belong together, with a step for each one that moves a card."""

    moves: tuple[Move, ...]
    steps: tuple[Step, ...] = ()
    left_alone: Cards = 0  # not to be moved for `LEFT_ALONE_MOVES`

    @property
    def cards(self) -> Cards:
        """The cards that the plan moves."""
        return sum({step.card for step in self.steps})

    @property
    def sent_up(self) -> Cards:
        return sum(step.card for step in self.steps if step.scores)

    @property
    def plays_nerts(self) -> bool:
        return any(step.source is Source.NERTS for step in self.steps)

    @property
    def emptying(self) -> Step | None:
        """The first step that empties a work pile."""
        return next((step for step in self.steps if step.empties), None)

    @property
    def makes_space_for_nerts(self) -> bool:
        last = self.steps[-1] if self.steps else None
        return bool(self.emptying and last and last.source is Source.NERTS and last.fills_space)

    @property
    def way(self) -> Theme | None:
        """The theme of how the plan makes room (split, bridge, play out or merge), if it does."""
        if any(step.splits for step in self.steps):
            return Theme.SPLIT
        if self.steps[1:] and any(step.builds_waste for step in self.steps):
            return Theme.BRIDGE
        if emptying := self.emptying:
            return Theme.PLAY_OUT if emptying.plays_out else Theme.MERGE
        return None

    @property
    def begun(self) -> "Plan":
        """The plan cut down to its first move."""
        return Plan(self.moves[:1], self.steps[:1], self.left_alone)

    @property
    def is_chance(self) -> bool:
        """Whether it scores, makes a space or plays the Nerts card: anything but a mere build."""
        return self.plays_nerts or any(step.scores or step.empties for step in self.steps)

    def candidate(self, view: View) -> Candidate:
        """The plan in the form that the engine plays out."""
        return Candidate(self.moves, self.left_alone, left_alone_ms(view))


def left_alone_ms(view: View) -> int:
    return LEFT_ALONE_MOVES * view.me.pace_ms


def plan_of(view: View, moves: Sequence[Move], left_alone: Cards = 0) -> Plan:
    """Makes a plan of exactly these legal moves."""
    return Plan(tuple(moves), steps_of(practice_table(view), moves), left_alone)


def habit_move(view: View, style: str = "sharp", left_alone: Cards = 0, calls: bool = True) -> Move:
    """What a style would do, without playing anything out."""
    sight = sight_of(view)
    sight.left_alone = left_alone
    move = STYLES[style].choose(sight)
    return move if calls or move != CALL else usual_move(sight, True, True, calls=False)


def pause_move(view: View) -> Move:
    """Turning the stock, or waiting if there are no cards to turn."""
    return TURN if view.me.stock or view.me.waste else WAIT


def sight_of(view: View) -> Sight:
    """`view` in the form that the engine's styles choose from."""
    return Sight(Table.of(view), 0, Dice(0))


def list_plans(view: View, also: Sequence[Move] = ()) -> list[Plan]:
    """One plan for each sensible first move, and for each legal move in `also`."""
    table = practice_table(view)
    layout = table.seats[0].layout
    if not layout.nerts_left and (view.rules.call == "auto" or view.rules.first_out):
        return [Plan((move,)) for move in dict.fromkeys((CALL, *also))]

    firsts = sensible(table)
    shown = shown_by_rivals(view)
    lines = [_carried_on(table, move, shown) for move in firsts]
    plans = [Plan(line, steps_of(table, line)) for line in lines]
    if not layout.nerts_left:
        plans.append(Plan((CALL,)))
    elif worth_waiting(sight_of(view)):
        plans.append(Plan((WAIT,)))
    # Without this, a coach that hopes for better cards could go round the stock for ever.
    must_move = _has_seen_all(view, table) or (layout.stalled(1) and not view.rivals and firsts)
    pause = _pause(view, plans)
    if not (must_move and plans) or any(move in (TURN, WAIT) for move in also):
        plans.append(pause)
    listed = {plan.moves[0] for plan in plans}
    extra = [(move,) for move in dict.fromkeys(also) if move not in listed]
    return plans + [Plan(line, steps_of(table, line), _left_by(line, pause)) for line in extra]


def _has_seen_all(view: View, table: Table) -> bool:
    """Whether more turning is unlikely to show a new play."""
    layout = table.seats[0].layout
    return layout.stalled(2) or not (view.rivals or layout.talon_size)


def _left_by(line: tuple[Move, ...], pause: Plan) -> Cards:
    """The cards that a line leaves alone: those of `pause`, if the line is a pause too."""
    return pause.left_alone if line[0] in (TURN, WAIT) else 0


def _pause(view: View, plans: list[Plan]) -> Plan:
    """The plan to turn the stock, or what takes its place, with the cards it leaves alone."""
    if not plans and all_are_stuck(view):
        return Plan((STUCK,))
    move = pause_move(view)
    waiting = not any(plan.steps and plan.steps[0].source is Source.NERTS for plan in plans)
    spaces = [plan.emptying for plan in plans if waiting and plan.makes_space_for_nerts]
    cards = {step.card for step in spaces if step} or {moved_card(habit_move(view))}
    return Plan((move,), left_alone=sum(cards - {view.me.waste_top}))


def all_are_stuck(view: View) -> bool:
    """Whether it is time to say stuck.

    Saying so any sooner changes nothing, and turning may still find a play.
    """
    table = Table.of(view)
    if not view.rivals:
        return _has_seen_all(view, table)
    return not view.me.stuck and all(
        table.seats[index].is_stuck() or (index > 0 and hand.nerts[:1] == (UNKNOWN,))
        for index, hand in enumerate(view.hands)
    )


def sensible(table: Table) -> list[Move]:
    """The player's card moves that are worth a thought."""
    choices = Choices()
    choices.find(table.seats[0].layout, table.foundations.wanted)
    return choices.listed()


def _nerts_move(table: Table) -> Move | None:
    """The Nerts card's best place: a foundation, then a work pile, then a space."""
    nerts = table.seats[0].layout.nerts
    return next((move for move in sensible(table) if moved_card(move) == nerts), None)


def _carried_on(table: Table, first: Move, shown: Cards) -> tuple[Move, ...]:
    """`first`, and the moves that it makes possible and is made for. Rivals have `shown` ready."""
    layout = table.seats[0].layout
    later = after(table, [first])
    assert later is not None
    card = moved_card(first)
    if card == layout.nerts and layout.nerts_left == 1:
        return (first,)  # the round is over, or it is time to think of calling
    if card != layout.nerts:
        rest = _way_for_nerts(later, shown)
        if rest and after(table, rest) is None and _is_needed(table, rest):
            return (first, *rest)
    if place_of(first) == FOUNDATION:
        follower = to_foundation(next_in_suit(card))
        in_sight = moved_card(follower) & (layout.built | layout.exposed())
        if in_sight and later.allows(0, follower):
            return (first, *_carried_on(later, follower, shown))[:LONGEST_PLAN]
    elif not card & layout.built:
        # A lone card that can go up makes its space better that way.
        bases = builds_on(card) & layout.bases & ~(layout.tops & table.foundations.wanted)
        for move in sensible(later):
            if moved_card(move) & bases and place_of(move) == place_of(first):
                return (first, move)
    elif not card & layout.bases:
        return (first, to_foundation(Step.of(layout, first).uncovers))
    return (first,)


def _is_needed(table: Table, rest: tuple[Move, ...]) -> bool:
    """Whether the Nerts card is waiting for `rest`, and has no place as things are."""
    direct = _nerts_move(table)
    if direct is None:
        return True
    # A foundation is better than a work pile, and a work pile is better than spending a space.
    spends_space = (
        place_of(direct) != FOUNDATION and not table.seats[0].layout.piles[place_of(direct)]
    )
    return len(rest) == 1 and (spends_space or place_of(rest[0]) == FOUNDATION)


def _way_for_nerts(table: Table, shown: Cards) -> tuple[Move, ...]:
    """The shortest sensible line that ends by playing the Nerts card, if any. Races come first."""
    races = set(map(to_foundation, each(shown)))
    frontier: list[tuple[tuple[Move, ...], Table]] = [((), table)]
    tried: set[frozenset[Move]] = set()
    while frontier:
        line, reached = frontier.pop(0)
        if last := _nerts_move(reached):
            return (*line, last)
        if len(line) + 2 < LONGEST_PLAN:
            for move in sorted(sensible(reached), key=lambda move: move not in races):
                longer = (*line, move)
                if frozenset(longer) not in tried and (later := after(reached, [move])):
                    tried.add(frozenset(longer))
                    frontier.append((longer, later))
    return ()
