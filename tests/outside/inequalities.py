"""Checks the verdicts on random inequalities against Arb. It needs python-flint."""

import argparse
import json
import os
import random
import subprocess
import sys

import families
import terms
from claim import PRECISIONS
from flint import ctx
from tally import Tally

BATCH = 50
WITNESS = "this is false at "


def verdicts(binary, claims):
    text = "".join(f"claim {claim}\n" for claim in claims)
    run = subprocess.run(
        [binary, "check", "-", "--format", "json"], input=text, capture_output=True, text=True, check=False
    )
    if run.returncode not in (0, 1):
        sys.exit(f"the checker failed: {run.stderr}\n{text}")
    return json.loads(run.stdout)["files"][0]["items"]


def check_certified(tally, claim, points):
    for point in points:
        holds = claim.holds_at(point)
        tally.count("samples of certified claims" if holds is not None else "samples too close for Arb to tell")
        if holds is False:
            tally.fault(f"certified, but false at {point}: {claim}")
            return


def check_witness(tally, claim, message):
    ctx.prec = PRECISIONS[-1]
    pairs = [pair.split(" = ") for pair in message.removeprefix(WITNESS).split(", ")] if claim.ranges else []
    point = {name: terms.read(value)({}) for name, value in pairs}
    holds = claim.holds_at(point) if claim.covers(point) else True
    if holds:
        tally.fault(f"`{message}` is no witness: {claim}")
    elif holds is None:
        print(f"Arb cannot tell whether {message}: {claim}", flush=True)
    tally.count("witnesses too close for Arb to tell" if holds is None else "witnesses checked")


def check(tally, claim, item, points):
    verdict = item["verdict"]
    tally.count(f"verdict {verdict} {item.get('code', '')}".strip())
    if verdict == "certified":
        check_certified(tally, claim, points)
    elif verdict == "refuted":
        check_witness(tally, claim, item["message"])
        # This measures the sampling: it would have caught these, had they been certified.
        is_caught = any(claim.holds_at(point) is False for point in points)
        tally.count(f"refuted claims that sampling alone {'also finds' if is_caught else 'does not find'} false")
    elif verdict != "undecided" and item.get("code") not in ("undefined", "limit"):
        tally.fault(f"{item['message']}: {claim}")


def processor_seconds():
    """Of this script and of the checker together."""
    return sum(os.times()[:4])


def run_batches(arguments, tally):
    rng, seen = random.Random(arguments.seed), set()
    while len(seen) < arguments.count and processor_seconds() < arguments.seconds:
        batch = []
        while len(batch) < BATCH and len(seen) < arguments.count:
            family, claim = families.generate(rng)
            if str(claim) not in seen:
                seen.add(str(claim))
                batch.append((family, claim))
        items = verdicts(arguments.binary, [claim for _, claim in batch])
        for (family, claim), item in zip(batch, items, strict=True):
            # A generator of its own, so that the later claims do not depend on this verdict.
            check(tally, claim, item, claim.samples(random.Random(f"{arguments.seed} {claim}"), arguments.samples))
            tally.count("claims")
            tally.count(f"claims: {family}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="how many different claims to check")
    parser.add_argument("--samples", type=int, default=300, help="random points for each certified claim")
    parser.add_argument(
        "--seconds", type=float, default=float("inf"), help="start no batch after this much processor time"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--binary", default="target/release/surebound")
    arguments = parser.parse_args()
    tally = Tally()
    try:
        run_batches(arguments, tally)
    except KeyboardInterrupt:
        print("Interrupted. These are the counts so far.")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
