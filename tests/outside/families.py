"""Families of random claims. Each is tight somewhere, and is then nudged to one side or the other."""

import terms
from claim import Claim, Range
from flint import arb, ctx, fmpq
from reals import Undefined, Unsure, midpoint

SHAPES = ["({a} + {b})", "({a} - {b})", "({a} * {b})", "({a} * {b})", "({a} / (1 + {b}^2))", "({a} / {b})", "({a}^2)"]
SHAPES += ["({a}^3)", "exp({a})", "exp(-{a})", "log({a})", "log(1 + {a}^2)", "sqrt({a})", "sqrt(1 + {a}^2)", "abs({a})"]
SHAPES += ["min({a}, {b})", "max({a}, {b})", "tanh({a})", "cosh({a})", "sinh({a})", "(2^{a})", "(abs({a})^(3/2))"]
RARE_SHAPES = ["floor({a})", "ceil({a})", "normal_cdf({a})", "({a}^{b})", "({a}^-2)", "kl(1/4, 1 / (2 + {a}^2))"]

# True inequalities, each with its range, and a place where it is tight.
LEMMAS = [
    ("1 + X", "exp(X)", None, None, 0),
    ("log(X)", "X - 1", 0, None, 1),
    ("1 - 1 / X", "log(X)", 0, None, 1),
    ("X - log(1 + X)", "X^2 / 2", 0, None, 0),
    ("2 * X / (2 + X)", "log(1 + X)", 0, None, 0),
    ("exp(X)", "1 + X + (e - 2) * X^2", None, 1, 1),
    ("exp(-X)", "1 - X + X^2 / 2", 0, None, 0),
    ("cosh(X)", "exp(X^2 / 2)", None, None, 0),
    ("tanh(X)", "X", 0, None, 0),
    ("X", "sinh(X)", 0, None, 0),
    ("X * exp(-X)", "1 / e", None, None, 1),
    ("sqrt(X)", "(1 + X) / 2", 0, None, 1),
    ("2", "X + 1 / X", 0, None, 1),
    ("X - 1", "X * log(X)", 0, None, 1),
    ("1 + 3 * X", "(1 + X)^3", -3, None, -3),
    ("X^2 / (2 + 2 * X / 3)", "(1 + X) * log(1 + X) - X", 0, None, 0),
    ("2 * (X - 1/2)^2", "kl(X, 1/2)", 0, 1, fmpq(1, 2)),
    ("floor(X)", "X", None, None, 2),
]
# The same in two variables, on the unit square or the positive quadrant.
PAIR_LEMMAS = [
    ("2 * x * y", "x^2 + y^2", None),
    ("sqrt(x * y)", "(x + y) / 2", None),
    ("2 * (x - y)^2", "kl(x, y)", 1),
    ("kl(x, y)", "(x - y)^2 / (y * (1 - y))", 1),
    ("x - y", "x * log(x / y)", None),
    ("exp(y) * (1 + x - y)", "exp(x)", None),
    ("2 * sqrt(x)", "x / sqrt(y) + sqrt(y)", None),
    ("(log(x) + log(y)) / 2", "log((x + y) / 2)", None),
    ("min(x, y)", "2 * x * y / (x + y)", None),
]
# The same from a first integer on, where they are tight.
WHOLE_LEMMAS = [("2^(x - 1)", "factorial(x)", 1), ("x^2", "2^x", 4), ("x", "x^2", 0), ("3 * x", "x^2 + 2", 1)]
WHOLE_LEMMAS += [("1 / x", "1 / 3", 3), ("log(2)", "log(x)", 2), ("1 / 4", "(x - 7/2)^2", 3), ("-1", "(-1)^x", 1)]


def fraction(rng):
    return fmpq(rng.randint(-12, 12), rng.choice([1, 2, 3, 4, 7, 10]))


def term(rng, names, depth):
    if depth == 0:
        return rng.choice(names) if rng.random() < 0.75 else f"({fraction(rng)})"
    shape = rng.choice(SHAPES if rng.random() < 0.92 else RARE_SHAPES)
    return shape.format(a=term(rng, names, depth - 1), b=term(rng, names, rng.randrange(depth)))


def tiny(rng):
    return fmpq(rng.randint(1, 9), 10 ** rng.choice([1, 2, 3, 4, 6, 9, 12, 15, 17, 20, 30, 45]))


def bounded(rng):
    low = abs(fraction(rng)) / 2 if rng.random() < 0.5 else fraction(rng) / 2
    return Range(low, low + fmpq(rng.randint(1, 12), 4), rng.random() < 0.2)


def nudged(rng, ranges, small, large, suspects):
    change = f"{rng.choice('+-')} {tiny(rng)}"
    changed = [large, f"{large} {change}", f"({large}) * (1 {change})"]
    if ranges:
        changed.append(f"{large} {change} * x^{rng.randint(1, 4)}")
    return Claim(ranges, small, rng.choice(changed), rng.random() < 0.2, suspects)


def beside(rng, value):
    """A fraction just above or just below a value."""
    if not abs(arb(value)) < 10**12 or not arb(value).rad() < 1e-60:
        raise Unsure
    if abs(arb(value)) < 1e-60:
        return rng.choice([-1, 0, 1]) * tiny(rng)
    scale = tiny(rng).q
    return fmpq((midpoint(value) * scale).floor() + rng.choice([-1, 0, 0, 1]), scale)


def extreme(rng):
    """A random term, against the least value that a search finds for it."""
    ranges = {name: bounded(rng) for name in "xyz"[: rng.choices([1, 2, 3], [16, 3, 1])[0]]}
    text = term(rng, list(ranges), rng.randint(1, 3))
    function = terms.read(text)
    best = min(({name: own.draw(rng) for name, own in ranges.items()} for _ in range(24)), key=function)
    value = function(best)
    for halvings in range(2, 42):
        for name, step in ((name, fmpq(way, 2**halvings)) for name in ranges for way in (-1, 1)):
            moved = best | {name: best[name] + step}
            if moved[name] in ranges[name] and (lower := function(moved)) < value:
                best, value = moved, lower
    return Claim(ranges, str(beside(rng, value)), text, rng.random() < 0.2, [best])


def closed(rng):
    text = term(rng, ["pi", "e", f"({fraction(rng)})", f"({tiny(rng)})"], rng.randint(1, 4))
    sides = rng.sample([text, str(beside(rng, terms.read(text)({})))], 2)
    return Claim({}, *sides, rng.random() < 0.5)


def lemma(rng):
    """A known inequality, shifted and scaled, on a range that may be a little too long."""
    small, large, low, high, tight = rng.choice(LEMMAS)
    scale, shift = (fmpq(1), fmpq(0)) if rng.random() < 0.4 else (abs(fraction(rng)) or fmpq(1), fraction(rng))
    reach = rng.choice([None, 1, 3])
    low = tight - reach if low is None and reach else low
    high = tight + reach if high is None and reach else high
    slack = tiny(rng) if rng.random() < 0.2 else 0
    ends = [None if end is None else (end + way * slack - shift) / scale for end, way in ((low, -1), (high, 1))]
    small, large = (side.replace("X", f"({scale} * x + {shift})") for side in (small, large))
    return nudged(rng, {"x": Range(*ends, rng.random() < 0.6)}, small, large, [{"x": (tight - shift) / scale}])


def pair_lemma(rng):
    small, large, high = rng.choice(PAIR_LEMMAS)
    ranges = {name: Range(fmpq(0), high and fmpq(high), is_open=True) for name in "xy"}
    return nudged(rng, ranges, small, large, [{"x": fmpq(1, 2), "y": fmpq(1, 2)}])


def whole_lemma(rng):
    small, large, first = rng.choice(WHOLE_LEMMAS)
    own = Range(fmpq(first - rng.choice([0, 0, 1])), rng.choice([None, fmpq(rng.randint(5, 40))]), is_whole=True)
    return nudged(rng, {"x": own}, small, large, [{"x": fmpq(first + step)} for step in (-1, 0, 1)])


def squares(rng):
    """A sum of squares that vanishes at one point, multiplied out in part."""
    root = {name: fraction(rng) for name in "xy"[: rng.randint(1, 2)]}
    parts = [f"({name}^2 - {2 * at} * {name} + {at * at})" for name, at in root.items()]
    large = " + ".join(f"{part} * {rng.choice(['1', '(1 + x^2)', 'exp(x)', part])}" for part in parts)
    ranges = {
        name: rng.choice([Range(None, None), Range(at - 1, at + 2), Range(at, None)]) for name, at in root.items()
    }
    return nudged(rng, ranges, "0", large, [root])


def needle(rng):
    """Plainly true, but perhaps for a narrow dip, a pole or a gap in the domain."""
    own = bounded(rng)
    at, width, depth = own.low + (own.high - own.low) * fmpq(rng.randint(1, 996), 997), tiny(rng), rng.choice([1, 3])
    offset = f"(x - {at})"
    dips = [f"exp(-({offset} / ({width}))^2)", f"max(0, 1 - abs({offset}) / ({width}))"]
    dips += [
        f"{width} / ({width} + {offset}^2)",
        f"{offset} / {offset}",
        f"0 * log({offset}^2 + {depth - 2} * {width})",
    ]
    return Claim(
        {"x": own}, f"{depth} * {rng.choice(dips)}", f"2 + tanh({term(rng, ['x'], 1)})^2 / 2", False, [{"x": at}]
    )


def unrelated(rng):
    """Two random terms, for the rules of signs and monotonicity on unbounded ranges."""
    ranges = {name: rng.choice([Range(None, None), Range(fmpq(0), None, True), bounded(rng)]) for name in "xy"}
    shape, inner = rng.choice(SHAPES + RARE_SHAPES), term(rng, ["x"], rng.randint(0, 1))
    other = term(rng, ["x", "y"], rng.randint(0, 1))
    return Claim(ranges, shape.format(a=inner, b=other), shape.format(a=f"({inner} + abs(y))", b=other))


FAMILIES = {extreme: 30, lemma: 22, closed: 10, squares: 10, needle: 10, unrelated: 10, pair_lemma: 4, whole_lemma: 4}


def generate(rng):
    """A family's name, and one of its claims."""
    (family,) = rng.choices(list(FAMILIES), list(FAMILIES.values()))
    while True:
        ctx.prec = 320
        try:
            return family.__name__, family(rng)
        except (Undefined, Unsure):
            pass
