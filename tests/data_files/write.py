"""Saves one small table into `saved/`, in the ways that pandas, numpy and pyarrow do. `write.R` adds R's."""

import datetime
import decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

SAME, OTHER = (Path(__file__).parent / "saved" / folder for folder in ["same", "other"])
runs = pd.DataFrame(
    {
        "model": ["small net", "large", "mid"],
        "errors": [31, 1200, 7],
        "note": [None, None, None],
        "loss": [0.125, 0.375, 12.5],
        "passed": [True, False, True],
    }
)
named = runs.set_index("model")

runs.to_csv(SAME / "pandas.csv")
runs.to_csv(SAME / "pandas_spaces.txt", sep=" ")
runs.to_csv(SAME / "pandas_no_index_label.tsv", sep="\t", index_label=False)
runs.to_csv(SAME / "pandas_decimal_commas.csv", sep=";", decimal=",")
runs.to_csv(SAME / "pandas.csv.gz", compression={"method": "gzip", "mtime": 0})
runs.to_json(SAME / "pandas.jsonl.gz", orient="records", lines=True, compression={"method": "gzip", "mtime": 0})
runs.to_json(SAME / "pandas_lines.json", orient="records", lines=True)
for orient in ["split", "records", "index", "columns", "table"]:
    runs.to_json(SAME / f"pandas_{orient}.json", orient=orient)
for orient in ["index", "columns"]:
    named.to_json(SAME / f"pandas_named_{orient}.json", orient=orient)
for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
    table = pa.Table.from_pandas(named).replace_schema_metadata()
    pq.write_table(table, SAME / f"{codec}.parquet", compression=codec, store_schema=False)
runs.to_parquet(SAME / "pandas_groups.parquet", row_group_size=2, data_page_version="2.0", write_page_checksum=True)
np.savetxt(SAME / "numpy.txt", runs[["errors", "loss", "passed"]].to_numpy(float), header="errors loss passed")

grouped = runs.groupby("passed")[["errors", "loss"]].agg(["min", "max"])
grouped.to_csv(OTHER / "grouped.csv")
grouped.to_json(OTHER / "grouped.json", orient="split")
named.pivot_table("errors", "model", aggfunc="sum", margins=True).to_parquet(OTHER / "margins.parquet")
kinds = {
    "int8": pa.array([-3, None], pa.int8()),
    "uint32": pa.array([2**32 - 1, None], pa.uint32()),
    "uint64": pa.array([2**64 - 1, None], pa.uint64()),
    "half": pa.array(np.array([1.5, np.nan], np.float16)),
    "single": pa.array([0.1, float("inf")], pa.float32()),
    "fixed": pa.array([decimal.Decimal("-1.250"), None], pa.decimal128(20, 3)),
    "text": pa.array(["3.5%", None]).dictionary_encode(),
    "nested": pa.array([{"score": 0.25}, None]),
    "time": pa.array([1, 2], pa.timestamp("ns")),
    "day": pa.array([datetime.date(2020, 1, 2), None]),
    "lists": pa.array([[1, 2], [3]]),
}
pq.write_table(pa.table(kinds), OTHER / "kinds.parquet", store_schema=False)
