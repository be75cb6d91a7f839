"""Tests of the installed wheel. `make test-wheel` runs them in a clean virtual environment."""

import math
import multiprocessing
import re
import runpy
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from importlib import metadata
from multiprocessing.pool import ThreadPool
from pathlib import Path

import numpy as np
import pytest
import surebound

ROOT = Path(__file__).parents[2]

HOEFFDING = """use std.concentration
certificate test_set in bounded(n = size) {
  fix h in H
  observe Rhat(h) = sum[i in 1..len(wrong)](wrong[i]) / n
  conclude with probability 0.95: R(h) <= ?(5) by hoeffding(X(z) = loss(h, z), a = 0, b = 1, delta = 0.05)
}"""


def test_a_bound_from_a_number_and_an_array():
    results = surebound.check(HOEFFDING, size=1000, wrong=np.arange(1000) < 31)
    [result] = results
    assert results and result.line == 5
    assert result.bound == Decimal(math.ceil((0.031 + math.sqrt(math.log(20) / 2000)) * 1e5)).scaleb(-5)
    assert "n = size = 1000" in result.ledger.fixed["S"] and [event.cost for event in result.ledger.events] == ["0.05"]


def test_a_failure_is_false_and_has_no_bound():
    results = surebound.check(HOEFFDING, size=2, wrong=np.array([0, np.nan]))
    assert not results and results[0].code == "data"
    assert "wrong.npy" in results[0].message and "tmp" not in results[0].message
    assert all(result.bound is None and result.ledger is None for result in results)


def test_data_counts_as_chosen_after_the_sample():
    text = HOEFFDING.replace("delta = 0.05", "delta = d")
    assert surebound.check(text, size=1, wrong=[0], d=0.05)[0].code == "depends-on-sample"


def test_numbers_keep_their_values():
    values = {
        "a": 0.1,
        "b": Decimal("0.1"),
        "c": np.float64(0.1),
        "d": np.float32(0.1),
        "big": 10**30,
        "k": np.int64(3),
    }
    text = "claim a = 0.1 and b = a and c = a and d = 13421773 / 2^27 and big = 10^30 and k = 3"
    assert surebound.check(text, **values)
    weights = {"fc1.weight": np.array([[1, 2], [3, 4]], dtype=np.float16, order="F")}
    assert surebound.check("claim w.fc1.weight[2] = 2 and run.kl = 2.5", w=weights, run={"kl": 2.5})


def test_rows():
    text = """for row in runs { certificate c { fix p = row.p conclude with probability p: sqrt(row.x) <= 2 } }"""
    results = surebound.check(text, runs=[{"x": 1, "p": 0.9}, {"x": 9, "p": 0.8}])
    assert [(result.row, result.verdict) for result in results] == [(1, "certified"), (2, "refuted")]
    assert (results[1].bound, results[1].reported, results[1].shortfall) == (3, 2, 1)


def test_a_path_finds_the_files_beside_it(tmp_path):
    assert surebound.check(ROOT / "proofs/examples/digits/digits.bound")[-1].bound == Decimal("0.0801")
    (tmp_path / "é.bound").write_bytes("\ufefflet λ = 2\r\nclaim λ ≤ x\r\n".encode())
    assert [(own.line, own.verdict) for own in surebound.check(str(tmp_path / "é.bound"), x=3)] == [(2, "certified")]


def test_what_cannot_be_checked_raises():
    with pytest.raises(FileNotFoundError):
        surebound.check("missing.bound")
    with pytest.raises(surebound.Error, match="nothing to check"):
        surebound.check("")
    with pytest.raises(ValueError, match="cannot be a name"):
        surebound.check("claim 1 = 1", **{'x = "a" claim': 1})


def test_eval():
    assert surebound.eval("1/3 + 1/4") == (Fraction(7, 12), Fraction(7, 12))
    assert surebound.eval("-log(2)", digits=6) == (Decimal("-0.693148"), Decimal("-0.693147"))
    with pytest.raises(surebound.Error, match="defined"):
        surebound.eval("log(-1)")


def test_the_wheel_has_the_program_its_types_and_the_notices():
    notices = {"LICENSE-MIT", "LICENSE-APACHE", "NOTICE.txt", "CRATES.txt", "LGPL-3.txt", "GPL-3.txt"}
    assert {"py.typed", *notices} <= {file.name for file in metadata.files("surebound")}
    program = Path(sys.executable).with_name("surebound")
    assert subprocess.run([program, "eval", "1 + 1"], capture_output=True, text=True, check=True).stdout == "2\n"


def test_the_example_of_the_manual(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    assert runpy.run_path(tmp_path / "example.py")["results"][0].bound == Decimal("0.0417")


def test_an_interval_has_both_ends():
    [result] = surebound.check("certificate c { conclude ?(2) <= 1 / 3 <= ?(3) }")
    assert (result.interval, result.bound) == ((Decimal("0.33"), Decimal("0.334")), None)


def test_a_call_sees_nothing_of_the_one_before(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for value in (1, 2):
        Path("x.json").write_text(str(value))
        Path("lemmas.bound").write_text(f"let y = {10 * value}")
        assert surebound.check('use "lemmas.bound" data x = "x.json" show x + y')[0].value == str(11 * value)
    assert surebound.check("show y")[0].code == "name"


def square(number):
    return surebound.eval(f"{number}^2").lower


@pytest.mark.parametrize("pool", [ThreadPool, multiprocessing.get_context("fork").Pool])
def test_calls_from_threads_and_forks_get_their_own_answers(pool):
    assert square(2) == 4
    with pool(4) as workers:
        assert workers.map(square, range(200), chunksize=1) == [number**2 for number in range(200)]
    assert square(3) == 9
