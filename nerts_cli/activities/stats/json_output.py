"""The output of `nerts stats --json`."""

from nerts_cli.training.stats import Stats
from nerts_cli.training.trends import VERDICTS, trends


def as_json(stats: Stats) -> dict[str, object]:
    return {
        "work_on": stats.losses.focus(),
        "streak": stats.streak.current,
        "longest_streak": stats.streak.longest,
        "rung": stats.next_rung.number,
        "rungs_won": stats.rungs_won,
        "seeing": {
            pattern.value: {
                "seconds": each.drilled_ms and each.drilled_ms / 1000,
                "week_ago": each.drilled_week_ago_ms and each.drilled_week_ago_ms / 1000,
                "target": each.target_ms / 1000,
                "miss_rate": round(each.miss_rate, 3) if each.sightings else None,
                "open": each.is_open,
                "focus": pattern is stats.seeing.focus,
            }
            for pattern, each in stats.seeing.patterns.items()
        },
        "deck": {"rounds": len(stats.deck.rounds), "pace": stats.deck.lately},
        "unit": "chance" if stats.rules.first_out else "points",
        "trends": {
            each.name: {
                "before": each.before and round(each.before, 3),
                "lately": round(each.lately, 3),
                "verdict": None if each.way is None else VERDICTS[each.way],
            }
            for each in trends(stats)
        },
    }
