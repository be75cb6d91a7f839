"""How each kind of Python value is read."""

import enum
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from importlib import metadata

import ml_dtypes
import numpy as np
import pandas as pd
import pytest
import surebound

SUM = "show sum[i in 1..len({0})]({0}[i])"


def holds(statement, **data):
    results = surebound.check(f"claim {statement}", **data)
    assert results, results[0].message


def refusal(proof, **data):
    [result] = surebound.check(proof, **data)
    assert (result.verdict, result.code) == ("rejected", "data")
    return result.message


@pytest.mark.parametrize("kind", [bool, np.int64, np.float32, object, ml_dtypes.bfloat16])
def test_a_masked_value_is_refused_by_its_position(kind):
    wrong = np.ma.array(np.array([0, 1, 0, 0]).astype(kind), mask=[0, 0, 1, 0])
    assert "index 3" in refusal(SUM.format("x"), x=wrong)
    assert "index 3" in refusal(SUM.format("x"), x=[wrong[:2], wrong[2:]])
    assert "index 3" in refusal(SUM.format("x.wrong"), x={"wrong": wrong})
    assert "index 3" in refusal(SUM.format("x.wrong"), x={"wrong": wrong, "delta": 0.05})
    refusal("show x", x=wrong[2])
    holds("len(x) = 2 and x[2] = 1", x=wrong[:2])


def test_an_array_that_hands_out_a_masked_one_keeps_the_mask():
    class Variable:
        def __array__(self, dtype=None, copy=None):
            return np.ma.masked_equal([1, -999], -999)

    assert "index 2" in refusal(SUM.format("x"), x=Variable())


@pytest.mark.parametrize("kind", ["Int64", "Float32", "boolean", "category", "object", "float64"])
def test_a_missing_value_is_refused_by_its_position(kind):
    column = pd.Series([1, 0, None, 1], dtype=kind)
    assert "index 3" in refusal(SUM.format("x"), x=column)
    assert "index 3" in refusal(SUM.format("x"), x=column.tolist())
    table = pd.DataFrame({"gappy": column, "whole": [1, 2, 3, 4]})
    assert "row 3" in refusal(SUM.format("t.gappy"), t=table)
    holds("sum[i in 1..len(t)](t.whole[i]) = 10", t=table)
    rows = surebound.check("for row in t { claim row.gappy <= 1 }", t=table)
    assert [row.verdict for row in rows] == ["certified", "certified", "rejected", "certified"]


def test_a_data_frame_is_a_table():
    table = pd.DataFrame({"label": [3, 7, 1], "wrong": [True, False, True]}).iloc[::-1]
    holds("len(t) = 3 and len(t.wrong) = 3 and t.label[1] = 1 and sum[i in 1..3](t.wrong[i]) = 2", t=table)
    holds("len(run.table) = 3", run={"table": table, "mu": np.zeros(2)})
    refusal(SUM.format("t"), t=table)


def test_each_column_keeps_its_own_type():
    table = pd.DataFrame(
        {
            "big": pd.array([2**53 + 1, None], dtype="Int64"),
            "double": [0.1, 1e-7],
            "single": np.float32([0.1, 0.5]),
            "exact": [Decimal("1.234"), Decimal("1E+3")],
            "day": pd.to_datetime(["2024-01-01", "2024-01-02"]).as_unit("ns"),
            "other": [{1}, object()],
            0: [5, 6],
        }
    )
    holds("t.big[1] = 2^53 + 1 and t.double[1] = 0.1 and t.double[2] = 1e-7 and t.single[1] = 13421773 / 2^27", t=table)
    holds('t.exact[1] = 1.234 and t.exact[2] = 1000 and t["0"][2] = 6', t=table)
    refusal("show t.day[1]", t=table)
    refusal("show t.other[1]", t=table)


def test_an_index_labels_the_rows_and_two_header_levels_nest():
    runs = pd.DataFrame({"model": ["b", "a", "b"], "risk": [1, 5, 2]})
    table = runs.groupby("model").agg({"risk": ["min", "max"]})
    for shape in (table, table.reset_index(), table.rename_axis(None)):
        rows = surebound.check("for row in t { claim row.risk.min < row.risk.max }", t=shape)
        assert [(row.label, row.verdict) for row in rows] == [("a", "refuted"), ("b", "certified")]
    holds("t.risk[2] = 5", t=runs.set_index("risk"))


def test_two_columns_of_one_name_are_refused_where_they_are_used():
    table = pd.DataFrame([[1, 2, 3]], columns=["kl", "kl", "n"])
    refusal("show t.kl[1]", t=table)
    holds("t.n[1] = 3", t=table)


def test_a_table_of_another_library_is_not_flattened():
    class Table:
        columns = ("a", "b")

        def __array__(self, dtype=None, copy=None):
            return np.zeros((3, 2))

    with pytest.raises(TypeError, match="not a pandas DataFrame"):
        surebound.check("show len(t)", t=Table())


def test_booleans_are_0_and_1():
    for flags in ([True, False, True], list(np.array([True, False, True])), (True, 0, np.True_)):
        holds("x[1] = 1 and x[2] = 0 and len(x) = 3", x=flags)
    holds("yes = 1 and runs.ok[2] = 0", yes=True, runs=[{"ok": True}, {"ok": False}])


@pytest.mark.parametrize("others", [{}, {"delta": 0.05, "name": "small", "inner": {"ok": True}}])
def test_a_dict_may_mix_arrays_and_other_values(others):
    run = {"mu": np.float32([[0.1, 0.5], [3, 4]]).T, "tiny": np.array([5e-324]), "n": 1000, **others}
    holds("run.n = 1000 and len(run.mu) = 4 and run.mu[1] = 13421773 / 2^27 and run.mu[2] = 3", run=run)
    holds("run.tiny = 2^-1074", run=run)
    assert surebound.check("claim 0.5000001 ~= run.mu[3]", run=run)[0].verdict == "refuted"


def test_a_number_beside_an_array_keeps_its_value():
    holds("run.delta = 1 / 20", run={"mu": np.zeros(2), "delta": 0.05})
    holds("run.big = 10^30 + 1", run={"mu": np.zeros(2), "big": 10**30 + 1})


@pytest.mark.parametrize("wrap", [int, np.atleast_1d])
def test_any_key(wrap):
    split = enum.Enum("Split", {"TEST": "test"}, type=str)
    names = {"file": "file", "allow_pickle": "allow_pickle", "a/b c": "a/b c", "x.npy": "x.npy", "λ": "λ"}
    names |= {7: "7", np.int64(8): "8", 0.5: "0.5", (1, 2): "(1, 2)", None: "null", split.TEST: "test"}
    fields = {key: wrap(position) for position, key in enumerate(names)}
    holds(" and ".join(f'w["{name}"] = {position}' for position, name in enumerate(names.values())), w=fields)
    refusal('show w["1"]', w={1: wrap(1), "1": wrap(2)})
    refusal("show w.a", w={"a\0b": wrap(1)})


@pytest.mark.parametrize(
    ("kind", "tenth"),
    [(ml_dtypes.bfloat16, "205 / 2^11"), (ml_dtypes.float8_e4m3fn, "13 / 2^7"), (ml_dtypes.float8_e5m2, "6 / 2^6")],
)
def test_narrow_floats_are_exact(kind, tenth):
    array = np.array([0.1, 2], dtype=kind)
    holds(f"x[1] = {tenth} and w.mu[1] = x[1] and one = x[1]", x=array, w={"mu": array}, one=array[0])


def test_torch_tensors():
    torch = pytest.importorskip("torch")
    weight = torch.nn.Parameter(torch.tensor([[0.1, 2], [3, 4]], dtype=torch.bfloat16))
    holds("x[1] = 205 / 2^11 and x[2] = 3 and w.mu[2] = 2", x=weight.T, w={"mu": weight})
    loss = (torch.tensor([1.0, 2.0], requires_grad=True) ** 2).sum()
    holds("x = 5 and log.loss[2] = 10", x=loss, log=[{"loss": loss}, {"loss": 2 * loss}])
    holds("len(x) = 4 and x[4] = 1", x=torch.eye(2).to_sparse())
    holds('len(w["0.weight"]) = 6', w=torch.nn.Sequential(torch.nn.Linear(2, 3), torch.nn.BatchNorm1d(3)).state_dict())


@pytest.mark.parametrize("value", [{1, 2}, b"12", Fraction(1, 3), [1j]])
def test_what_has_no_reading_raises(value):
    with pytest.raises(TypeError, match="cannot be data"):
        surebound.check("show x", x=value)


def test_plain_values_need_no_other_package():
    assert not metadata.requires("surebound")
    script = """import sys, surebound
assert surebound.check("claim x.a[1] = 1", x={"a": [True, 0.5]})
assert not {"numpy", "pandas", "torch"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)
