"""Random sums over arrays, in hardware floats and in MPFR, and the check of their answers."""

import draws
from containment import judge, read_ends, record, try_decoy
from flint import ctx, fmpq
from reals import FUNCTIONS, ZERO, Undefined, nonnegative, refine, require, sign

UNARY = ["negate", "square", "sqrt", "abs", "tanh"] + 3 * ["exp", "log", "log1p"]
BINARY = ["min", "max"] + 2 * ["add", "subtract", "multiply", "divide"]
KINDS = [*draws.FLOATS, *draws.INTEGERS] + 12 * ["f64"] + 3 * ["exact"]


def ask(rng):
    # Past a block of 64 lanes, a chunk of MPFR's, and a chunk of the hardware's.
    (count,) = rng.choices([1, 4, 20, 70, 300, 8300], [2000, 3000, 4000, 950, 49, 1])
    first, is_tame = rng.choice([0, 1, -7, 10**9]), rng.random() < (0.3 if count < 50 else 0.8)
    steps = []
    for position in range(rng.randint(1, 3)):
        kind, value = rng.choice(KINDS), str(draws.real(rng))
        if position == 0 or rng.random() < 0.6:
            values = [str(draws.stored(rng, kind, is_tame)) for _ in range(count - (rng.random() < 0.01 < count - 1))]
            steps.append({"entry": [kind, values, -first]})
        else:
            steps.append("index" if rng.random() < 0.3 else {"constant": [rng.choice([53, 128]), value, value]})
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        newest, other = len(steps) - 1, rng.randrange(len(steps))
        binary = [rng.choice(BINARY), rng.sample([newest, other], 2)]
        steps.append({"apply": binary if rng.random() < 0.5 else [rng.choice(UNARY), [newest]]})
    # The driver names a term by an enclosure of its index, so that must be exact.
    bits = None if rng.random() < 0.85 else rng.randint((abs(first) + count + 1).bit_length(), 300)
    return {"steps": steps, "first": first, "last": first + count - 1, "bits": bits}


def evaluate(steps, position, index):
    """Only the steps that the value needs are evaluated, as the others may be undefined."""
    match steps[position]:
        case {"entry": [_, values, offset]}:
            require(0 <= index + offset < len(values))
            return fmpq(values[index + offset])
        case {"constant": [_, value, _]}:
            return fmpq(value)
        case {"apply": [name, positions]}:
            return FUNCTIONS[name](*(evaluate(steps, own, index) for own in positions))
    return fmpq(index)


def check_signs(tally, term, indices, doubtful, describe):
    """An index that is not doubtful has a defined term, of the sign that was asked about."""
    for has_sign, excused in zip((nonnegative, lambda x: sign(x) > 0), map(set, doubtful), strict=True):
        for index in indices:
            if index in excused:
                continue
            try:
                holds = refine(lambda index=index, has_sign=has_sign: has_sign(term(index)), [120, 2500])
            except Undefined:
                holds = False
            tally.count("signs of terms" if holds is not None else "signs of terms that Arb cannot tell")
            if holds is False:
                tally.fault(f"index {index} is not doubtful: {describe()}")


def check(rng, tally, question, answer):
    steps, indices, known = question["steps"], range(question["first"], question["last"] + 1), {}
    bits, method = question["bits"] or 56, "MPFR" if question["bits"] else "hardware"

    def term(index):
        if (index, ctx.prec) not in known:
            known[index, ctx.prec] = evaluate(steps, -1, index)
        return known[index, ctx.prec]

    def describe():
        return f"{str(question)[:4000]} gave {str(answer)[:2000]}"

    def total_side(t):
        return sign(sum(map(term, indices), ZERO) - t)

    for index, precision, ends in answer["terms"]:
        # Where hardware floats lose a value, MPFR takes over at a higher precision.
        path = "hardware" if method == "hardware" and precision == 53 else "MPFR"
        verdict = judge(lambda t, index=index: sign(term(index) - t), read_ends(ends), bits)
        record(tally, f"a formula's term, {path}", [verdict], lambda index=index: f"at {index}, {describe()}")
    if answer["total"] is not None:
        ends = read_ends(answer["total"])
        record(tally, f"a formula's sum, {method}", [judge(total_side, ends, bits)], describe)
        if rng.random() < 0.05:
            try_decoy(tally, total_side, ends, bits, describe)
    check_signs(tally, term, indices, answer["doubtful"], describe)
