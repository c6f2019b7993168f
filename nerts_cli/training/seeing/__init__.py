"""Seeing: how quickly the player spots each of `coach.patterns`, and the drills for that.

- `targets`: which drill brings which pattern, and the time to aim for
- `standing`: from the latest sightings to what is open, and what has the focus
- `clips`: what a drill shows, beat by beat; `spot`, `flip` and `watch` each deal their own
- `serving`: which pattern comes next
- `reel`: the beats against a clock
- `claims`: which pattern a wrong move counts against
"""
