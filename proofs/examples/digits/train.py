"""Trains a stochastic linear classifier on scikit-learn's digits, and saves what digits.bound reads.

It needs numpy and scikit-learn.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_digits

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]

# All of these are settled before the data is looked at.
PRIOR_SIZE = 797
PRIOR_SD = 0.2
DRAWS = 20_000
STEPS = 3_000
RATE = 0.5

generator = np.random.default_rng(0)


def gradient(weights: Floats, inputs: Floats, labels: Labels) -> Floats:
    """Of the mean cross-entropy."""
    scores = inputs @ weights
    chances: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    chances[np.arange(len(labels)), labels] -= 1
    return inputs.T @ chances / len(labels)


def learn_prior(inputs: Floats, labels: Labels) -> Floats:
    mean = np.zeros((inputs.shape[1], 10))
    for _ in range(STEPS):
        mean -= RATE * gradient(generator.normal(mean, PRIOR_SD), inputs, labels)
    return mean


def learn_posterior(prior: Floats, inputs: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Lowers the cross-entropy plus a multiple of KL / n."""
    mean, log_sd = prior.copy(), np.full(prior.shape, np.log(PRIOR_SD))
    weight = 4 / len(labels)
    for _ in range(STEPS):
        sd = np.exp(log_sd)
        noise = sd * generator.standard_normal(mean.shape)
        slope = gradient(mean + noise, inputs, labels)
        mean -= RATE * (slope + weight * (mean - prior) / PRIOR_SD**2)
        log_sd -= RATE * (slope * noise + weight * (sd**2 / PRIOR_SD**2 - 1))
    return mean, log_sd


def main() -> None:
    pixels, labels = load_digits(return_X_y=True)
    order = generator.permutation(len(labels))
    inputs, labels = np.c_[pixels / 16, np.ones(len(labels))][order], labels[order]
    prior = learn_prior(inputs[:PRIOR_SIZE], labels[:PRIOR_SIZE]).astype(np.float32)
    inputs, labels = inputs[PRIOR_SIZE:], labels[PRIOR_SIZE:]
    mean, log_sd = (array.astype(np.float32) for array in learn_posterior(prior.astype(float), inputs, labels))

    # The weights are drawn from the posterior as it is saved.
    draws = (generator.normal(mean, np.exp(log_sd.astype(float))) for _ in range(DRAWS))
    errors = sum(int(((inputs @ weights).argmax(axis=1) != labels).sum()) for weights in draws)

    folder = Path(__file__).parent
    np.savez(folder / "weights.npz", prior_mean=prior, mean=mean, log_sd=log_sd)
    counts = {"prior_size": PRIOR_SIZE, "prior_sd": PRIOR_SD, "n": len(labels), "draws": DRAWS, "errors": errors}
    (folder / "run.json").write_text(json.dumps(counts, indent=2) + "\n")


if __name__ == "__main__":
    main()
