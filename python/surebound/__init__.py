"""Certified PAC-Bayes and concentration bounds. This module runs the `surebound` program that comes with it."""

import json
import os
import subprocess
from decimal import Decimal
from fractions import Fraction
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ._data import save
from ._results import DataFile, Enclosure, Event, Joint, Ledger, Result, Results, read_results

__all__ = ["DataFile", "Enclosure", "Error", "Event", "Joint", "Ledger", "Result", "Results", "check", "eval"]


class Error(Exception):
    """Nothing could be checked, or a term has no value."""


def check(path_or_text: str | os.PathLike[str], /, **data: object) -> Results:
    """Checks a proof. A string is a path if it is one line that ends in `.bound`.

    Each keyword is declared at the top of the proof, as if by `data name = "file"`.
    """
    if isinstance(path_or_text, str) and ("\n" in path_or_text or not path_or_text.endswith(".bound")):
        text, folder = path_or_text, None
    else:
        path = Path(path_or_text).resolve()
        text, folder = path.read_text(encoding="utf-8"), path.parent
    with TemporaryDirectory() as scratch:
        files = {name: save(name, value, Path(scratch)) for name, value in data.items()}
        # They go on the first line, so that every item keeps its line number.
        declarations = "".join(f'data {name} = "{file}" ' for name, file in files.items())
        output = _run(["check", "-"], declarations + text.removeprefix("\ufeff"), folder)
        return read_results(_document(output.replace(json.dumps(scratch + os.sep, ensure_ascii=False)[1:-1], "")))


def eval(term: str, digits: int = 12) -> Enclosure:
    """Encloses a term, to so many significant digits. If its value is exact, both ends are that value."""
    [item] = _document(_run(["eval", "--digits", str(digits), "--", term], "", None))["items"]
    if item["verdict"] != "certified":
        raise Error(item["message"])
    return Enclosure(_number(item["enclosure"]["lower"]), _number(item["enclosure"]["upper"]))


def _number(text: str) -> Decimal | Fraction:
    return Fraction(text) if "/" in text else Decimal(text)


def _program() -> str:
    for file in metadata.files("surebound") or []:
        if file.name in ("surebound", "surebound.exe"):
            return str(file.locate())
    raise Error("the surebound program is missing: install the wheel again")


def _run(arguments: list[str], text: str, folder: Path | None) -> str:
    command = [_program(), arguments[0], "--format", "json", *arguments[1:]]
    done = subprocess.run(command, input=text, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        raise Error(done.stderr.strip() or f"surebound ended with status {done.returncode}")
    return done.stdout


def _document(output: str) -> dict[str, Any]:
    document = json.loads(output)
    if document["errors"]:
        raise Error("; ".join(document["errors"]))
    file: dict[str, Any] = document["files"][0]
    return file
