"""Fits the interpreter to the player. It limits accidents, and is no sandbox."""

import io
import os
import random
import sys
import time
from typing import NoReturn

from ._bridge import Link


class _Stream(io.TextIOBase):
    def __init__(self, name: str) -> None:
        self._name = name

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        Link.host.write(self._name, text)
        return len(text)


def _sleep(seconds: float, /) -> None:
    # The real one cannot be interrupted.
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _no_shell(*_arguments: object) -> NoReturn:
    raise OSError("scripts cannot start programs")


def prepare(seed: int | None) -> None:
    sys.stdout, sys.stderr, sys.stdin = _Stream("stdout"), _Stream("stderr"), io.StringIO()
    time.sleep = _sleep
    for module in (os, sys.modules["posix"]):
        setattr(module, "system", _no_shell)
    # Every start from the snapshot would otherwise draw the same numbers.
    random.seed(seed)
