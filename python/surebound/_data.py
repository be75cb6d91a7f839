"""Python values, saved as the data files that the program reads."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ._arrays import as_numpy, is_array, write_array
from ._json import as_json, key_text


def save(name: str, value: object, folder: Path) -> Path:
    if not name.isidentifier():
        raise ValueError(f"{name!r} cannot be a name in a proof")
    # Two names may differ only in case, and so must not share a folder.
    folder /= str(len(list(folder.iterdir())))
    folder.mkdir()
    if is_array(value) and not (array := as_numpy(value)).dtype.hasobject:
        path = folder / f"{name}.npy"
        with path.open("wb") as file:
            write_array(file, array)
    elif isinstance(value, Mapping) and (arrays := _as_archive(value)):
        path = folder / f"{name}.npz"
        # `numpy.savez` would take the keys `file` and `allow_pickle` for its own arguments.
        with ZipFile(path, "w") as archive:
            for key, array in arrays.items():
                with archive.open(f"{key}.npy", "w", force_zip64=True) as entry:
                    write_array(entry, array)
    else:
        path = folder / f"{name}.json"
        path.write_text(as_json(value), encoding="utf-8")
    return path


def _as_archive(fields: Mapping[object, object]) -> dict[str, Any] | None:
    """The fields as numpy arrays, if an archive can hold each one's name and exact value."""
    if not any(map(is_array, fields.values())):
        return None
    if not all(is_array(field) or isinstance(field, int) for field in fields.values()):
        return None
    arrays = {key_text(key): as_numpy(field) for key, field in fields.items()}
    # A zip file cuts a name at a null character.
    if len(arrays) < len(fields) or not all(key.isprintable() for key in arrays):
        return None
    if any(array.dtype.hasobject for array in arrays.values()):
        return None
    # An integer among single numbers is a written number, which `~=` takes to be rounded.
    if all(array.ndim == 0 for array in arrays.values()) and not all(map(is_array, fields.values())):
        return None
    return arrays
