"""Has Coq confirm what `surebound export --coq` writes. It needs coqc and Coq Interval."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tally import Tally

# Coq must refuse the first goal with 0.02230 in place of 0.02231, or its acceptance would mean nothing.
DECOY = "claim up(sqrt(2 * log(20) / 200 * 0.01) + log(20) / 600, 5) = 0.02231"


def export(binary, path, text=None):
    run = subprocess.run([binary, "export", "--coq", path], input=text, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"cannot export {path}: {run.stderr}")
    return run


def complaint(text):
    """What Coq has against a file, or None."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "claims.v").write_text(text, encoding="utf-8")
        run = subprocess.run(["coqc", "claims.v"], cwd=folder, capture_output=True, text=True, check=False)
    return run.stderr if run.returncode != 0 else None


def check(tally, binary, path):
    run = export(binary, path)
    tally.count("files")
    for reason in re.findall(r"is (not exported: .*)", run.stderr):
        tally.count(f"items {reason}")
    names = re.findall(r"^Theorem (\w+)", run.stdout, re.MULTILINE)
    if names and (error := complaint(run.stdout)):
        tally.fault(f"Coq refuses {path}: {error}")
        return
    for name in names:
        tally.count(f"goals that Coq confirms {'to within 1e-30' if name.endswith('_nearly') else 'as stated'}")
    if names:
        print(f"{len(names):>9}  confirmed in {path}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="proof files, and folders of them")
    parser.add_argument("--binary", default="target/release/surebound")
    arguments = parser.parse_args()
    tally = Tally()
    for path in arguments.paths:
        for file in sorted(path.rglob("*.bound")) if path.is_dir() else [path]:
            check(tally, arguments.binary, file)
    true = export(arguments.binary, "-", DECOY).stdout
    if complaint(true) or not complaint(true.replace("2231", "2230")):
        tally.fault("Coq does not tell 0.02231 from 0.02230")
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
