"""Tries each mutant of the kernel and the numbers against their own tests, and lists those that survive.

cargo-mutants lists the mutants. It would also build each alone, which takes hours. Here nearly all are built into one
program, and each meets only the tests that reach its function, the quickest first.

usage: run.py [--again]    With --again, only the survivors of the last run are tried.
"""

import os
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import crate
from mutant import Mutant, from_listing, switched
from survivors import SURVIVED, unplaced

ENVIRONMENT = {**os.environ, "RUST_BACKTRACE": "0", "PROPTEST_MAX_SHRINK_ITERS": "0", "RUST_MIN_STACK": "100000000"}
# A mutant may lose a limit, and take all the memory.
LIMITED = ["prlimit", "--as=6000000000", "--core=0"]


@dataclass
class Test:
    seconds: float
    name: str
    reached: set[int]


def build_together(texts: dict[str, str], mutants: list[Mutant]) -> tuple[str, list[Mutant]]:
    """The program, and the mutants in it. Those that do not compile are left out."""
    while True:
        owners = {}
        for file, text in texts.items():
            changed, lines = switched(text, [mutant for mutant in mutants if mutant.file == file])
            (crate.COPY / file).write_text(changed)
            owners |= {(file, line): mutant for line, mutant in lines.items()}
        program, errors = crate.build(is_optimised=True)
        if program:
            return program, mutants
        broken = {owners.get(next(filter(owners.__contains__, lines), None)) for lines in errors} - {None}
        if not broken:
            sys.exit(f"the copy in {crate.COPY} does not build, and no mutant is the cause: {errors}")
        mutants = [mutant for mutant in mutants if mutant not in broken]


def measure(program: str) -> list[Test]:
    tests = []
    for name in re.findall(r"^(\S+): test$", subprocess.check_output([program, "--list"], text=True), re.MULTILINE):
        start = time.monotonic()
        command = [*LIMITED, program, "--exact", name, "--nocapture"]
        said = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True).stderr
        reached = set(map(int, re.findall(r"reached mutant (\d+)", said)))
        tests.append(Test(time.monotonic() - start, name, reached))
    return sorted(tests, key=lambda test: test.seconds)


def verdict(program: str, mutant: Mutant, tests: list[Test], patience: int) -> str:
    """A test may take `patience` times as long as it did."""
    for test in tests:
        # The limit is on processor time, so that a busy machine catches no mutant.
        limits = [*LIMITED, f"--cpu={3 + int(patience * test.seconds)}"]
        environment = {**ENVIRONMENT, "MUTANT": str(mutant.number)}
        command = [*limits, program, "--exact", test.name]
        if subprocess.run(command, env=environment, capture_output=True, check=False).returncode:
            return "caught"
    print(f"survived: {mutant.name}", flush=True)
    return "survived"


def try_alone(mutant: Mutant, text: str, tests: list[Test]) -> str:
    (crate.COPY / mutant.file).write_text(mutant.applied(text))
    program, _ = crate.build(is_optimised=False)
    (crate.COPY / mutant.file).write_text(text)
    return verdict(program, mutant, tests, patience=40) if program else "unbuildable"


def main() -> None:
    texts = crate.make()
    mutants = [from_listing(number, entry, texts[entry["file"]]) for number, entry in enumerate(crate.listing())]
    if "--again" in sys.argv:
        earlier = set(map(unplaced, SURVIVED.read_text().splitlines()))
        mutants = [mutant for mutant in mutants if unplaced(mutant.name) in earlier]
    program, together = build_together(texts, [mutant for mutant in mutants if mutant.body])
    tests = measure(program)
    print(f"{len(together)} of {len(mutants)} mutants are in one program, with {len(tests)} tests", flush=True)

    def try_switched(mutant: Mutant) -> str:
        return verdict(program, mutant, [test for test in tests if mutant.number in test.reached], patience=4)

    verdicts = dict.fromkeys(mutants, "unbuildable")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts.update(zip(together, pool.map(try_switched, together), strict=True))
    crate.make()
    verdicts |= {mutant: try_alone(mutant, texts[mutant.file], tests) for mutant in mutants if not mutant.body}
    survived = [mutant.name for mutant in mutants if verdicts[mutant] == "survived"]
    SURVIVED.write_text("".join(f"{name}\n" for name in survived))
    print(", ".join(f"{count} {kind}" for kind, count in Counter(verdicts.values()).items()))


main()
