"""A copy of the trusted modules and their own tests, as a crate that builds quickly."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "target/mutation"
MUTATED = ["approximate", "kernel", "number"]
DEPENDENCIES = r"^(?:half|libm|multiversion|num-[a-z]+|proptest|rayon|rug|serde|serde_json|zerocopy) =.*\n"
PROFILES = '[profile.dev]\ndebug = false\n[profile.dev.package."*"]\nopt-level = 2\n'


def make() -> dict[str, str]:
    """Gives the text of each file."""
    source = COPY / "src"
    shutil.rmtree(source, ignore_errors=True)
    shutil.copytree(ROOT / "tests/kernel", source, copy_function=shutil.copy)
    for module in [*MUTATED, "meter"]:
        shutil.copytree(ROOT / "src" / module, source / module, copy_function=shutil.copy)
    shutil.copytree(ROOT / "proofs/std", COPY / "proofs/std", dirs_exist_ok=True)
    shutil.copy(ROOT / "src/progress.rs", source)
    shutil.copy(ROOT / "tests/mutation/switch.rs", source)
    shutil.copy(ROOT / "Cargo.lock", COPY)
    library = (source / "main.rs").rename(source / "lib.rs")
    modules = "".join(f"pub mod {name};\n" for name in [*MUTATED, "meter", "progress", "switch"])
    library.write_text(f"#![allow(warnings)]\n{library.read_text()}extern crate self as surebound;\n{modules}")
    dependencies = "".join(re.findall(DEPENDENCIES, (ROOT / "Cargo.toml").read_text(), re.MULTILINE))
    package = '[workspace]\n[package]\nname = "surebound"\nedition = "2024"\n'
    (COPY / "Cargo.toml").write_text(f"{package}[dependencies]\n{dependencies}{PROFILES}")
    return {str(path.relative_to(COPY)): path.read_text() for path in source.rglob("*.rs")}


def listing() -> list[dict]:
    files = [f"--file=src/{module}/**" for module in MUTATED]
    return json.loads(subprocess.check_output(["cargo", "mutants", "--list", "--json", *files], cwd=COPY))


def lines_of(span: dict | None) -> Iterator[tuple[str, int]]:
    """Its own, and then that of each macro call that it came from."""
    while span:
        yield span["file_name"], span["line_start"]
        span = span["expansion"] and span["expansion"]["span"]


def build(is_optimised: bool) -> tuple[str | None, list[list[tuple[str, int]]]]:
    """The program of tests, or else the lines that each error points to, the main one first."""
    environment = {**os.environ, "CARGO_PROFILE_DEV_OPT_LEVEL": str(int(is_optimised))}
    command = ["cargo", "test", "--lib", "--no-run", "--quiet", "--message-format=json"]
    output = subprocess.run(command, cwd=COPY, env=environment, capture_output=True, text=True, check=False).stdout
    program, errors = None, []
    for event in map(json.loads, output.splitlines()):
        program = event.get("executable") or program
        if event["reason"] == "compiler-message" and event["message"]["level"] == "error":
            spans = sorted(event["message"]["spans"], key=lambda span: not span["is_primary"])
            errors.append([line for span in spans for line in lines_of(span)])
    return program, errors
