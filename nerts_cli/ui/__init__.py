"""The machinery that every activity runs on. It knows nothing of terminals.

- `activity`: the base class, which takes typed lines and ticks of the clock
- `stack`: the activities that are open, one over another
- `frame`: what an activity shows, as data
- `scene`: the card table within a frame
- `words`: the sentences that several activities, and the phones, share
"""
