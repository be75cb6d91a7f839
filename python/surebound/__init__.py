"""Certified PAC-Bayes and concentration bounds. This module runs the `surebound` program that comes with it."""

import json
import os
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ._data import save
from ._program import Error, ask
from ._results import DataFile, Enclosure, Event, Joint, Ledger, Result, Results, read_results

__all__ = ["DataFile", "Enclosure", "Error", "Event", "Joint", "Ledger", "Result", "Results", "check", "eval"]

MAX_DIGITS = 1000


def check(path_or_text: str | os.PathLike[str], /, **data: object) -> Results:
    """Checks a proof. A string is a path if it is one line that ends in `.bound`.

    Each keyword is declared at the top of the proof, as if by `data name = "file"`.
    """
    if isinstance(path_or_text, str) and ("\n" in path_or_text or not path_or_text.endswith(".bound")):
        text, folder = path_or_text, os.getcwd()
    else:
        path = Path(path_or_text).resolve()
        text, folder = path.read_text(encoding="utf-8"), str(path.parent)
    text = text.removeprefix("\ufeff")
    if not data:
        return read_results(_document(ask({"text": text, "folder": folder})))
    with TemporaryDirectory() as scratch:
        files = {name: save(name, value, Path(scratch)) for name, value in data.items()}
        # They go on the first line, so that every item keeps its line number.
        declarations = "".join(f'data {name} = "{file}" ' for name, file in files.items())
        output = ask({"text": declarations + text, "folder": folder})
        return read_results(_document(output.replace(json.dumps(scratch + os.sep, ensure_ascii=False)[1:-1], "")))


def eval(term: str, digits: int = 12) -> Enclosure:
    """Encloses a term, to so many significant digits. If its value is exact, both ends are that value."""
    if not 1 <= digits <= MAX_DIGITS:
        raise Error(f"digits must be from 1 to {MAX_DIGITS}, and not {digits}")
    [item] = _document(ask({"term": term, "digits": int(digits)}))["items"]
    if item["verdict"] != "certified":
        raise Error(item["message"])
    return Enclosure(_number(item["enclosure"]["lower"]), _number(item["enclosure"]["upper"]))


def _number(text: str) -> Decimal | Fraction:
    return Fraction(text) if "/" in text else Decimal(text)


def _document(output: str) -> dict[str, Any]:
    document = json.loads(output)
    if document["errors"]:
        raise Error("; ".join(document["errors"]))
    file: dict[str, Any] = document["files"][0]
    return file
