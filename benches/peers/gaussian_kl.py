"""The Gaussian KL of benches/numbers.rs in numpy, with nothing checked.

It prints the median milliseconds, and the result twice, as the ends of an interval.
"""

import sys
from statistics import median
from timeit import repeat

import numpy as np

RUNS = 11

m1, s1, m2, s2 = np.fromfile(sys.argv[1]).reshape(4, -1)


def divergence() -> float:
    return float(np.sum(np.log(s2 / s1) + (s1**2 + (m1 - m2) ** 2) / (2 * s2**2) - 0.5))


print(median(repeat(divergence, repeat=RUNS, number=1)) * 1e3, divergence(), divergence())
