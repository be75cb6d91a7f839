"""Random exact numbers, weighted toward the places where floating point goes wrong."""

import math
import sys

from flint import fmpq

TWO = fmpq(2)
# Where the hardware functions overflow, underflow, or change their reduction.
LANDMARKS = [0.0, 0.5, 1.0, 2.0, math.sqrt(0.5), math.sqrt(2), math.sqrt(2) - 1, 1 - math.sqrt(0.5), math.log(2) / 2]
LANDMARKS += [5e-324, sys.float_info.min, sys.float_info.max, 2.0**-537, 2.0**512, 2.0**53, 2.0**63, 2.0**-53]
LANDMARKS += [709.782712893384, 708.3964185322641, 744.4400719213812, 745.1332191019411, 750.0]
# The significant bits, and the exponents of the least and the greatest float.
FLOATS = {"f16": (11, -24, 15), "bf16": (8, -133, 127), "f32": (24, -149, 127), "f64": (53, -1074, 1023)}
INTEGERS = {f"i{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)}
INTEGERS |= {f"u{bits}": (0, 2**bits - 1) for bits in (8, 16, 32)}


def exact(x):
    return fmpq(*x.as_integer_ratio())


def precision(rng):
    (most,) = rng.choices([53, 130, 600, 2500, 16384], [4500, 3500, 1950, 48, 2])
    return most if most == 53 and rng.random() < 0.5 else rng.randint(2, most)


def near_landmark(rng):
    x = rng.choice(LANDMARKS) if rng.random() < 0.8 else rng.randint(1, 2150) * math.log(2) / 2
    for _ in range(rng.choice([0, 0, 1, 2, 5])):
        x = math.nextafter(x, rng.choice([0.0, sys.float_info.max]))
    return exact(x)


def size(rng):
    """A number that is not negative."""
    kind = rng.randrange(10)
    if kind == 0:
        return near_landmark(rng)
    if kind == 1:
        return fmpq(rng.randint(0, 40), rng.choice([1, 1, 2, 3, 4, 10]))
    if kind == 2:
        return fmpq(rng.getrandbits(rng.randint(1, 90)), 1 + rng.getrandbits(rng.randint(1, 90)))
    if kind == 3:
        return 1 + rng.choice([-1, 1]) * exact(rng.random()) / TWO ** rng.randint(1, rng.choice([60, 200]))
    if kind == 4:
        return rng.getrandbits(rng.randint(1, 53)) * TWO**-1074
    bits, reach = rng.choice([3, 24, 53, 53, 53, 200]), rng.choice([2, 4, 11, 11, 64, 1100, 1100, 3000])
    return rng.getrandbits(bits) * TWO ** (rng.randint(-reach, reach) - bits)


def real(rng):
    return size(rng) * rng.choice([-1, 1])


def chance(rng):
    if rng.random() < 0.4:
        return exact(rng.random() ** rng.choice([1, 1, 4]))
    x = size(rng)
    x = x if x <= 1 else 1 / x
    return x if rng.random() < 0.7 else 1 - x


def budget(rng):
    return exact(10 ** rng.uniform(-9, 1.5)) if rng.random() < 0.6 else size(rng)


def natural(rng):
    return fmpq(rng.getrandbits(rng.randint(1, rng.choice([4, 8, 12, 12, 30, 80]))))


def exponent(rng):
    return rng.choice([-1, 1]) * fmpq(rng.getrandbits(rng.choice([2, 3, 3, 6, 12, 62])))


def stored(rng, kind, is_tame):
    """A value that an array of this kind holds exactly. A tame one is positive and of moderate size."""
    if kind in INTEGERS:
        low, high = INTEGERS[kind]
        return fmpq(rng.randint(1, 100) if is_tame else rng.choice([low, high, 0] + 5 * [rng.randint(low, high)]))
    if kind not in FLOATS:
        return fmpq(rng.randint(1, 10**6), 10 ** rng.randint(5, 7)) if is_tame else real(rng)
    bits, least, greatest = FLOATS[kind]
    if is_tame:
        return rng.randint(1, 2**bits - 1) * TWO ** (rng.randint(-3, 3) - bits)
    if kind == "f64" and rng.random() < 0.3:
        return rng.choice([-1, 1]) * near_landmark(rng)
    shift = rng.choice([least, rng.randint(least, greatest + 1 - bits), rng.randint(-12, 10) - bits])
    return rng.choice([-1, 1, 1]) * rng.getrandbits(bits) * TWO**shift
