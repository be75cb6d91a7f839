"""Writes the first inputs of the `data` target into a folder. The last byte of each picks its reader."""

import io
import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

EXTENSIONS = ["csv", "tsv", "json", "jsonl", "npy", "npz", "safetensors", "parquet", "shards"]
TABLES = [
    "name,a,b\nfirst,0.5,1e-3\nsecond,12%,-7\n",
    '\ufeffa;b\r\n"1,5";2\r\n1.234,5;NaN\r\n',
    "sep=;\n# a comment\na;b\n1 000;1/2\n",
    "| a | b |\n|---|---|\n| 1 | 2 |\n",
    "a\tb\n1\t2\nTotal\t2\n",
    "0.5 0.25\n1 2\n",
]


def seeds() -> Iterator[tuple[str, bytes]]:
    for table in TABLES:
        yield from [("csv", table.encode()), ("tsv", table.encode()), ("csv", table.encode("utf-16"))]
    yield "json", b'{"a": [1, 2.5e-3, "7"], "b": {"a": [[1, 2], [3, NaN]], "b": "\\u00e9", "c": null}}'
    yield "json", b'[{"a": 1, "b": {"a": true}}, {"a": -0.5, "name": "x"}]'
    yield "jsonl", b'{"a": 1, "b": [2]}\n\n{"a": {"b": 0.5}}\n'
    for saved in sorted(Path("tests/data_files/saved").glob("*/*")):
        yield saved.suffixes[0][1:].replace("txt", "tsv"), saved.read_bytes()
    for kind in ["<f2", "<f4", ">f8", "i1", "<i8", ">u2", "<u8", "?"]:
        square = np.arange(4).reshape(2, 2).astype(kind)
        for array in [square, square.T, square[0], square[0, 0]]:
            np.save(single := io.BytesIO(), array)
            yield "npy", single.getvalue()
        for save in [np.savez, np.savez_compressed]:
            save(archive := io.BytesIO(), a=square, b=square[0])
            yield "npz", archive.getvalue()
    for kind, size in [("F32", 4), ("BF16", 2), ("I64", 8), ("U64", 8), ("BOOL", 1)]:
        header = json.dumps({"a": {"dtype": kind, "shape": [1, 2], "data_offsets": [0, 2 * size]}}).encode()
        yield "safetensors", struct.pack("<Q", len(header)) + header + b"\1" * 2 * size
        first = {"dtype": kind, "shape": [2], "data_offsets": [0, 2 * size]}
        second = {"dtype": "F16", "shape": [1, 1], "data_offsets": [2 * size, 2 * size + 2]}
        header = json.dumps({"a.a": first, "b.a": second}).encode()
        shard = struct.pack("<Q", len(header)) + header + b"\1" * (2 * size + 2)
        yield from [("safetensors", shard), ("shards", b'{"weight_map": {"a.a": "shard", "b.a": "shard"}}\n' + shard)]


for number, (extension, contents) in enumerate(seeds()):
    Path(sys.argv[1], f"{number}.{extension}").write_bytes(contents + bytes([EXTENSIONS.index(extension)]))
