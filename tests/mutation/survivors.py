"""Fails unless each mutant that the last runs did not catch has its reason in survivors.tsv, and each reason is used."""

import csv
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
RESULTS = sorted(HERE.parent.parent.glob("target/long/mutants-*/mutants.out"))

names = [line for folder in RESULTS for kind in ("missed", "timeout") for line in (folder / f"{kind}.txt").open()]
# Places in a file move, so a row gives the number of survivors that it covers instead.
left = [re.sub(r"^src/|:\d+:\d+", "", name.strip()) for name in names]
problems = []
for row in csv.DictReader((HERE / "survivors.tsv").open(), delimiter="\t", quoting=csv.QUOTE_NONE):
    covered = [name for name in left if re.search(row["pattern"], name)]
    left = [name for name in left if name not in covered]
    if len(covered) != int(row["count"]):
        problems.append(f"{row['pattern']} covers {len(covered)} survivors, not {row['count']}")
problems += [f"no reason for {name}" for name in left]
print(f"{len(names)} mutants survived or timed out")
sys.exit("\n".join(problems) or 0)
