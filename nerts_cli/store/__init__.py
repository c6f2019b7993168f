"""SQLite and settings: the only code that knows where data lives."""
