"""The arrays of any library, as numpy's. Only a caller who has arrays has numpy, so it is imported late."""

import sys
from typing import IO, Any


def is_instance(value: object, module: str, name: str) -> bool:
    """Imports nothing, since no value can come from a module that is not loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_table(value: object) -> bool:
    """The tables of pandas, polars and Arrow also offer `__array__`, which runs their columns together."""
    return hasattr(type(value), "__array__") and hasattr(type(value), "columns")


def is_array(value: object) -> bool:
    """numpy's float64 and text are also Python's `float` and `str`, and are taken as those."""
    return hasattr(value, "__array__") and not isinstance(value, float | str) and not is_table(value)


def as_numpy(value: Any) -> Any:
    """The same values, with any mask, in a type that numpy itself defines."""
    import numpy

    if is_instance(value, "torch", "Tensor"):
        tensor = value.detach().cpu().to_dense()
        is_narrow = tensor.is_floating_point() and tensor.element_size() < 4
        value = (tensor.float() if is_narrow else tensor).numpy(force=True)
    array = numpy.asanyarray(value)
    if isinstance(array, numpy.matrix):
        array = numpy.asarray(array)
    is_from_extension = array.dtype.isbuiltin == 2
    if is_from_extension:
        return array.astype(numpy.float32, casting="safe")
    return array


def write_array(file: IO[bytes], array: Any) -> None:
    """The format has no mask. A masked number becomes NaN, which the program refuses by its index."""
    import numpy

    if array.dtype.kind in "biuf" and type(array) is not numpy.ndarray and numpy.ma.is_masked(array):
        array = numpy.where(numpy.ma.getmaskarray(array), numpy.nan, numpy.ma.getdata(array))
    numpy.save(file, numpy.asarray(array), allow_pickle=False)
