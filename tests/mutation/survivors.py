"""Each mutant that no test catches has its reason in survivors.tsv, and each reason is used."""

import csv
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import crate

SURVIVED = crate.COPY / "survived.txt"


def unplaced(name: str) -> str:
    """Places in a file move, so a row gives the number of survivors that it covers instead."""
    return re.sub(r"^src/|:\d+:\d+", "", name)


def problems(names: list[str]) -> Iterator[str]:
    left = [unplaced(name) for name in names]
    table = Path(__file__).with_suffix(".tsv").read_text().splitlines()
    for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
        covered = [name for name in left if re.search(row["pattern"], name)]
        left = [name for name in left if name not in covered]
        if len(covered) != int(row["count"]):
            yield f"{row['pattern']} covers {len(covered)} survivors, not {row['count']}"
    yield from (f"no reason for {name}" for name in left)


if __name__ == "__main__":
    sys.exit("\n".join(problems(SURVIVED.read_text().splitlines())) or 0)
