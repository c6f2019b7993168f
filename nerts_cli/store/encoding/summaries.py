"""Decodes the summary on a finished round's row."""

import json
import sqlite3

from nerts_cli.match.summary import RoundSummary
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding.values import milliseconds, moment, within

_MOST_POINTS = 10**6  # in a round


def decode_summary(row: sqlite3.Row) -> RoundSummary:
    with decoding():
        players, went_out = int(row["players"]), row["went_out"]
        scores = tuple(_points(score) for score in json.loads(row["scores"]))
        if len(scores) != players:
            raise ValueError("the seats do not add up")
        for margin in ("margin", "card_margin"):
            _points(row[margin])
        return RoundSummary(
            game=int(row["game"]),
            round=int(row["round"]),
            ended=moment(row["ended"]).astimezone(),
            level=str(row["level"]),
            style=str(row["style"]),
            live=bool(row["live"]),
            assisted=bool(row["assisted"]),
            retried=bool(row["retried"]),
            scoring=str(row["scoring"]),
            players=players,
            pace_ms=milliseconds(row["pace_ms"], 1) if players > 1 else None,
            player_pace_ms=milliseconds(row["player_pace_ms"], 1),
            duration_ms=milliseconds(row["clock_ms"]),
            scores=scores,
            margin=float(row["margin"]),
            card_margin=float(row["card_margin"]),
            went_out=None if went_out is None else within(went_out, 0, players - 1),
            table=str(row["at_table"]),
        )


def _points(value: int) -> int:
    return within(value, -_MOST_POINTS, _MOST_POINTS)
