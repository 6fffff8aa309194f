"""The modules beside script files. Two folders may each have a `helpers.py`, and each script gets its own."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from os.path import isdir, isfile
from types import ModuleType

_by_folder: dict[str, dict[str, ModuleType]] = {}


@contextmanager
def neighbors_importable(folder: str) -> Generator[None]:
    """For as long as the body of a script in that folder runs."""
    for name in [name for modules in _by_folder.values() for name in modules if _has_module(folder, name)]:
        sys.modules.pop(name, None)
    own = _by_folder.setdefault(folder, {})
    sys.modules.update(own)
    before = set(sys.modules)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        if folder in sys.path:
            sys.path.remove(folder)
        own.update({name: sys.modules[name] for name in sys.modules.keys() - before if _has_module(folder, name)})


def _has_module(folder: str, name: str) -> bool:
    path = os.path.join(folder, name.partition(".")[0])
    return isdir(path) or isfile(f"{path}.py")
