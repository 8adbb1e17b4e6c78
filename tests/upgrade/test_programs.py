"""Release 1's names, puzzles and handlers, taken from its own commit."""

import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from fourfold_cli.local.stack import OFFLINE_AWS
from fourfold_cli.paths import PROJECT
from tests.release.names import gone, released_names
from tests.release.samples import sign_in
from tests.support.serve import Visitor
from tests.upgrade import release_1
from tests.upgrade.release_1 import run, serving

pytestmark = pytest.mark.full

# Under release 1's Python this swaps only `fourfold`, the layer. The command and handlers stay.
ON_THE_NEW_LAYER = {"PYTHONPATH": str(PROJECT / "shared")}
STARTS = """
from datetime import date, timedelta
from fourfold.engine.editions import edition_on
for day in (date(2026, 1, 1) + timedelta(days) for days in range(3653)):
    start = edition_on(day).start_on(day)
    print(day, start, edition_on(day).lexicon.distance(start))
"""
BOARDS = """
const { boardFor } = await import(process.argv[1]);
const { numberedBoard } = await import(process.argv[2]);
for (let n = 0; n < 3653; n++) {
  const day = new Date(Date.UTC(2026, 0, 1 + n)).toISOString().slice(0, 10);
  console.log(day, JSON.stringify([boardFor(day), numberedBoard(1 + n * 273)]));
}
"""
VARIABLES = """
import json
from fourfold_cli.local import template
shared = template.document()["Globals"]["Function"]["Environment"]["Variables"]
print(json.dumps({
    each["CodeUri"]: [*shared, *each["Environment"]["Variables"]]
    for each in template.resources("AWS::Serverless::Function").values()
}))
"""


@pytest.fixture(scope="module", autouse=True)
def _installed():
    release_1.install()


def test_every_name_of_release_1_is_frozen_and_works(built_site):
    names = run(release_1.PYTHON, "-m", "tests.release.names", cwd=PROJECT).splitlines()
    assert "layer fourfold.store.results.Results.hide(self, account_id)" in names
    assert set(names) - released_names() == set()
    assert gone(names, built_site) == set()


def test_ten_years_of_ladders_keep_their_start_and_length():
    old, new = (run(python, "-c", STARTS) for python in (release_1.PYTHON, sys.executable))
    assert old.startswith("2026-01-01 RULE")
    assert new.splitlines() == old.splitlines()


def test_ten_years_of_boards_and_the_numbered_ones_stay():
    def boards(root, *modules):
        files = [root / "static_site/chain" / module for module in modules]
        return run("node", "--input-type=module", "--eval", BOARDS, *files).splitlines()

    old = boards(release_1.SOURCE, "board.js", "practice/numbered.js")
    assert len(old) == 3653
    assert boards(PROJECT, "rules.js", "practice/boards.js") == old


def test_each_old_handler_starts_on_the_new_layer_with_only_its_own_variables():
    functions = json.loads(run(release_1.PYTHON, "-c", VARIABLES))
    assert len(functions) == 3
    for folder, names in functions.items():
        variables = dict.fromkeys(names, "x") | OFFLINE_AWS | ON_THE_NEW_LAYER
        program = "import app, fourfold; print(fourfold.__file__, callable(app.handler))"
        said = run(release_1.PYTHON, "-c", program, cwd=release_1.SOURCE / folder, env=variables)
        assert said == f"{PROJECT}/shared/fourfold/__init__.py True\n"


def test_the_old_site_works_on_the_new_layer(tmp_path):
    """As in the middle of a deploy: release 1's handlers, variables and tables, and no others."""
    environment = os.environ | ON_THE_NEW_LAYER
    environment = {k: v for k, v in environment.items() if not k.endswith("_TABLE")}
    with serving(release_1.FOURFOLD, tmp_path, "2027-03-01T12:00:00Z", env=environment) as port:
        ada = Visitor(f"http://127.0.0.1:{port}")
        run(release_1.FOURFOLD, "smoke", ada.url)
        while ada.take_a_hinted_step()["status"] == "playing":
            pass
        sign_in(ada, "Ada")
        entry = ada.fetch("/api/leaderboard/2027-03-01", "POST", json={"nickname": "Ada"})
        assert (entry.status_code, entry.json()["rank"]) == (201, 1)
        assert ada.fetch("/api/leaderboard/2027-03-01/me").json() == entry.json()
        assert ada.fetch("/api/auth/logout", "POST").status_code == 204
        sign_in(ada, "Ada")
        account = {"signed_in": True, "nickname": "Ada", "sign_in_available": True}
        assert ada.fetch("/api/account").json() == account
        assert ada.fetch("/api/account", "DELETE").status_code == 204
        [row] = ada.fetch("/api/public/leaderboard/2027-03-01").json()["entries"]
        assert (row["rank"], row["nickname"]) == (1, None)
        assert ada.fetch("/api/groups").status_code == 404
    with closing(sqlite3.connect(tmp_path / "fourfold.sqlite3")) as database:
        rows = database.execute("SELECT item FROM items WHERE table_name = 'SessionsTable'")
        assert [item for (item,) in rows if "identity" in json.loads(item)] == []
