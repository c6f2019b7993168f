"""The host's side of a shared table. It has no socket and reads no clock: `net/server.py` does.

Five words are used throughout:

- The *room* is one hosted table: its people, their totals and the round being played.
- A *member* is a person who has joined. They stay a member while they are away.
- A *visit* is one connection of a member, from a phone or a terminal.
- A *chair* is a place in the next deal, for a member, a pair of members or a virtual rival. A
  member with no chair watches.
- A *seat* is a place in a round that has been dealt, given by its number. While its people are away
  it is *covered*, which means that a virtual rival plays it.

A phone's move travels like this:

1. The page shows the move at once (`net/page/hand.js`), and sends a `PlayMove`.
2. The server decodes it and calls `Room.handle`.
3. The `RaceGate` holds a move to a foundation, or a call, briefly, to even out the players' lag.
4. `HostedRound.land` checks the move and makes it. The `Answer` is put on the visit.
5. The server saves the room, and sends each visit the new state that `Updates` builds.
6. The page draws that state, so a card that was refused slides back.

The room itself:

- `room`: takes each request, and goes from the lobby through the rounds
- `door`, `company`, `visit`: who gets in, who has which chair, and one connection
- `saved`: the part of the room that is saved, with the totals
- `hosted_round`: one round on its clock
- `moves`, `fair_races`: checking a guest's move, and evening out lag

What is sent:

- `messages`: everything that passes between the host and a guest
- `updates`: builds the messages for each visit
- `sent_cards`, `records`: convert face-up cards, and whole rounds, to messages and back
- `lobby`, `score_sheet`, `next_deal`, `notes`: put a state into words, for terminals and phones
- `phone`, `lessons`: add those words, the buttons and a lesson to a phone's state
"""
