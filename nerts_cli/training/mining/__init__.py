"""Makes puzzles from simulated rounds. Start at `run.Miner`; docs/dev/mining.md gives the method.

- `rounds`: plays the simulated rounds, and gives each puzzle its id
- `combinations`: finds and rates combinations
- `themes`: which themes a combination needs
- `choosing`: which combinations to keep, and which puzzles are near-duplicates
- `chances`: positions in which a pile could be emptied for the Nerts card
- `judgements`: picks the chances that are worth measuring
- `measuring`: plays out the lines of a chance, to see what each loses
- `answers`: turns those losses into a best line, a lesson and wrong moves
- `confirming`: makes a judgement of a chance, and checks its answer with fresh playouts
- `rejecting`: the reasons for which a judgement is not used
- `mix`: how many judgements of each lesson to keep
- `days`: which puzzles become dailies
"""
