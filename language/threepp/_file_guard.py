"""Scripts' files are copies in memory. Any operation whose result would differ on the real disk raises an error."""

import functools
import gc
import io
import json
import os
import sys
import tempfile
from collections.abc import Callable
from types import FrameType
from typing import Any

from ._bridge import Link
from ._files import DOCUMENT_FOLDER, links, path_of

_SCRATCH = "/scratch"
_OWN_FOLDERS = ("/dev", "/proc", "/lib", "/home/pyodide", _SCRATCH)
_BUILD = 'HTTP cannot list a folder, so build the level, with "scenewright build" or scenewright/vite'
_exists, _isfile, _isdir = os.path.exists, os.path.isfile, os.path.isdir


class _State:
    has_written = False
    is_collecting = False
    whole_folders: set[str] = set()
    """The folders whose files were all copied, so that listing them gives the right answer."""


def start(whole_folders: list[str]) -> None:
    _State.whole_folders = {path_of(link) for link in whole_folders}
    for folder in (*sorted(_State.whole_folders), _SCRATCH):
        os.makedirs(folder, exist_ok=True)
    tempfile.tempdir = _SCRATCH
    # With every modification time at zero, `written` can tell which files have changed.
    for path in filter(_exists, links):
        os.utime(path, (0, 0))
    sys.addaudithook(_audit)
    # These raise no audit event, and answer False for any OSError.
    for name in ("exists", "lexists", "isfile", "isdir"):
        setattr(os.path, name, _guarded(getattr(os.path, name)))


def written() -> str:
    """The path and the link of each file that scripts have made or changed, as JSON."""
    if not _State.has_written:
        return "[]"
    _close_writers()
    _State.is_collecting = True
    paths = [os.path.join(folder, name) for folder, _, names in os.walk(DOCUMENT_FOLDER) for name in names]
    changed = [path for path in sorted(paths) if _isfile(path) and (path not in links or os.path.getmtime(path))]
    return json.dumps([(path, _shown(path)) for path in changed])


def _close_writers() -> None:
    """Closes the files that scripts left open, text wrappers first, since each layer has a buffer of its own."""
    streams = [each for each in gc.get_objects() if issubclass(type(each), io.IOBase)]
    for stream in sorted(streams, key=lambda each: (type(each) is not io.TextIOWrapper, type(each).__module__ == "_io")):
        try:
            if stream.fileno() > 2 and stream.writable():
                stream.close()
        except (OSError, ValueError, AttributeError):
            # It is closed already, or is no file.
            pass


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            _require_kept(arguments[0])
        elif not _is_import(sys._getframe(1)):  # pyright: ignore[reportPrivateUsage]
            _require_shipped(arguments[0])
    elif event in ("os.listdir", "os.scandir"):
        _require_whole(arguments[0] or ".")
    elif event == "os.mkdir":
        if (path := _users_path(arguments[0])) and not _exists(path):
            _State.whole_folders.add(path)
    elif event == "os.remove":
        _require_own(arguments[0])
    elif event == "os.rename":
        _require_own(arguments[0])
        _require_kept(arguments[1])
    elif event == "os.truncate":
        _require_kept(arguments[0])
    elif event == "sqlite3.connect" and arguments[0] not in (":memory:", ""):
        # A database that is there may only be read.
        if Link.host.keeps_files() or _users_path(arguments[0]) not in links:
            _require_kept(arguments[0])


def _users_path(given: Any) -> str | None:
    """`None` for a descriptor, and for a place that is Python's own."""
    if isinstance(given, int):
        return None
    path = os.path.abspath(os.fsdecode(given))
    return None if any(_is_within(path, folder) for folder in _OWN_FOLDERS) else path


def _is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


def _shown(path: str) -> str:
    return os.path.relpath(path, DOCUMENT_FOLDER) if _is_within(path, DOCUMENT_FOLDER) else path


def _require_kept(given: Any) -> None:
    path = _users_path(given)
    if path is None:
        return
    if not _is_within(path, DOCUMENT_FOLDER):
        raise PermissionError(f"{path} would not be kept. Write below the scene's folder, or use tempfile")
    if not Link.host.keeps_files():
        remedy = "Only Play keeps files: in the editor, or with scenewright play --out DIR"
        raise PermissionError(f"{_shown(path)} would not be kept, because this run has no output folder. {remedy}")
    _State.has_written = True


def _require_own(given: Any) -> None:
    path = _users_path(given)
    if path in links:
        raise PermissionError(f"{links[path]} is on the disk, where scripts cannot move or remove files")


def _is_import(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib"))


def _guarded(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    @functools.wraps(test)
    def guarded(path: Any) -> bool:
        if test(path):
            return True
        if not _is_import(sys._getframe(1)):  # pyright: ignore[reportPrivateUsage]
            _require_shipped(path)
        return False

    return guarded


def _require_shipped(given: Any) -> None:
    """A built level holds only the files that its scripts name, so it cannot tell whether another is there."""
    path = _users_path(given)
    why = path and Link.host.why_missing(path)
    if path is None or why not in ("left out", "unasked") or _exists(path) or _is_known_absent(path):
        return
    if why == "unasked":
        raise RuntimeError(f"{_shown(path)} was not fetched, because no script spells out its name. {_BUILD}")
    raise RuntimeError(f"{_shown(path)} is not in the built level. Spell out its name in the script, and build again")


def _require_whole(given: Any) -> None:
    path = _users_path(given)
    if path is None or path in _State.whole_folders or _State.is_collecting:
        return
    # An import looks only for modules, which have been copied.
    if _is_import(sys._getframe(2)):  # pyright: ignore[reportPrivateUsage]
        return
    if not _isdir(path) and (_is_known_absent(path) or Link.host.why_missing(path) == "absent"):
        return
    # `glob` and `os.walk` would swallow an OSError.
    if Link.host.why_missing(f"{path}/") == "unasked":
        raise RuntimeError(f"the files in {_shown(path)} are unknown. {_BUILD}")
    if Link.host.why_missing(path):
        remedy = "Keep the files in a folder of their own, name it in the script with a slash at its end, and build again"
        raise RuntimeError(f"the folder {_shown(path)} is not whole in the built level, so it cannot be listed. {remedy}")
    remedy = "Name it in a string of the script, and keep it below 10,000 files and 256 MB"
    raise RuntimeError(f"the folder {_shown(path)} was not copied whole, so it cannot be listed. {remedy}")


def _is_known_absent(path: str) -> bool:
    while not _exists(path):
        path = os.path.dirname(path)
    return path in _State.whole_folders or _isfile(path)
