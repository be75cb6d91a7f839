"""A quantified inequality: its text, where to sample it, and its truth at a point."""

from dataclasses import dataclass, field
from functools import cached_property

import terms
from flint import fmpq
from reals import Undefined, is_exact, nonnegative, refine, sign

PRECISIONS = [256, 2048]


@dataclass
class Range:
    """A missing end is unbounded."""

    low: fmpq | None
    high: fmpq | None
    is_open: bool = False
    is_whole: bool = False

    def __str__(self):
        if self.is_whole:
            return f"{self.low}..{'' if self.high is None else self.high}"
        left = "(-inf" if self.low is None else f"{'(' if self.is_open else '['}{self.low}"
        return f"{left}, " + ("inf)" if self.high is None else f"{self.high}{')' if self.is_open else ']'}")

    def __contains__(self, x):
        gaps = ([] if self.low is None else [x - self.low]) + ([] if self.high is None else [self.high - x])
        is_within = all(gap > 0 if self.is_open else gap >= 0 for gap in gaps)
        return is_within and (not self.is_whole or is_exact(x) and x.q == 1)

    def draw(self, rng, centres=()):
        """Anywhere, or at any distance down to 2^-120 from an end, from zero, or from one of the centres."""
        ends = [end for end in (self.low, self.high) if end is not None]
        while True:
            part, kind = fmpq(rng.getrandbits(30), 2**30), rng.random()
            if kind < 0.4 and len(ends) == 2:
                x = self.low + (self.high - self.low) * part
            elif kind < 0.5:
                x = rng.choice([*ends, *centres, fmpq(0)])
            else:
                scale = fmpq(2) ** rng.choice([rng.randint(-3, 5), rng.randint(-120, 0), rng.randint(-20, 20)])
                x = rng.choice([*ends, *centres, fmpq(0)]) + rng.choice([-1, 1]) * part * scale
            x = fmpq(x.floor()) if self.is_whole else x
            if x in self:
                return x


@dataclass
class Claim:
    ranges: dict
    small: str
    large: str
    is_strict: bool = False
    # The points at which its author knows that it is tight, or false.
    suspects: list = field(default_factory=list)

    def __str__(self):
        prefix = ", ".join(f"{name} in {own}" for name, own in self.ranges.items())
        return f"{f'forall {prefix}: ' if prefix else ''}{self.small} {'<' if self.is_strict else '<='} {self.large}"

    @cached_property
    def gap(self):
        return terms.read(f"({self.large}) - ({self.small})")

    def covers(self, point):
        return point.keys() == self.ranges.keys() and all(point[name] in own for name, own in self.ranges.items())

    def holds_at(self, point):
        """None if Arb cannot tell. A comparison with an undefined side is false."""
        try:
            return refine(
                lambda: sign(self.gap(point)) > 0 if self.is_strict else nonnegative(self.gap(point)), PRECISIONS
            )
        except Undefined:
            return False

    def samples(self, rng, count):
        yield from filter(self.covers, self.suspects)
        centres = {name: [point[name] for point in self.suspects] for name in self.ranges}
        for _ in range(count if self.ranges else 1):
            point = {name: own.draw(rng, centres[name]) for name, own in self.ranges.items()}
            # Many inequalities are tight along the diagonal.
            diagonal = {name: point["x"] + rng.choice([0, 1, -1]) * fmpq(1, 2 ** rng.randint(1, 60)) for name in point}
            yield diagonal if len(point) > 1 and rng.random() < 0.15 and self.covers(diagonal) else point
