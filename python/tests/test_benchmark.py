"""The benchmark's own checks and its file, on the CPU and at a tiny scale."""

import collections
import csv
import runpy
import sys
from pathlib import Path

import pytest
import rungs

FOLDER = Path(__file__).parents[1] / "benchmark"


@pytest.fixture
def bench(monkeypatch):
    def run(*arguments):
        small = ["--device", "cpu", "--scale", "1e-4", "--trials", "2"]
        monkeypatch.setattr(sys, "argv", ["jobs.py", *small, *map(str, arguments)])
        runpy.run_path(str(FOLDER / "jobs.py"), run_name="__main__")

    monkeypatch.syspath_prepend(FOLDER)
    return run


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_file_holds_what_is_printed_and_where_it_is_from(bench, tmp_path, capsys):
    bench("--out", tmp_path / "timings.csv")
    rows, printed = rows_of(tmp_path / "timings.csv"), capsys.readouterr().out
    tables = collections.Counter(row["table"] for row in rows)
    assert tables == {"calls": 11, "sizes": 10, "jobs": 18, "frameworks": 6}
    for row in rows:
        theirs, ours = (1e6 * float(row[f"{side}_seconds"]) for side in ("their", "our"))
        assert f"| {row['name']} | {row['framework']} | {theirs:.1f} | {ours:.1f} |" in printed
        assert (row["device"], row["scale"], row["trials"]) == ("CPU", "0.0001", "2")
        assert row["commit"] and row["dirty"] in ("yes", "no")


def test_a_wrong_answer_stops_it_and_earlier_rows_are_kept(bench, tmp_path, monkeypatch):
    isin = rungs.isin
    monkeypatch.setattr(rungs, "isin", lambda *arrays: isin(*arrays, invert=True))
    with pytest.raises(SystemExit, match="differs from"):
        bench("--tables", "jobs", "--out", tmp_path / "timings.csv")
    assert rows_of(tmp_path / "timings.csv")[-1]["name"] == "Remapping ids, fewer"


def test_a_file_that_exists_is_left_alone(bench, tmp_path):
    (tmp_path / "timings.csv").write_text("mine")
    with pytest.raises(SystemExit, match="timings.csv: File exists"):
        bench("--out", tmp_path / "timings.csv")
    assert (tmp_path / "timings.csv").read_text() == "mine"
