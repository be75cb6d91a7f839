"""Checks random enclosures against Arb. It needs python-flint, and `cargo build --example enclose`."""

import argparse
import json
import random
import subprocess
import sys

import formulas
import functions
from tally import Tally

BATCH = 500
# A sum gives about thirty enclosures, and a function one.
SHARE_OF_SUMS = 0.03


def run_batch(driver, rng, tally):
    kinds = [("sum", formulas) if rng.random() < SHARE_OF_SUMS else ("function", functions) for _ in range(BATCH)]
    questions = [(kind, module, module.ask(rng)) for kind, module in kinds]
    lines = [json.dumps({kind: question}) for kind, _, question in questions]
    run = subprocess.run([driver], input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=False)
    answers = run.stdout.splitlines()
    if run.returncode != 0 or len(answers) != len(lines):
        sys.exit(f"the driver stopped at {lines[min(len(answers), BATCH - 1)][:4000]}")
    for (_, module, question), answer in zip(questions, answers, strict=True):
        module.check(rng, tally, question, json.loads(answer))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="check at least this many enclosures")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--driver", default="target/debug/examples/enclose")
    arguments = parser.parse_args()
    rng, tally = random.Random(arguments.seed), Tally()
    while tally.counts["enclosures"] < arguments.count:
        run_batch(arguments.driver, rng, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
