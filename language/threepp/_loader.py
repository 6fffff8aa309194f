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
_EXPECTED: dict[type, str] = {bool: "true or false", int: "a whole number", float: "a number"}

_modules: dict[str, ModuleType] = {}
_serial_numbers: dict[int, tuple[int, object]] = {}
"""By `id()`. The instance is kept so that no other can take its address."""


class LoadError(Exception):
    """The source ran, but holds no one class that can be used."""


def instantiate(node: int, file_name: str, is_file: bool, source: str) -> object:
    # Objects that use one file share its module. Inline source gets a module each.
    key = file_name if is_file else str(node)
    if key not in _modules:
        _modules[key] = run_module(f"scene_script_{node}", file_name, is_file, source)
    stem = re.split(r"[\\/]", file_name)[-1][: -len(".py")] if is_file else None
    script_class = _choose_class(_modules[key], stem)
    if script_class.__hash__ is object.__hash__:
        setattr(script_class, "__hash__", _serial_number)
    return script_class()


def forget(node: int) -> None:
    """Frees the module of an inline script."""
    if _modules.pop(str(node), None):
        del sys.modules[f"scene_script_{node}"]


def _serial_number(instance: object) -> int:
    """A hash that does not depend on the address, so that a set of scripts has the same order wherever the scene plays."""
    return _serial_numbers.setdefault(id(instance), (len(_serial_numbers), instance))[0]


def set_fields(instance: object, fields: dict[str, str]) -> list[str]:
    """Gives what is wrong with each stored value that is not used as written."""
    problems: list[str] = []
    for name, text in fields.items():
        kind = _kind_of(type(instance), name)
        if kind is None:
            problems.append(f"script.{name} is not a field of {type(instance).__name__}. Correct or remove it in scriptFields.")
            continue
        value, is_whole = _typed(kind, text)
        if value is not None:
            setattr(instance, name, value)
        if not is_whole:
            problems.append(f'script.{name} is "{text}". Make it {_EXPECTED[kind]}.')
    return problems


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


def _kind_of(owner: type, name: str) -> type | None:
    """Stored values are text, and take the type of the class attribute."""
    default: object = None if name.startswith("_") else getattr(owner, name, None)
    kind = next((each for each in (bool, int, float, str) if isinstance(default, each)), None)
    return float if kind is int and _is_declared_float(owner, name) else kind


def _typed(kind: type, text: str) -> tuple[object, bool]:
    """The value, and whether it is all that the text says. As in threepp, a number ends at the first other character."""
    if kind is str:
        return text, True
    number = (_NUMBER if kind is float else _INTEGER).match(text)
    if kind is bool:
        value = int(number[0]) != 0 if number else {"true": True, "false": False}.get(text.lower())
        return value, value is not None
    if not number:
        return None, False
    return kind(number[0]), bool(_NUMBER.fullmatch(text.strip())) and float(text) == float(number[0])


def _is_declared_float(owner: type, name: str) -> bool:
    try:
        return any(getattr(base, "__annotations__", {}).get(name) in (float, "float") for base in owner.__mro__)
    except (NameError, AttributeError):
        return False
