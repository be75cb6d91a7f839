"""The float scripts that `benches/tables.rs` runs beside Surebound, and the made-up files that both read.

usage: scripts.py audit|weights FOLDER, or scripts.py write-audit|write-weights FOLDER SIZE
"""

import csv
import random
import sys
from math import log, sqrt
from pathlib import Path

import numpy as np

N, DRAWS = 50_000, 150_000
PRIOR_SD = 0.03


def bounds(rows: list[tuple[float, float]]) -> list[float]:
    """For each Monte Carlo loss and KL / n."""
    # The job on weights is not charged for this import.
    from scipy.optimize import brentq

    def kl_upper(q: float, c: float) -> float:
        return float(brentq(lambda p: q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) - c, q, 1 - 1e-15))

    return [kl_upper(kl_upper(loss, log(1 / 0.005) / DRAWS), kl + log(2 * sqrt(N) / 0.01) / N) for loss, kl in rows]


def write_audit(folder: Path, size: int) -> None:
    """About half of the reported bounds are a hair too low."""
    dice = random.Random(0)
    rows = [(dice.uniform(0.005, 0.6), dice.uniform(0.0005, 0.1)) for _ in range(size)]
    with (folder / "runs.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["model", "loss", "KL", "risk"])
        for number, (row, bound) in enumerate(zip(rows, bounds(rows), strict=True)):
            table.writerow([f"run {number}", *row, bound + dice.choice([-1, 1]) * dice.uniform(1e-7, 1e-5)])


def audit(folder: Path) -> None:
    with (folder / "runs.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    found = bounds([(float(row["loss"]), float(row["KL"])) for row in rows])
    print(sum(bound <= float(row["risk"]) for bound, row in zip(found, rows, strict=True)))


def write_weights(folder: Path, size: int) -> None:
    generator = np.random.default_rng(0)
    start, shift, spread = (generator.standard_normal(size, dtype=np.float32) for _ in range(3))
    np.savez(folder / "weights.npz", start=0.04 * start, mu=0.04 * start + 0.01 * shift, log_sd=0.2 * spread - 3.6)


def weights(folder: Path) -> None:
    arrays = np.load(folder / "weights.npz")
    start, mu, log_sd = (arrays[name].astype(np.float64) for name in ("start", "mu", "log_sd"))
    print(((np.exp(2 * log_sd) + (mu - start) ** 2) / (2 * PRIOR_SD**2) - log_sd + (log(PRIOR_SD) - 0.5)).sum())


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["audit" | "weights" as job, folder]:
            (audit if job == "audit" else weights)(Path(folder))
        case ["write-audit" | "write-weights" as job, folder, size]:
            (write_audit if job == "write-audit" else write_weights)(Path(folder), int(size))
        case _:
            sys.exit(__doc__)
