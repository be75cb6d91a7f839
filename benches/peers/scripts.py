"""The float scripts that `benches/tables.rs` runs beside Surebound. Each prints what our report must say too.

A job imports scipy or pandas itself, so that no other is charged for them.

usage: scripts.py JOB FOLDER
"""

import csv
import json
import sys
from collections.abc import Callable
from math import ceil, floor, log, sqrt
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

N, DRAWS = 50_000, 150_000
PRIOR_SD = 0.03

T = TypeVar("T", bound=np.generic)


def up(value: float) -> str:
    return f"{ceil(value * 1e4) / 1e4:.4f}"


def down(value: float) -> str:
    return f"{floor(value * 1e4) / 1e4:.4f}"


def first_digits(value: float) -> str:
    return f"in [{repr(float(value))[:10]}"


def kl(q: float, p: float) -> float:
    return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))


def bounds(rows: list[tuple[float, float]]) -> list[float]:
    """For each Monte Carlo loss and KL / n."""
    from scipy.optimize import brentq

    def kl_upper(q: float, c: float) -> float:
        return float(brentq(lambda p: q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) - c, q, 1 - 1e-15))

    return [kl_upper(kl_upper(loss, log(1 / 0.005) / DRAWS), c + log(2 * sqrt(N) / 0.01) / N) for loss, c in rows]


def audit(folder: Path) -> list[str]:
    with (folder / "runs.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    found = bounds([(float(row["loss"]), float(row["KL"])) for row in rows])
    return [f"{sum(bound <= float(row['risk']) for bound, row in zip(found, rows, strict=True))} certified"]


def test_sets(folder: Path) -> list[str]:
    import pandas as pd
    from scipy.stats import beta

    runs = pd.read_csv(folder / "runs.csv")
    limits = beta.ppf(0.95, runs.k + 1, runs.n - runs.k)
    return [f"{runs.model.iloc[-1]}  certified  {up(limits[-1])}", f"{len(runs)} certified"]


def column(folder: Path) -> list[str]:
    import pandas as pd

    losses = pd.read_csv(folder / "losses.csv").loss
    return [f"mu <= {up(losses.mean() + sqrt(log(1 / 0.05) / (2 * len(losses))))}"]


def evaluation(folder: Path) -> list[str]:
    import pandas as pd
    from scipy.stats import beta

    evals = pd.read_json(folder / "evals.jsonl", lines=True)
    n, right, wins, losses = len(evals), evals.new.sum(), (evals.new > evals.old).sum(), (evals.new < evals.old).sum()
    low, high = beta.ppf(0.025, right, n - right + 1), beta.ppf(0.975, right + 1, n - right)
    gain = beta.ppf(0.025, wins, n - wins + 1) - beta.ppf(0.975, losses + 1, n - losses)
    return [f"{down(low)} <= mu <= {up(high)}", f">= {down(gain)}"]


def weights(folder: Path) -> list[str]:
    arrays = np.load(folder / "weights.npz")
    start, mu, log_sd = (arrays[name].astype(np.float64) for name in ("start", "mu", "log_sd"))
    terms = (np.exp(2 * log_sd) + (mu - start) ** 2) / (2 * PRIOR_SD**2) - log_sd + (log(PRIOR_SD) - 0.5)
    return [first_digits(terms.sum())]


def tensors(path: Path) -> dict[str, NDArray[np.uint16]]:
    content = np.memmap(path, mode="r")
    start = 8 + int(content[:8].view("<u8")[0])
    places = {name: entry["data_offsets"] for name, entry in json.loads(bytes(content[8:start])).items()}
    return {name: content[start + first : start + last].view(np.uint16) for name, (first, last) in places.items()}


def divergence(
    prior: dict[str, NDArray[T]], posterior: dict[str, NDArray[T]], wide: Callable[[NDArray[T]], NDArray[np.float64]]
) -> list[str]:
    # With a function for each tensor, the allocator gives its memory back each time, which triples the time.
    total = 0.0
    for name, start in prior.items():
        shift, sd = wide(posterior[f"{name}.mu"]) - wide(start), np.log1p(np.exp(wide(posterior[f"{name}.rho"])))
        total += ((sd**2 + shift**2) / (2 * PRIOR_SD**2) - np.log(sd) + (log(PRIOR_SD) - 0.5)).sum()
    return [first_digits(total)]


def checkpoint(folder: Path) -> list[str]:
    import ml_dtypes  # noqa: F401  # It gives numpy bfloat16.
    from safetensors.numpy import load_file

    prior, posterior = (load_file(folder / f"{name}.safetensors") for name in ("prior", "posterior"))
    return divergence(prior, posterior, lambda halves: halves.astype(np.float64))


def mapped(folder: Path) -> list[str]:
    """The checkpoint again, by a script that is tuned to copy nothing."""
    prior, posterior = (tensors(folder / f"{name}.safetensors") for name in ("prior", "posterior"))
    return divergence(prior, posterior, lambda it: (it.astype(np.uint32) << 16).view(np.float32).astype(np.float64))


def vote(folder: Path) -> list[str]:
    forest = np.load(folder / "forest.npz")
    wrong, share = forest["wrong"], forest["weight"] / forest["weight"].sum()
    n, tandem = len(wrong), float(((wrong @ share) ** 2).mean())
    c = (2 * float(share @ np.log(share * len(share))) + log(2 * sqrt(n) / 0.05)) / n
    low, high = tandem, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if kl(tandem, middle) < c else (low, middle)
    return [f"<= {up(4 * high)}"]


def betting(folder: Path) -> list[str]:
    from scipy.optimize import brentq

    x = np.load(folder / "losses.npy")
    i = np.arange(1, len(x) + 1)
    mean, square = ((0.5 + np.cumsum(it) - it) / i for it in (x, x**2))
    variance = np.maximum(square - mean**2, 1 / (4 * i))
    bet = np.minimum(np.sqrt(2 * log(1 / 0.05) / (variance * i * np.log(i + 1))), 0.75)
    return [f"mu <= {up(brentq(lambda m: np.log1p(bet * (m - x)).sum() - log(1 / 0.05), 0, 1))}"]


if __name__ == "__main__":
    scripts = (audit, test_sets, column, evaluation, weights, checkpoint, mapped, vote, betting)
    jobs = {job.__name__: job for job in scripts}
    print(*jobs[sys.argv[1]](Path(sys.argv[2])), sep="\n")
