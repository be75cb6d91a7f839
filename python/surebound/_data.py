"""Python values, saved as the data files that the program reads."""

import json
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral
from pathlib import Path


def save(name: str, value: object, folder: Path) -> Path:
    if not name.isidentifier():
        raise ValueError(f"{name!r} cannot be a name in a proof")
    # Two names may differ only in case, and so must not share a folder.
    folder /= str(len(list(folder.iterdir())))
    folder.mkdir()
    arrays = isinstance(value, Mapping) and len(value) > 0 and all(map(_is_array, value.values()))
    if not arrays and not _is_array(value):
        path = folder / f"{name}.json"
        path.write_text(json.dumps(value, default=_as_text), encoding="utf-8")
        return path

    # Only a caller who has arrays has numpy.
    import numpy

    path = folder / f"{name}.{'npz' if arrays else 'npy'}"
    if isinstance(value, Mapping):
        numpy.savez(path, **{str(key): numpy.asarray(array) for key, array in value.items()})  # type: ignore[arg-type]
    else:
        numpy.save(path, numpy.asarray(value), allow_pickle=False)
    return path


def _is_array(value: object) -> bool:
    """A numpy float64 is also a Python float, and is taken as one."""
    return hasattr(value, "__array__") and not isinstance(value, float)


def _as_text(value: object) -> str:
    if isinstance(value, Decimal | Integral):
        return str(value)
    advice = "pass it as an argument of its own" if _is_array(value) else "pass a number, a list, a dict or an array"
    raise TypeError(f"a {type(value).__name__} cannot be data here: {advice}")
