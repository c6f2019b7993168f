"""`nerts hint`: `sources` finds the position, `interview` asks for one, and `answers` replies."""
