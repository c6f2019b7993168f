"""Draws what an activity shows, and hands it what was typed. Rich and prompt_toolkit live here.

Running a command:

- `launch`: opens the store, and runs an activity with the right one of the `drivers/`
- `hint`, `pad`, `shared_table`: run `nerts hint`, `nerts score`, and `nerts host` and `join`
- `interview`: asks for a position by questions, where there is no full screen
- `store`: opens the store for one command
- `reports/`: the commands that print something and end

Drawing:

- `screen`: a whole frame, whose body is a `page` of words or a table of cards from `board/`
- `narration`: a frame as sentences, for `--plain`
- `look`: the colours and characters that this terminal can show
- `graphics`, `printing`, `progress`: bars and QR codes, printing safely, and progress bars
"""
