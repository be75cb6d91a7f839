"""Python values as JSON that has one reading: each number is written out, and a table is a list of records."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain
from numbers import Integral
from typing import Any

from ._arrays import as_numpy, is_array, is_instance, is_table

MISSING = "null"
# `~=` allows half a unit of the last digit written, which must be next to nothing for a binary float.
MIN_BINARY_DIGITS = 40
# The types that `json` itself writes as they should be, and far more quickly.
PLAIN = {int, float, str, type(None)}
# A list may hold itself.
MAX_PLAIN_DEPTH = 8

Column = tuple[tuple[str, ...], list[str]]
"""A column's name at each level of the header, and the JSON of its cells."""


def as_json(value: object) -> str:
    return json.dumps(value, check_circular=False) if _is_plain(value) else _value(value)


def _value(value: object) -> str:
    if value is None:
        return MISSING
    if isinstance(value, float | str):
        return json.dumps(value)
    if is_table(value):
        return _table(value)
    if is_array(value):
        return _array(as_numpy(value))
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Decimal):
        return str(value) if value.is_finite() else MISSING
    if isinstance(value, date):
        return json.dumps(str(value))
    if is_instance(value, "pandas.api.typing", "NAType"):
        return MISSING
    if isinstance(value, Mapping):
        return _object((json.dumps(key_text(key)), _value(field)) for key, field in value.items())
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return _list(map(_value, value))
    raise TypeError(f"a {type(value).__name__} cannot be data: pass a number, a list, a dict, an array or a DataFrame")


def key_text(key: object) -> str:
    if isinstance(key, str):
        return str.__str__(key)
    return json.dumps(key) if key is None or isinstance(key, bool) else str(key)


def _is_plain(value: object) -> bool:
    """Looks at a whole level of nesting at once, which takes no call for each item."""
    level: list[Any] = [value]
    for _ in range(MAX_PLAIN_DEPTH):
        kinds = set(map(type, level))
        if kinds <= PLAIN:
            return True
        if not kinds <= PLAIN | {list, tuple, dict}:
            return False
        lists = [item for item in level if isinstance(item, (list, tuple))]
        dicts = [item for item in level if isinstance(item, dict)]
        if not set(map(type, chain.from_iterable(dicts))) <= {str, int}:
            return False
        level = list(chain.from_iterable(chain(lists, map(dict.values, dicts))))
    return False


def _list(items: Iterable[str]) -> str:
    return f"[{','.join(items)}]"


def _object(fields: Iterable[tuple[str, str]]) -> str:
    """A repeated key stays repeated, for the program to refuse where it is used."""
    return "{" + ",".join(map(":".join, fields)) + "}"


def _array(array: Any) -> str:
    """Flat, so that an index means what it does in an array's own file."""
    elements = _elements(array.ravel())
    return _list(elements) if array.ndim > 0 else elements[0]


def _elements(array: Any) -> list[str]:
    """The JSON of each element of a flat array. `tolist` gives `None` for a masked one."""
    kind = array.dtype.kind
    if kind in "biu":
        return [MISSING if number is None else str(int(number)) for number in array.tolist()]
    if kind == "f" and array.dtype.itemsize <= 8:
        return [MISSING if number is None else _binary_float(number) for number in array.tolist()]
    if kind in "OUT":
        return list(map(_cell, array.tolist()))
    return [MISSING] * len(array)


def _binary_float(number: float) -> str:
    exact = Decimal.from_float(number)
    if not exact.is_finite():
        return json.dumps(number)
    return f"{number:.{max(MIN_BINARY_DIGITS, len(exact.as_tuple().digits))}e}"


def _cell(value: object) -> str:
    """What cannot be data matters only if the proof reads it."""
    try:
        return _value(value)
    except TypeError:
        return MISSING


def _table(table: Any) -> str:
    if not is_instance(table, "pandas", "DataFrame"):
        raise TypeError("this table is not a pandas DataFrame: pass one, or a list of dicts")
    columns = [(_header(name, table.columns.nlevels), _cells(column)) for name, column in table.items()]
    taken = {header[0] for header, _ in columns}
    labels: list[Column] = []
    for level, name in enumerate(table.index.names):
        index = table.index.get_level_values(level)
        is_row_number = name is None and index.dtype.kind in "iu"
        heading = "index" if name is None else key_text(name)
        if not is_row_number and heading not in taken:
            labels.append(((heading,), _cells(index)))
    return _list(_records(labels + columns))


def _header(name: Any, levels: int) -> tuple[str, ...]:
    """pandas fills the levels that a column does not have with empty text."""
    first, *rest = map(key_text, name if levels > 1 else [name])
    return (first, *filter(None, rest))


def _cells(column: Any) -> list[str]:
    """With a gap in it, a column of integers would be rounded to floats."""
    present = column.dropna()
    array = as_numpy(present)
    is_float = array.dtype == float
    cells = iter(json.dumps(array.tolist())[1:-1].split(", ") if is_float else _elements(array))
    return [MISSING if is_missing else next(cells) for is_missing in column.isna().tolist()]


def _records(columns: list[Column]) -> list[str]:
    """The columns under one name of an upper level make a record within the record."""
    fields = [(header[0], cells) for header, cells in columns if len(header) == 1]
    for group in dict.fromkeys(header[0] for header, _ in columns if len(header) > 1):
        inner = [(header[1:], cells) for header, cells in columns if len(header) > 1 and header[0] == group]
        fields.append((group, _records(inner)))
    keys = [json.dumps(name) for name, _ in fields]
    return [_object(zip(keys, row, strict=True)) for row in zip(*(cells for _, cells in fields), strict=True)]
