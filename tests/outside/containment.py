"""Whether two ends contain a true value."""

from flint import fmpq
from reals import Undefined, refine


def read_ends(texts):
    return [None if text is None else fmpq(text) for text in texts]


def judge(side_of, ends, bits):
    """`inside`, `outside`, `undefined` or `unsure`, given a way to tell on which side of a number the value lies."""
    precisions = [bits + 64, 2 * bits + 400, 2 * bits + 2500, 4 * bits + 14000]
    try:
        if ends == [None, None]:
            refine(lambda: side_of(fmpq(0)), precisions[:1])
        sides = [0 if end is None else refine(lambda end=end: side_of(end), precisions) for end in ends]
    except Undefined:
        return "undefined"
    if sides[0] == -1 or sides[1] == 1:
        return "outside"
    return "unsure" if None in sides else "inside"


def record(tally, group, verdicts, describe):
    """Counts one enclosure, from the verdicts at some of its arguments."""
    for wrong in {"outside", "undefined"}.intersection(verdicts):
        tally.fault(f"the true value is {wrong}: {describe()}")
    tally.count("enclosures")
    tally.count(f"enclosures: {group}")
    if "unsure" in verdicts:
        tally.count(f"too close to an end for Arb to tell: {group}")


def try_decoy(tally, side_of, ends, bits, describe):
    """An interval just past either end misses the value, and a judge that accepts one proves nothing."""
    for end, outward in zip(ends, (-1, 1), strict=True):
        if end is not None:
            past = end + outward * (abs(end) or 1) / fmpq(2) ** bits
            if judge(side_of, [past, past], bits) == "inside":
                tally.fault(f"a decoy was accepted: {describe()}")
            tally.count("decoys: wrong enclosures that the judge must not accept")
