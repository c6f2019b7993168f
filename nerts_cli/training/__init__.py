"""What the player practises, and how their progress is worked out. It has no screens and no store.

- `puzzles`: the puzzles, their grading and their explanations
- `mining`: makes the puzzles from simulated rounds
- `lessons`: the course of `nerts learn`
- `seeing`: timed drills for spotting plays quickly
- `workout`: plans the daily workout of `nerts train`
- `attempts`: the grade of an attempt at a puzzle, and when a missed one comes back
- `rating`: the player's puzzle rating
- `drill`: which puzzle to serve next
- `mistakes`: puzzles made from the player's own rounds
- `days`: the dates of daily puzzles, and the streak
- `stats`, `trends`: the figures of `nerts stats`, and whether they are improving
- `next_practice`: what to advise the player to practise
- `house_advice`: how the best play changes under house rules
- `lookback`: how far back all of these look
"""
