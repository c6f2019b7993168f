"""The player's history (in SQLite) and settings: the only code that knows where data lives.

The database:
- `database`: `Store`, through which everything is read and written
- `schema`, `migrations`: the tables, and the steps from each format to the next
- `rows`, `locks`, `folders`: SQLite helpers, locks between running copies, and where files are
- `damage`, `notices`: telling that the file is damaged, and what the player must be told
- `safety/`: backups and recovery
- `encoding/`: objects as rows and JSON, and back

What is kept in it:
- `saving`, `games`, `parts`: saving a game in play, finding one, and joining a hosted game's parts
- `history`, `summaries`: the lists of games and of finished rounds
- `form`, `ladder`: how well the player plays, and how far they have climbed
- `reviews/`, `progress/`, `seeing`: reviews, progress in training, and answers in the drills
- `sheets`: score sheets

Other files:
- `export`, `importing`, `merging/`: writing the history out, and adding another to it
- `settings`, `settings_file`: the player's defaults
- `shared_tables`: a hosted game's secrets, and the file from which it is resumed

Decoding that two modules share is in `encoding/`. That package never uses a `Store`, because
recovery checks rows with it. A module that alone needs a few columns reads them itself.
"""
