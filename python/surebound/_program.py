"""The `surebound` program, which is kept running between calls."""

import atexit
import json
import os
import subprocess
from contextlib import suppress
from functools import cache
from importlib import metadata


class Error(Exception):
    """Nothing could be checked, or a term has no value."""


# Each thread takes one for the length of a call.
_idle: list[subprocess.Popen[bytes]] = []


@cache
def _path() -> str:
    for file in metadata.files("surebound") or []:
        if file.name in ("surebound", "surebound.exe"):
            return str(file.locate())
    raise Error("the surebound program is missing: install the wheel again")


def ask(request: dict[str, object]) -> str:
    """The program's JSON report. One that was idle may have ended since, and then a new one is asked."""
    line = json.dumps(request, ensure_ascii=False).encode() + b"\n"
    with suppress(IndexError):
        if (answer := _exchange(_idle.pop(), line)) is not None:
            return answer
    # In a session of its own, it outlives a Ctrl-C that was meant for other work.
    program = subprocess.Popen(
        [_path(), "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    if (answer := _exchange(program, line)) is None:
        raise Error(f"surebound ended with status {program.returncode}")
    return answer


def _exchange(program: subprocess.Popen[bytes], line: bytes) -> str | None:
    assert program.stdin and program.stdout
    try:
        with suppress(BrokenPipeError):
            program.stdin.write(line)
            program.stdin.flush()
            if (length := program.stdout.readline()) and len(answer := program.stdout.read(int(length))) == int(length):
                _idle.append(program)
                return answer.decode()
    except BaseException:
        _stop(program)
        raise
    _stop(program)
    return None


def _stop(program: subprocess.Popen[bytes]) -> None:
    program.kill()
    with suppress(BrokenPipeError), program:
        pass


@atexit.register
def _stop_all() -> None:
    while _idle:
        _stop(_idle.pop())


def _disown_all() -> None:
    """After a fork they are still the parent's."""
    while _idle:
        program = _idle.pop()
        program.returncode = 0
        _stop(program)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
