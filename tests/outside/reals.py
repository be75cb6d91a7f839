"""The language's functions on reals. A real is an exact `fmpq` for as long as it can be, and then an Arb ball.

Arb's comparisons are true only if they hold for every member, so `not a < b` does not mean `a >= b`.
"""

from fractions import Fraction

from flint import arb, ctx, fmpq, fmpz

ZERO, HALF, ONE = fmpq(0), fmpq(1, 2), fmpq(1)
MAX_EXACT_BITS = 200_000


class Undefined(Exception):
    """An argument is surely outside its function's domain."""


class Unsure(Exception):
    """The balls are too wide to tell."""


def is_exact(x):
    return isinstance(x, fmpq)


def decimal(text):
    return fmpq(*Fraction(text).as_integer_ratio())


def midpoint(x):
    if is_exact(x):
        return x
    mantissa, exponent = x.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def sign(x):
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise Unsure


def nonnegative(x):
    """Unlike `sign`, this can answer for a ball that ends at zero."""
    return x >= 0 or sign(x) >= 0


def require(condition):
    if not condition:
        raise Undefined


def refine(question, precisions):
    """The answer at the first precision that gives one, or None."""
    for ctx.prec in precisions:
        try:
            return question()
        except Unsure:
            pass
    return None


def integer(x):
    if not is_exact(x):
        raise Unsure
    require(x.q == 1)
    return int(x.p)


def divide(x, y):
    require(sign(y) != 0)
    return x / y


def log(x):
    require(sign(x) > 0)
    if is_exact(x) and HALF < x < 2:
        return ZERO if x == 1 else arb(x - 1).log1p()
    return arb(x).log()


def log1p(x):
    if is_exact(x):
        return log(1 + x)
    require(sign(1 + x) > 0)
    return x.log1p()


def power(x, y):
    if is_exact(y) and y.q == 1:
        require(y >= 0 or sign(x) != 0)
        if y == 0 or is_exact(x) and abs(x) == 1:
            return x if y.p % 2 else ONE
        if is_exact(x) and x == 0:
            return ZERO
        if 0 < y <= 4:
            # Arb's own power gives up on a ball around zero.
            return x * power(x, y - 1)
        is_short = is_exact(x) and x.height_bits() * abs(y.p) <= MAX_EXACT_BITS
        return x ** int(y.p) if is_short else arb(x) ** y.p
    if sign(x) <= 0:
        if not is_exact(y) and y.contains_integer():
            raise Unsure
        require(sign(x) == 0 and sign(y) > 0)
        return ZERO
    if is_exact(x) and (x == 1 or is_exact(y) and y.q <= 1024):
        root = ONE if x == 1 else fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if x == 1 or root ** int(y.q) == x:
            return ONE if x == 1 else power(root, fmpq(y.p))
    return (log(x) * y).exp()


def least(x, y):
    if x <= y:
        return x
    return y if y <= x else arb(x).min(arb(y))


def floor(x):
    whole = x.floor() if is_exact(x) else x.floor().unique_fmpz()
    if whole is None:
        raise Unsure
    return fmpq(whole)


def factorial(n):
    require(integer(n) >= 0)
    return fmpq(fmpz.fac_ui(integer(n))) if n <= 3000 else arb(n + 1).gamma()


def binomial(n, k):
    n, k = integer(n), integer(k)
    require(n >= 0 and k >= 0)
    if k > n:
        return ZERO
    k = min(k, n - k)
    if k <= 300:
        return fmpq(fmpz(n - k + 1).rising(k), fmpz.fac_ui(k))
    return (arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()).exp()


def kl(q, p):
    require(all(nonnegative(x) for x in (q, p, 1 - q, 1 - p)))
    return sum((a * log(divide(a, b)) for a, b in ((q, p), (1 - q, 1 - p)) if sign(a) != 0), ZERO)


def transcendental(function, at_zero):
    return lambda x: at_zero if is_exact(x) and x == 0 else function(arb(x))


FUNCTIONS = {
    "add": lambda x, y: x + y,
    "subtract": lambda x, y: x - y,
    "multiply": lambda x, y: x * y,
    "divide": divide,
    "negate": lambda x: -x,
    "square": lambda x: x * x,
    "power": power,
    "powi": power,
    "sqrt": lambda x: power(x, HALF),
    "abs": abs,
    "min": least,
    "max": lambda x, y: -least(-x, -y),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "exp": transcendental(arb.exp, ONE),
    "log": log,
    "log1p": log1p,
    "sinh": transcendental(arb.sinh, ZERO),
    "cosh": transcendental(arb.cosh, ONE),
    "tanh": transcendental(arb.tanh, ZERO),
    "normal_cdf": transcendental(lambda x: (-x / arb(2).sqrt()).erfc() / 2, HALF),
    "factorial": factorial,
    "binomial": binomial,
    "kl": kl,
}
