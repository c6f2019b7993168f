"""Cards, commands, rules and positions as text, each parsed and written in one place.

| Module | Names |
|---|---|
| `cards` | `parse_card`, `format_card`, `show_card` |
| `commands` | `parse_line`, `resolve`, `format_move`, `format_plan`, `describe_move`, `Refused` |
| `rules` | `find_preset`, `with_switches`, `format_switches` |
| `positions` | `parse_position`, `read_position`, `format_position` |
| `words` | `nearest`, `did_you_mean`, `quote`, `plain` |
"""
