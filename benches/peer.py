"""The bound of proofs/examples/fixed_variance.bound, in floats and with nothing checked."""

from math import ceil, log, sqrt

n, delta, variance, empirical_risk = 200, 0.05, 0.01, 0.18

complexity = log(1 / delta) / n
t = sqrt(2 * complexity / variance)
temperature = t / (1 + t / 3)
variance_term = temperature * variance / (2 * (1 - temperature / 3))
bound = empirical_risk + complexity / temperature + variance_term
print(ceil(bound * 1e5) / 1e5)
