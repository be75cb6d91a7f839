"""What a long run has checked, and what it has found wrong."""

from collections import Counter

MAX_SHOWN = 20


class Tally:
    def __init__(self):
        self.counts = Counter()
        self.faults = 0

    def count(self, what):
        self.counts[what] += 1

    def fault(self, message):
        self.faults += 1
        if self.faults <= MAX_SHOWN:
            print(f"FAULT: {message}", flush=True)

    def finish(self):
        """Prints the counts, and gives the exit code."""
        for what, count in sorted(self.counts.items()):
            print(f"{count:>9}  {what}")
        print(f"{self.faults:>9}  faults")
        return 1 if self.faults else 0
