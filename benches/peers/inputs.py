"""The made-up files of the jobs that `benches/tables.rs` times.

usage: inputs.py JOB FOLDER SIZE
"""

import csv
import json
import random
import sys
from pathlib import Path

import numpy as np
from scripts import bounds

TENSORS, VOTERS = 300, 500
dice = np.random.default_rng(0)


def audit(folder: Path, size: int) -> None:
    """About half of the reported bounds are a hair too low."""
    draw = random.Random(0)
    rows = [(draw.uniform(0.005, 0.6), draw.uniform(0.0005, 0.1)) for _ in range(size)]
    with (folder / "runs.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["model", "loss", "KL", "risk"])
        for number, (row, bound) in enumerate(zip(rows, bounds(rows), strict=True)):
            table.writerow([f"run {number}", *row, bound + draw.choice([-1, 1]) * draw.uniform(1e-7, 1e-5)])


def test_sets(folder: Path, size: int) -> None:
    sizes = dice.integers(5_000, 60_000, size)
    errors = (sizes * dice.uniform(0.02, 0.2, size)).astype(int)
    rows = (f"run {number},{n},{k}\n" for number, (n, k) in enumerate(zip(sizes, errors, strict=True)))
    (folder / "runs.csv").write_text("model,n,k\n" + "".join(rows))


def column(folder: Path, size: int) -> None:
    rows = (f"{number},{loss:.6f}\n" for number, loss in enumerate(dice.beta(1, 9, size)))
    (folder / "losses.csv").write_text("example,loss\n" + "".join(rows))


def evaluation(folder: Path, size: int) -> None:
    ease, luck = dice.random((2, size))
    with (folder / "evals.jsonl").open("w") as file:
        for number, (old, new) in enumerate(zip(ease < 0.7, ease + 0.2 * luck < 0.83, strict=True)):
            row = {"id": f"q{number}", "subject": "history", "old": int(old), "new": int(new), "seconds": 1.25}
            file.write(json.dumps(row) + "\n")


def weights(folder: Path, size: int) -> None:
    start, shift, spread = (dice.standard_normal(size, dtype=np.float32) for _ in range(3))
    np.savez(folder / "weights.npz", start=0.04 * start, mu=0.04 * start + 0.01 * shift, log_sd=0.2 * spread - 3.6)


def checkpoint(folder: Path, size: int) -> None:
    count = size // TENSORS
    for name, suffixes in {"prior": [""], "posterior": [".mu", ".rho"]}.items():
        tensors = [(layer, suffix) for layer in range(TENSORS) for suffix in suffixes]
        places = ([2 * count * at, 2 * count * (at + 1)] for at in range(len(tensors)))
        entries = ({"dtype": "BF16", "shape": [count], "data_offsets": place} for place in places)
        header = json.dumps(dict(zip((f"layer{layer}{suffix}" for layer, suffix in tensors), entries, strict=True)))
        with (folder / f"{name}.safetensors").open("wb") as file:
            file.write(len(header).to_bytes(8, "little") + header.encode())
            for layer, suffix in tensors:
                start = 0.04 * np.random.default_rng(layer).standard_normal(count, dtype=np.float32)
                noise = dice.standard_normal(count, dtype=np.float32)
                values = {"": start, ".mu": start + 0.01 * noise, ".rho": 0.2 * noise - 3.6}[suffix]
                file.write((values.view(np.uint32) >> 16).astype("<u2").tobytes())


def vote(folder: Path, size: int) -> None:
    wrong = dice.random((size, VOTERS), dtype=np.float32) < dice.beta(1, 6, (size, 1))
    np.savez(folder / "forest.npz", wrong=wrong, weight=dice.random(VOTERS))


def betting(folder: Path, size: int) -> None:
    np.save(folder / "losses.npy", dice.beta(1, 9, size))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (audit, test_sets, column, evaluation, weights, checkpoint, vote, betting)}
    jobs[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
