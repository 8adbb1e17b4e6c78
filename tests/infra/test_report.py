import json
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from fourfold.engine.editions import Edition
from fourfold.store.dynamo import client
from fourfold_cli.local import template
from fourfold_cli.report import GAVE_UP_WORDS, _table, report
from fourfold_cli.sites import LocalSite
from tests.support.board import publish, solver
from tests.support.crowd import round_records, send_batch
from tests.support.dynamo import recorded_calls


@pytest.fixture
def run(stack, monkeypatch):
    """Runs the command on the test's own stack. test_serve.py runs it on a folder."""

    @contextmanager
    def dynamodb(_):
        yield client(), {name: name for name in template.tables()}

    def run(*arguments):
        result = CliRunner().invoke(report, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    monkeypatch.setattr(LocalSite, "dynamodb", dynamodb)
    monkeypatch.setattr(Edition, "start_on", lambda *_: "TOES")
    return run


@pytest.fixture
def played(stack, run):
    publish(solver(stack, "ada"))
    solver(stack, "bob", detours=1)
    stack.streams.deliver()
    for player, word in enumerate(["TEES", "FOES", "TEES"]):
        send_batch(stack, round_records(player, ["TOES", word], "revealed"))
    send_batch(stack, round_records("eve", ["TOES", "\x1b[2J"], "revealed", day="2027-02-27"))


def test_the_table_has_a_row_a_day_from_the_newest_that_was_played(run, played):
    assert run("--days", "3").splitlines() == [
        "Date       Start Shortest Started Solved Revealed Mean Published Gave up at",
        "2027-03-01 TOES         3       5      2        3  4.0         1 TEES FOES",
        "2027-02-28 TOES         3       0      0        0    -         0 -",
        r"2027-02-27 TOES         3       1      0        1    -         0 \x1b[2J",
    ]


def test_the_table_fits_80_columns_with_millions_of_players(run, played):
    (row,) = json.loads(run("--json", "--days", "1"))
    row |= dict.fromkeys(["started", "solved", "revealed", "published"], 9_999_999)
    row |= {"mean_steps": 12.3, "gave_up": [{"word": "TEES", "count": 999_999}] * GAVE_UP_WORDS}
    assert max(map(len, _table([row]).splitlines())) <= 80


def test_the_json_has_the_same_figures_and_nothing_is_scanned(run, played):
    with recorded_calls() as calls:
        rows = json.loads(run("--json"))
    assert len(rows) == 7
    assert rows[0] == {
        "date": "2027-03-01",
        "start": "TOES",
        "shortest": 3,
        "started": 5,
        "solved": 2,
        "revealed": 3,
        "mean_steps": 4.0,
        "published": 1,
        "gave_up": [{"word": "TEES", "count": 2}, {"word": "FOES", "count": 1}],
    }
    assert "Scan" not in dict(calls)


def test_it_stops_at_the_first_puzzle(stack, run):
    send_batch(stack, round_records("ada", ["TOES", "TEES"], "revealed", day="2026-01-02"))
    rows = json.loads(run("--json", "--days", "999999999"))
    assert [row["date"] for row in rows] == ["2026-01-02", "2026-01-01"]


def test_a_site_that_nobody_has_played_starts_from_the_real_date(run):
    before = str(datetime.now(UTC).date())
    (row,) = json.loads(run("--json", "--days", "1"))
    assert (row["date"] >= before, row["started"]) == (True, 0)


def test_a_folder_with_results_and_no_crowd_starts_from_its_newest_result(stack, run):
    publish(solver(stack, "ada"))
    (row,) = json.loads(run("--json", "--days", "1"))
    assert (row["date"], row["started"], row["published"]) == ("2027-03-01", 0, 1)
