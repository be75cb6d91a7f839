"""The bound of `surebound new pac-bayes-kl`, in floats and with nothing checked."""

from math import ceil, log, sqrt

n, delta, divergence, q = 10_000, 0.05, 40, 0.03

budget = (divergence + log(2 * sqrt(n) / delta)) / n
low, high = q, 1.0
for _ in range(50):
    p = (low + high) / 2
    low, high = (p, high) if q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) < budget else (low, p)
print(ceil(high * 1e4) / 1e4)
