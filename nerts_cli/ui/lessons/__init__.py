"""`nerts learn`: the `course` plays the lessons, and `pages` are what comes between them."""
