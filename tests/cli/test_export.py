import csv
import io
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.match.dealing import fresh_deal
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.store import schema
from nerts_cli.store.database import open_store
from nerts_cli.store.export import safe_text
from tests.store.commands import nerts
from tests.store.playing import SHORT, run_sql, stored_game


def test_everything_goes_out_after_a_line_with_the_format(monkeypatch):
    monkeypatch.setitem(schema.TABLES, "notes", "(note JSON TEXT, picture BLOB)")
    game = stored_game()
    nerts("config", "level", "easy")
    with open_store() as store:
        store.write(lambda db: db.execute("INSERT INTO notes VALUES ('[1]', x'ff')"))
    first, *lines = map(json.loads, nerts("export").out.splitlines())

    def rows(table):
        return [line["row"] for line in lines if line["table"] == table]

    assert (first["export"], first["format"]) == ("nerts", 4)
    assert rows("settings") == [{"level": "easy"}]
    assert rows("games")[0]["rules"]["nerts_size"] == 3
    assert rows("rounds")[0]["scores"] == game.round.scores()
    assert [row["time_ms"] for row in rows("events")] == [
        event.time_ms for event in game.round.record.events
    ]
    assert rows("notes") == [{"note": [1], "picture": "ff"}]


def test_in_csv_names_are_text_and_negative_scores_are_numbers():
    deal, names = fresh_deal(SHORT, 3, 1), ["", "=1+1", "-Zoë"]
    hands = tuple(replace(hand, name=name) for hand, name in zip(deal.hands, names, strict=True))
    start = replace(deal, hands=hands)
    pacing = Pacing.solo(LEVELS["expert"], False, 600_000)
    game = stored_game(start=start, pacing=pacing)
    stored_game(moves=1)
    (row,) = csv.DictReader(io.StringIO(nerts("export", "--csv").out))
    assert (row["rival_1"], row["rival_2"], row["rival_3"]) == ("'=1+1", "'-Zoë", "")
    assert row["went_out"] == row[f"rival_{game.round.out}"]
    assert int(row["score"]) == game.round.scores()[0] < 0
    assert float(row["margin"]) < 0


@given(st.text('=+-@＝\t\r\n ;,"\u200ba1'))
def test_no_part_of_a_name_can_start_a_formula(name):
    for cell in re.split("[;,\t\r\n]", safe_text(name)):
        assert not cell.lstrip(' "\u200b').startswith(tuple("=+-@＝"))


def test_a_file_is_replaced_only_when_asked(tmp_path):
    file = tmp_path / "rounds.csv"
    file.write_text("mine")
    refused = nerts("export", file)
    assert (refused.code, file.read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert nerts("export", file, "--force").code == 0
    assert file.read_text().startswith("game,round,")


@pytest.mark.parametrize("name", ["nerts.db", "settings.toml", "missing/out.jsonl", "locks"])
def test_a_place_that_will_not_do_is_refused(nerts_home, name):
    stored_game(moves=1)
    before = (nerts_home / "nerts.db").read_bytes()
    result = nerts("export", nerts_home / name, "--force")
    assert (result.code, (nerts_home / "nerts.db").read_bytes()) == (2, before)
    assert name.split("/")[0] in result.err


@pytest.mark.parametrize("script", ["PRAGMA user_version = 99", "UPDATE rounds SET deal = '?'"])
def test_an_export_that_would_lack_games_is_not_written(nerts_home, tmp_path, script):
    stored_game()
    run_sql(nerts_home, script)
    result = nerts("export", tmp_path / "rounds.csv")
    assert result.code == 2
    assert not (tmp_path / "rounds.csv").exists()


@pytest.mark.parametrize("spoil", ["UPDATE events SET move = 'x'", "DELETE FROM events"])
def test_a_game_that_import_would_drop_is_not_exported_in_silence(nerts_home, tmp_path, spoil):
    stored_game()
    whole = nerts("export").out
    run_sql(nerts_home, f"{spoil} WHERE event > 3")
    refused = nerts("export", tmp_path / "all.jsonl")
    assert refused.code == 2 and "damaged" in refused.err and not (tmp_path / "all.jsonl").exists()
    assert nerts("export").out == whole
