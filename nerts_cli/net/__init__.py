"""The network side of a shared table: its server, a terminal's client and the phone's page.

- `hosting`: opens or resumes a table, with its room, its file and its server
- `server`: carries messages to and from the room
- `client`: a terminal's connection to the server
- `pages`: serves the files in `page/`, which run on the phone and start at `main.js`
- `links`, `addresses`: a table's link, and this machine's network addresses
- `limits`: how much a connection may send, and how long it may be silent
- `table_file`: saves a table for `--resume`
"""

import logging

# A silent logger: `websockets` would log each bad request over the player's cards.
QUIET = logging.Logger("nerts", logging.CRITICAL + 1)
