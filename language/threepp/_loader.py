"""From source text to an instance with its stored field values."""

import linecache
import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from types import ModuleType

from ._neighbors import neighbors_importable

_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_INTEGER = re.compile(r"\s*[-+]?\d+")

_modules: dict[str, ModuleType] = {}


class LoadError(Exception):
    """The source ran, but holds no one class that can be used."""


def instantiate(node: int, file_name: str, is_file: bool, source: str, fields: dict[str, str]) -> object:
    # Objects that use one file share its module. Inline source gets a module each.
    key = file_name if is_file else str(node)
    if key not in _modules:
        _modules[key] = run_module(f"scene_script_{node}", file_name, is_file, source)
    stem = re.split(r"[\\/]", file_name)[-1][: -len(".py")] if is_file else None
    chosen = _choose_class(_modules[key], stem)
    instance = chosen()
    for name, text in fields.items():
        value = _typed(chosen, name, text)
        if value is not None:
            setattr(instance, name, value)
    return instance


def run_module(name: str, file_name: str, is_file: bool, source: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    if is_file:
        module.__file__ = file_name
    source = source.removeprefix("\ufeff")
    linecache.cache[file_name] = (len(source), None, [f"{line}\n" for line in re.split(r"\r\n?|\n", source)], file_name)
    with neighbors_importable(os.path.dirname(file_name)) if is_file else nullcontext():
        exec(compile(source, file_name, "exec", dont_inherit=True), module.__dict__)
    return module


def _choose_class(module: ModuleType, stem: str | None) -> type:
    """The same choice that `script-fields.ts` makes for the inspector."""
    found: list[object] = list(vars(module).values())
    classes = list({value: None for value in found if isinstance(value, type) and value.__module__ == module.__name__})
    if not classes:
        raise LoadError("it defines no class. Put start(self, obj) and update(self, dt) in one")

    def having(*names: str) -> list[type]:
        return [each for each in classes if any(hasattr(each, name) for name in names)]

    def named(spell: Callable[[str], str]) -> list[type]:
        return [each for each in classes if stem is not None and spell(each.__name__) == spell(stem)][:1]

    driven = having("update") or having("start", "stop") or having("fixed_update")
    for candidates in (named(str.lower), named(_plain), classes, driven):
        if len(candidates) == 1:
            return candidates[0]
    names = ", ".join(each.__name__ for each in classes)
    raise LoadError(f"it is not clear which class to use: {names}. Let only one have update(), or name the file after it")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _typed(owner: type, name: str, text: str) -> object:
    """Stored values are text, and take the type of the class attribute."""
    default: object = None if name.startswith("_") else getattr(owner, name, None)
    if isinstance(default, bool):
        number = _INTEGER.match(text)
        return int(number[0]) != 0 if number else {"true": True, "false": False}.get(text.lower())
    if isinstance(default, int | float):
        is_real = isinstance(default, float) or _is_declared_float(owner, name)
        number = (_NUMBER if is_real else _INTEGER).match(text)
        return number and (float if is_real else int)(number[0])
    return text if isinstance(default, str) else None


def _is_declared_float(owner: type, name: str) -> bool:
    try:
        return any(getattr(base, "__annotations__", {}).get(name) in (float, "float") for base in owner.__mro__)
    except (NameError, AttributeError):
        return False
