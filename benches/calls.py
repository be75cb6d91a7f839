"""Prints the milliseconds that one of 1,000 calls of `surebound.check` takes, each with another sample size.

usage: calls.py PROGRAM PROOF
"""

import re
import sys
import time
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, "python")
import surebound

CALLS = 1_000

proof = re.sub(r"\(n = \d+", "(n = size", Path(sys.argv[2]).read_text())
# The program under test stands in for that of a wheel.
with patch("surebound._program._path", return_value=sys.argv[1]):
    start = time.perf_counter()
    bounds = {surebound.check(proof, size=1_000 + 10 * call)[0].bound for call in range(CALLS)}
    print((time.perf_counter() - start) * 1e3 / CALLS)
sys.exit(None in bounds or len(bounds) == 1)
