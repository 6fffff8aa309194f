from abc import ABCMeta
from typing import Any


class Slotted(ABCMeta):
    """Gives each class of this package `__slots__`, so that assigning a misspelled attribute is an error.

    A script's own subclass takes any attribute, and may have an abstract base too.
    """

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], **options: Any) -> Slotted:
        if members.get("__module__", "").startswith("threepp."):
            members.setdefault("__slots__", ())
        return super().__new__(cls, name, bases, members, **options)


def expect[T](value: object, kind: type[T]) -> T:
    """Raises `TypeError` for a value of the wrong type, before it can cause a more obscure error."""
    if isinstance(value, kind):
        return value
    raise TypeError(f"expected {kind.__name__}, got {type(value).__name__}")
