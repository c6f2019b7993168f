"""Keeping the history safe, whatever happens to its file.

- `connection`: to whichever file is there now
- `sittings`: marks that tell the history from a file that has taken its place
- `backups`: checked copies, and which of them are kept
- `recovery`: a history made again from a backup and what is left of the file
- `keeper`: when each of those is called for
"""
