"""On which side of a number `t` a function's value lies. Each `excess` has the sign of that value minus `t`.

An inverse is never computed: its defining function is evaluated at `t`. Where a value could overflow, or be too close
to a limit for any ball, the comparison is turned round in the same way.
"""

from flint import arb, ctx
from reals import FUNCTIONS, HALF, ONE, ZERO, binomial, integer, kl, log, power, require, sign

MAX_EXACT_TRIALS = 12


def pi(t, _):
    return arb.pi() - t


def exp(t, x):
    return ONE if t <= 0 else x - log(t)


def sinh(t, x):
    return x if t == 0 else x - arb(t).asinh()


def cosh(t, x):
    if t <= 1:
        return ONE if t < 1 else abs(x)
    return abs(x) - 2 * arb((t - 1) / 2).sqrt().asinh()


def tanh(t, x):
    return -t if abs(t) >= 1 else 2 * x - log((1 + t) / (1 - t))


def real_power(t, x, y):
    if x == 0 or abs(y) <= 64:
        return power(x, y) - t
    side = -1 if x < 0 and integer(y) % 2 else 1
    if side * t <= 0:
        return side * ONE
    gap = y * log(abs(x)) - log(side * t)
    return side * gap if gap > 0 or gap < 0 else power(x, y) - t


def factorial(t, n):
    if n <= 3000:
        return FUNCTIONS["factorial"](n) - t
    integer(n)
    return ONE if t <= 0 else arb(n + 1).lgamma() - log(t)


def kl_upper(t, q, c):
    require(0 <= q <= 1 and c >= 0)
    if q == 1 or c == 0:
        return q - t
    if t <= q or t >= 1:
        return ONE if t <= q else -ONE
    return c - kl(q, t)


def kl_lower(t, q, c):
    return -kl_upper(1 - t, 1 - q, c)


def normal_cdf(t, x):
    if x > 0:
        return -normal_cdf(1 - t, -x)
    if t <= 0 or x < -(10**6):
        # No number that is asked about has 10^11 zeros after its point.
        return ONE if t <= 0 else -ONE
    return FUNCTIONS["normal_cdf"](x) - t


def normal_quantile(t, p):
    require(0 < p < 1)
    return p - HALF if t == 0 else -normal_cdf(p, t)


def lower_tail(k, n, p):
    """P(Bin(n, p) <= k), for k below the mean. The ratio of the terms falls, so a geometric series bounds the rest."""
    odds = arb((1 - p) / p)
    total = term = binomial(ONE * n, ONE * k) * arb(p) ** k * arb(1 - p) ** (n - k)
    negligible = term * arb(2) ** -ctx.prec
    for j in range(k, 0, -1):
        ratio = odds * j / (n - j + 1)
        term *= ratio
        if term < negligible and ratio < 1:
            return total + arb(0).union(term / (1 - ratio))
        total += term
    return total


def binom_cdf(t, k, n, p):
    k, n = integer(k), integer(n)
    require(0 <= k <= n and 0 <= p <= 1)
    if k == n or p == 0 or p == 1:
        return (ONE if k == n or p == 0 else ZERO) - t
    if n <= MAX_EXACT_TRIALS and p.height_bits() <= 64:
        return sum(binomial(ONE * n, ONE * j) * p**j * (1 - p) ** (n - j) for j in range(k + 1)) - t
    if p == HALF and 2 * k + 1 == n:
        return HALF - t
    return lower_tail(k, n, p) - t if k + 1 < (n + 1) * p else (1 - t) - lower_tail(n - k - 1, n, 1 - p)


def binom_upper(t, k, n, d):
    require(0 <= integer(k) <= integer(n) and n >= 1 and 0 < d < 1)
    if k == n:
        return 1 - t
    return binom_cdf(d, k, n, t) if 0 < t < 1 else HALF - t


def binom_lower(t, k, n, d):
    return -binom_upper(1 - t, n - k, n, d)


TURNED = {own.__name__: own for own in (pi, exp, sinh, cosh, tanh, factorial, kl_upper, kl_lower)}
TURNED |= {own.__name__: own for own in (normal_cdf, normal_quantile, binom_cdf, binom_upper, binom_lower)}
TURNED |= {"power": real_power, "powi": real_power}


def side(name, arguments, t):
    """1 if the value is above `t`, -1 if below, and 0 if they are equal."""
    return sign(TURNED[name](t, *arguments) if name in TURNED else FUNCTIONS[name](*arguments) - t)
