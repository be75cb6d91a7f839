"""Random questions about one function on intervals, and the check of their answers."""

import math
import struct
from functools import partial

import draws
from containment import judge, read_ends, record, try_decoy
from draws import budget, chance, exponent, natural, real, size
from flint import fmpq
from sides import side

DOMAINS = {name: [real, real] for name in ("add", "subtract", "multiply", "divide", "min", "max")}
DOMAINS |= {name: [real] for name in ("negate", "abs", "floor", "ceil", "exp", "sinh", "cosh", "tanh", "normal_cdf")}
DOMAINS |= {"log": [size], "sqrt": [size], "power": [size, real], "powi": [real, exponent], "pi": [natural]}
DOMAINS |= {"factorial": [natural], "binomial": [natural, natural], "normal_quantile": [chance]}
DOMAINS |= {"kl": [chance, chance], "kl_upper": [chance, budget], "kl_lower": [chance, budget]}
DOMAINS |= {name: [natural, natural, chance] for name in ("binom_cdf", "binom_upper", "binom_lower")}
WEIGHTS = {"pi": 0.1, "power": 2, "kl_upper": 3, "kl_lower": 3, "binom_upper": 0.4, "binom_lower": 0.4}
NAMES = [name for name in DOMAINS for _ in range(round(10 * WEIGHTS.get(name, 1)))]
SLOW = {"normal_cdf", "normal_quantile", "binom_cdf", "binom_upper", "binom_lower"}


def span(rng, draw, point):
    """Two ends around a point. None is unbounded."""
    kind = rng.random()
    if draw in (natural, exponent) or kind < 0.6:
        return [point, point]
    if kind < 0.97:
        close = point * (1 - fmpq(rng.randint(1, 9), 2 ** rng.randint(4, 70)))
        return sorted([point, close if kind < 0.8 else draw(rng)])
    return rng.choice([[point, None], [None, point]])


def arguments(rng, name):
    domain = [real, exponent] if name == "power" and rng.random() < 0.3 else DOMAINS[name]
    # Now and then outside the domain, where there must be no answer.
    points = [(real if draw is not exponent and rng.random() < 0.02 else draw)(rng) for draw in domain]
    if name.startswith("binom_"):
        n = rng.getrandbits(rng.choices([3, 6, 10, 14, 20], [300, 400, 270, 28, 2])[0])
        typical = round(n * float(min(abs(points[2]), fmpq(1))) + rng.gauss(0, 1) * math.sqrt(n))
        points[:2] = fmpq(rng.choice([0, 1, n - 1, n, typical, typical, rng.randint(0, n)])), fmpq(n)
    elif name in ("kl", "add", "subtract", "divide") and rng.random() < 0.25:
        cancelling = -points[0] if name == "add" else points[0]
        points[1] = cancelling * (1 - fmpq(rng.randint(0, 9), 2 ** rng.randint(4, 120)))
    elif name == "binomial" and rng.random() < 0.8:
        points.sort(reverse=True)
    return [span(rng, draw, point) for draw, point in zip(domain, points, strict=True)]


def members(rng, low, high):
    """The ends, a point between them, and the places where a function may turn or be undefined."""
    if low == high:
        return [low]
    low, high = high - size(rng) if low is None else low, low + size(rng) if high is None else high
    inside = [fmpq(turn) for turn in (0, 1) if low < turn < high]
    return [low, high, low + (high - low) * fmpq(rng.randint(1, 63), 64), *inside]


def ask(rng):
    name, bits = rng.choice(NAMES), draws.precision(rng)
    bits = min(bits, 2500) if name in SLOW else bits
    operands = [
        [bits if rng.random() < 0.9 else rng.randint(2, bits), *(None if end is None else str(end) for end in ends)]
        for ends in arguments(rng, name)
    ]
    return {"name": name, "operands": operands, "digits": rng.randint(1, 40), "places": rng.randint(-5, 40)}


def check_written(tally, end, written, outward, describe):
    """The end is on the safe side of the value, so what is on the safe side of the end is too."""
    for text in written["decimals"]:
        tally.count("printed bounds")
        mantissa, _, tens = text.partition("e")
        value = fmpq(mantissa.replace(".", "")) / 10 ** len(mantissa.partition(".")[2]) * fmpq(10) ** int(tens or 0)
        if outward * (value - end) < 0:
            tally.fault(f"{text} is printed on the wrong side: {describe()}")
    (float_end,) = struct.unpack("d", struct.pack("Q", written["float"]))
    return draws.exact(float_end) if math.isfinite(float_end) else None


def check(rng, tally, question, answer):
    name, operands = question["name"], question["operands"]
    if answer is None:
        tally.count("questions that got no enclosure")
        return
    bits, ends = max(operand[0] for operand in operands), read_ends(answer["ends"])
    choices = [members(rng, *read_ends(operand[1:])) for operand in operands]
    points = [()]
    for choice in choices:
        points = [(*point, member) for point in points for member in choice]

    def describe():
        return f"{question} gave {str(answer)[:2000]}"

    sides = [partial(side, name, point) for point in points]
    group = f"{name} at 53 bits or fewer" if name in {"kl_upper", "kl_lower", *SLOW} and bits <= 53 else name
    floats = [check_written(tally, *each, describe) for each in zip(ends, answer["written"], (-1, 1), strict=True)]
    verdicts = [judge(side_of, ends, bits) for side_of in sides]
    if rng.random() < 0.05:
        verdicts.append(judge(sides[0], floats, bits))
        try_decoy(tally, sides[0], ends, bits, describe)
    record(tally, group, verdicts, describe)
