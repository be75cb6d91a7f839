"""The program's JSON report, as typed values."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

Verdict = Literal["certified", "refuted", "undecided", "rejected", "blocked", "assumed"]


class Enclosure(NamedTuple):
    """The true value lies between these. A `Fraction` is an exact value with no decimal form."""

    lower: Decimal | Fraction
    upper: Decimal | Fraction


@dataclass(frozen=True)
class Event:
    sample: str
    origin: str
    cost: str


@dataclass(frozen=True)
class DataFile:
    name: str
    taken: str
    fingerprint: str
    """Of the numbers that the proof read from it."""


@dataclass(frozen=True)
class Ledger:
    """What a conclusion rests on."""

    probability: str | None
    definitions: list[str]
    fixed: dict[str, list[str]]
    chosen: list[str]
    assumed: list[str]
    restricting: list[str]
    """Those of the assumptions that depend on a sample."""
    observed: list[str]
    read: list[str]
    files: list[DataFile]
    events: list[Event]
    axioms: list[str]


@dataclass(frozen=True)
class Result:
    """One claim, step, conclusion or `show`, on one row if it stands in a `for`, or a declaration that failed."""

    kind: str
    block: str | None
    name: str | None
    line: int
    verdict: Verdict
    statement: str | None
    bound: Decimal | None
    """What a `?` came to, or the bound that is certified for a row. It is rounded outward."""
    interval: Enclosure | None
    """What a `?` at each end came to."""
    vacuous: bool
    """Whether a `?` came to no better than the range of its term."""
    value: str | None
    ledger: Ledger | None
    row: int | None
    label: str | None
    reported: Decimal | None
    shortfall: Decimal | None
    code: str | None
    message: str | None
    notes: list[str]
    help: str | None


@dataclass(frozen=True)
class Joint:
    """The probability that the bounds of all these rows hold together."""

    table: str
    rows: int
    probability: Decimal


@dataclass(frozen=True)
class Results:
    """The results in order. As a condition, it is true only if there are some, and all are certified."""

    items: list[Result]
    tables: list[Joint]

    def __bool__(self) -> bool:
        return bool(self.items) and all(item.verdict == "certified" for item in self.items)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Result:
        return self.items[index]


def read_results(file: dict[str, Any]) -> Results:
    # One row carries the ledger of all the rows of its conclusion.
    ledgers = {(item["block"], item["line"]): _ledger(item["ledger"]) for item in file["items"] if "ledger" in item}
    items = [_result(item, ledgers.get((item["block"], item["line"]))) for item in file["items"]]
    return Results(items, [Joint(it["table"], it["rows"], Decimal(it["probability"])) for it in file.get("tables", [])])


def _ledger(fields: dict[str, Any]) -> Ledger:
    keys = ("probability", "definitions", "chosen", "assumed", "restricting", "observed", "read", "axioms")
    texts = {key: fields[key] for key in keys}
    files = [DataFile(**file) for file in fields["files"]]
    fixed = {entry["before"]: entry["values"] for entry in fields["fixed"]}
    return Ledger(fixed=fixed, files=files, events=[Event(**event) for event in fields["events"]], **texts)


def _result(item: dict[str, Any], ledger: Ledger | None) -> Result:
    def decimal(key: str) -> Decimal | None:
        return Decimal(item[key]) if key in item else None

    ends = item.get("enclosure") if item["kind"] != "show" else None
    bound = decimal("value" if item["kind"] != "show" and "value" in item and not ends else "bound")
    holds = item["kind"] == "conclude" and (bound is not None or item["verdict"] in ("certified", "assumed"))
    optional = ("block", "name", "statement", "value", "row", "label", "code", "message", "help")
    fields: dict[str, Any] = {key: item.get(key) for key in optional}
    return Result(
        kind=item["kind"],
        line=item["line"],
        verdict=item["verdict"],
        bound=bound,
        interval=Enclosure(Decimal(ends["lower"]), Decimal(ends["upper"])) if ends else None,
        vacuous=item.get("vacuous", False),
        ledger=ledger if holds else None,
        reported=decimal("reported"),
        shortfall=decimal("shortfall"),
        notes=item.get("notes", []),
        **fields,
    )
