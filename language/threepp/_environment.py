"""Fits the interpreter to the player. It limits accidents, and is no sandbox."""

import codecs
import io
import os
import random
import signal
import sys
import time
from collections.abc import Buffer
from typing import Literal, NoReturn

from ._bridge import SCRIPT, Link, control

type Stream = Literal["stdout", "stderr"]


class Overdue(BaseException):
    """The watchdog's interruption. It is no `Exception`, so that `except Exception` lets it through."""


class _Pipe(io.RawIOBase):
    def __init__(self, name: Stream) -> None:
        self.name: Stream = name
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def writable(self) -> bool:
        return True

    def write(self, data: Buffer, /) -> int:
        chunk = bytes(data)
        Link.host.write(self.name, self._decode(chunk))
        return len(chunk)


def _stream(name: Stream) -> io.TextIOWrapper[_Pipe]:
    return io.TextIOWrapper(_Pipe(name), "utf-8", "backslashreplace", "\n", write_through=True)


def _interrupt(*_arguments: object) -> None:
    # The script's call may have returned since the watchdog checked.
    if control[SCRIPT] >= 0:
        raise Overdue


def _sleep(seconds: float, /) -> None:
    # Busy-waits, because the watchdog cannot interrupt the real `time.sleep`.
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _no_shell(*_arguments: object) -> NoReturn:
    raise OSError("scripts cannot start programs")


def _replace_entropy(seed: int) -> None:
    """Seeds everything that would ask the system for random bytes: `Random()`, `uuid4`, numpy and `threepp.rand_*`."""
    entropy = random.Random(f"entropy {seed}")
    plain_seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: int | float | str | bytes | None = None, version: int = 2) -> None:
        plain_seed(self, entropy.getrandbits(128) if a is None else a, version)

    setattr(random.Random, "seed", seed_repeatably)
    setattr(random, "seed", getattr(random, "_inst").seed)
    for module, name in ((os, "urandom"), (sys.modules["posix"], "urandom"), (random, "_urandom")):
        setattr(module, name, entropy.randbytes)


def prepare(seed: int | None) -> None:
    for name, stream in (("stdout", _stream("stdout")), ("stderr", _stream("stderr")), ("stdin", io.StringIO())):
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    signal.signal(signal.SIGINT, _interrupt)
    time.sleep = _sleep
    for module in (os, sys.modules["posix"]):
        setattr(module, "system", _no_shell)
    # Through these a script could reach the player's own JavaScript.
    for name in [name for name in sys.modules if name.partition(".")[0] == "pyodide_js"]:
        del sys.modules[name]
    sys.dont_write_bytecode = True
    # Every start from the snapshot would otherwise draw the same numbers.
    random.seed(seed)
    if seed is not None:
        _replace_entropy(seed)
