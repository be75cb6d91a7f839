"""The mutants that cargo-mutants lists, and one source text that holds many of them."""

import re
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Mutant:
    number: int
    name: str
    file: str
    start: int
    end: int
    replacement: str
    # Between the braces of its function. None if a copy of those cannot stand beside the original.
    body: tuple[int, int] | None

    def applied(self, text: str, start: int = 0, end: int | None = None) -> str:
        return f"{text[start : self.start]} {self.replacement} {text[self.end : end]}"


def offsets(text: str, span: dict) -> tuple[int, int]:
    lines = text.splitlines(keepends=True)
    start, end = (
        sum(map(len, lines[: span[side]["line"] - 1])) + span[side]["column"] - 1 for side in ("start", "end")
    )
    return start, end


def body_of(text: str, function: dict | None) -> tuple[int, int] | None:
    # Two copies of a closure have different types, and `impl Trait` stands for only one.
    if not function or "impl " in function["return_type"]:
        return None
    start, end = offsets(text, function["span"])
    at, depth = re.compile(r"^[^/\n]*?\bfn \w", re.MULTILINE).search(text, text.rfind("\n", 0, start) + 1).end(), 0
    while text[at] != "{" or depth:
        depth += (text[at] == "(") - (text[at] == ")")
        at += 1
    return at + 1, end - 1


def from_listing(number: int, entry: dict, text: str) -> Mutant:
    start, end = offsets(text, entry["span"])
    return Mutant(
        number, entry["name"], entry["file"], start, end, entry["replacement"], body_of(text, entry["function"])
    )


def switched(text: str, mutants: list[Mutant]) -> tuple[str, dict[int, Mutant]]:
    """The file with a copy of a function's body for each mutant, and the mutant that each added line belongs to."""
    lines, owners, done = [], {}, 0
    for (start, end), together in groupby(sorted(mutants, key=lambda it: it.body), key=lambda it: it.body):
        lines += text[done:start].split("\n")
        for mutant in together:
            copy = f"if crate::switch::is_on({mutant.number}) {{ return {{\n{mutant.applied(text, start, end)}\n}}; }}"
            for line in copy.split("\n"):
                lines.append(line)
                owners[len(lines)] = mutant
        done = start
    # Forced inlining would multiply the copies.
    return "\n".join([*lines, text[done:]]).replace("#[inline(always)]", ""), owners
