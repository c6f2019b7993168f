import pytest

from tests.players import MERGE, Player
from tests.tables import moves_of

pytestmark = pytest.mark.many_playouts

SPOILED = "foundations: 6H; nerts: 7H +8; piles: KS / 9S / 2C / 4C; [rival Ada]; nerts: 7H +5"


def test_a_hint_marks_its_cards_leads_through_its_plan_and_moves_nothing():
    player = Player(MERGE)
    before = player.round.view(0)
    player.type("?")
    assert "Type 32, n3: Move 7♥ onto 8♠" in player.words and player.round.record.people[0].assisted
    assert player.activity.frame().body.hinted == tuple(moves_of("32, n3", before))
    assert player.round.view(0) == before
    assert player.type("32") and "Now type n3" in player.words
    assert player.type("n3") and not player.activity.frame().body.hinted


def test_a_hint_is_worked_out_at_one_pace_until_a_card_moves():
    player = Player(MERGE)

    def pace_of_hint():
        player.type("?")
        return player.activity.coach.take_answer().view.me.pace_ms

    first = pace_of_hint()
    player.idle(2500)
    player.type("turn")
    assert player.round.view(0).me.pace_ms != first == pace_of_hint()
    player.type("32, n3")
    assert pace_of_hint() == player.round.view(0).me.pace_ms != first


def test_a_question_mark_needs_no_enter_and_keeps_the_typing():
    assert Player(MERGE).activity.shortcut("n2?") == ("?", "n2")


def test_asking_again_shows_the_alternatives_with_the_clock_stopped():
    player = Player(MERGE, opponents=7)
    player.type("?")
    player.type("?")
    player.idle(9000)
    assert "Or turn: Letting this chance go by costs about" in player.words
    assert "clock stopped" in player.words
    assert player.type("") and player.round.record.events == []


def test_an_overtaken_hint_is_withdrawn():
    player = Player(SPOILED)
    player.type("?")
    assert "Type n:" in player.words
    while not player.round.record.events:
        player.idle(100)
    assert "withdrawn" in player.words and not player.activity.frame().body.hinted


def test_a_hint_overtaken_before_it_is_ready_is_never_shown():
    player = Player(SPOILED)
    player.activity.submit("?")
    player.activity.think()
    player.activity.tick(4900)
    player.think()
    assert player.round.record.events[0].scored
    assert "Press Enter:" in player.words


def test_a_nudge_comes_after_a_while_gives_no_move_and_goes_with_the_chance():
    player = Player(f"pace: 2; {MERGE.replace('+8', '+3')}", coach="nudge")
    player.idle(2000)
    assert "Nudge" not in player.words and not player.round.record.people[0].assisted
    player.idle(2000)
    nudge = player.words.split("Nudge:")[1].split("Enter")[0]
    assert "can merge onto another" in nudge and not set(nudge) & set("♠♣♥♦")
    assert player.round.record.people[0].assisted and not player.activity.frame().body.hinted
    assert player.type("32") and "Nudge" not in player.words


def test_an_ace_as_the_nerts_card_is_nudged_within_three_turns_and_until_it_is_played():
    position = "nerts: AH +8; piles: KS / 8S / 3H / 2D; waste: QC +20"
    player = Player(position, coach="nudge", turns=True, opponents=1)
    for turn in range(1, 7):
        player.type("turn")
        assert ("Nudge: Your Nerts card has a place." in player.words) == (turn >= 3)
    assert player.type("n") and "Nudge" not in player.words


def test_the_tutor_stops_the_clock_explains_and_takes_back():
    player = Player(MERGE, coach="tutor")
    player.type("32")
    assert "Tutor" not in player.words and not player.round.record.people[0].assisted
    before = player.round.view(0)
    player.activity.submit("w3")  # spends the space on a waste card
    player.activity.submit("turn")  # typed before the tutor has spoken
    player.think()
    player.idle(9000)
    assert "Tutor" in player.words and "You put 4♠ in the space." in player.words
    assert "Your Nerts card Q♣ needed that space." in player.words
    assert player.round.record.clock_ms == 0 and player.round.record.people[0].assisted
    assert player.type("why") and "Better was n3:" in player.words
    assert player.type("u") and player.round.view(0) == before
    assert player.type("w3") and "Tutor" not in player.words


def test_enter_plays_on_from_the_tutor_without_turning():
    player = Player(MERGE, coach="tutor", turns=True)
    player.type("32, w3")
    assert "Tutor" in player.words
    events = list(player.round.record.events)
    assert player.type("") and "Tutor" not in player.words
    assert player.round.record.events == events
