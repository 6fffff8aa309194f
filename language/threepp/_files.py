"""The copies of the user's files that scripts can import and open. The document's folder is the current one."""

import importlib
import os
import site
import sys
import zipfile
from typing import Any

from ._bridge import SCRIPT, Link, control

_DOCUMENT_FOLDER = "/scene"
_SCRATCH_FOLDERS = ("/dev/", "/tmp/")

links: dict[str, str] = {}
"""How the document would link to each copied file, by its path here."""


def path_of(link: str) -> str:
    return os.path.normpath(os.path.join(_DOCUMENT_FOLDER, link.replace("\\", "/")))


def place(link: str) -> str:
    """Makes the folder for a file that the player is about to write."""
    path = path_of(link)
    links.setdefault(path, link)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return path


def enter() -> None:
    os.makedirs(_DOCUMENT_FOLDER, exist_ok=True)
    os.chdir(_DOCUMENT_FOLDER)
    importlib.invalidate_caches()
    sys.addaudithook(_notice_writing)


class _Writing:
    has_warned = False


def _notice_writing(event: str, arguments: tuple[Any, ...]) -> None:
    """A log that is silently lost would cost its author a whole run."""
    if event != "open" or _Writing.has_warned or isinstance(arguments[0], int):
        return
    path = os.path.abspath(os.fsdecode(arguments[0]))
    if arguments[2] & (os.O_WRONLY | os.O_RDWR) and not path.startswith(_SCRATCH_FOLDERS):
        _Writing.has_warned = True
        name = path.removeprefix(f"{_DOCUMENT_FOLDER}/")
        text = f"{name} is written in Python's memory only, and is gone when the run ends. Print what you want to keep."
        Link.host.warn(int(control[SCRIPT]), text)


def install(link: str) -> str:
    """Unpacks a wheel. Gives what is wrong with it, if anything."""
    platform = link.removesuffix(".whl").rpartition("-")[2]
    if platform != "any" and not platform.endswith("wasm32"):
        return f"it is built for {platform}. Play takes wheels whose names end in any.whl or wasm32.whl"
    try:
        with zipfile.ZipFile(path_of(link)) as wheel:
            wheel.extractall(site.getsitepackages()[0])
    except Exception as error:
        return f"it cannot be unpacked ({error}). Download it again"
    os.remove(path_of(link))
    return ""
