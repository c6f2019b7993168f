"""Sockets. `server` carries messages to and from a room, and serves the phone's `page/`; `client`
is a terminal's end. `links` and `addresses` say where a table is, `hosting` opens one, and
`keeping` saves it.
"""

import logging

# The library would log each bad request over the player's cards.
QUIET = logging.Logger("nerts", logging.CRITICAL + 1)
