"""Attributes whose values live in the player. The key is three.js's name for each."""

# pyright: reportPrivateUsage=false
from collections.abc import Callable
from enum import Enum
from typing import Any, Self, overload

from . import _requests as requests
from ._bridge import Link
from ._checks import expect
from ._color import Color, ColorLike, as_color
from ._object_ref import ObjectRef
from ._other_vectors import Vector2
from ._scalars import floats, whole
from ._vector import Vector3


def real(value: float) -> float:
    (number,) = floats(value)
    if number != number:
        raise ValueError("expected a number, got NaN")
    return number


def flag(value: Any) -> bool:
    if value is not None and not hasattr(value, "__bool__"):
        raise TypeError(f"expected bool, got {type(value).__name__}")
    return bool(value)


class Field[Out, In = Out]:
    """A descriptor for a member of the three.js object. `key` defaults to the attribute's name in camel case."""

    def __init__(self, key: str = "") -> None:
        self.key = key

    def __set_name__(self, owner: type, name: str) -> None:
        first, *rest = name.split("_")
        self.key = self.key or first + "".join(word.title() for word in rest)

    @overload
    def __get__(self, ref: None, owner: type) -> Self: ...
    @overload
    def __get__(self, ref: ObjectRef, owner: type) -> Out: ...
    def __get__(self, ref: ObjectRef | None, owner: type) -> Self | Out:
        return self if ref is None else self.read(ref)

    def __set__(self, ref: ObjectRef, value: In) -> None:
        Link.host.assign(ref._id, self.key, self.checked(value))

    def read(self, ref: ObjectRef) -> Out:
        return Link.host.read(ref._id, self.key)

    def checked(self, value: In) -> Any:
        return value


class Number(Field[float]):
    def read(self, ref: ObjectRef) -> float:
        return float(super().read(ref) or 0)

    def checked(self, value: float) -> float:
        return real(value)


class Whole(Field[int]):
    def checked(self, value: int) -> int:
        return whole(value)


class Flag(Field[bool]):
    def read(self, ref: ObjectRef) -> bool:
        return bool(super().read(ref))

    def checked(self, value: bool) -> bool:
        return flag(value)


class Text(Field[str]):
    def checked(self, value: str) -> str:
        return expect(value, str)


class Choice[T: Enum](Field[T, T]):
    def __init__(self, options: type[T]) -> None:
        super().__init__()
        self.options = options

    def read(self, ref: ObjectRef) -> T:
        return self.options(super().read(ref))

    def checked(self, value: T) -> Any:
        return expect(value, self.options).value


class Slot[T: ObjectRef](Field[T | None, T | None]):
    """Holds another `ObjectRef`, or `None`."""

    def __init__(self, kind: type[T]) -> None:
        super().__init__()
        self.kind = kind

    def read(self, ref: ObjectRef) -> T | None:
        return ref._member(self.key)

    def __set__(self, ref: ObjectRef, value: T | None) -> None:
        ref._link(self.key, None if value is None else expect(value, self.kind))


class Undrawn[Out, In = Out](Field[Out, In]):
    """A setting of threepp's that three.js lacks. It keeps its value and changes nothing."""

    def __init__(self, check: Callable[[In], Out], default: In) -> None:
        super().__init__()
        self.check, self.default = check, default

    def read(self, ref: ObjectRef) -> Out:
        return ref._links.setdefault(self.key, self.check(self.default))

    def __set__(self, ref: ObjectRef, value: In) -> None:
        ref._links[self.key] = self.check(value)


def read_only(key: str) -> Any:
    """A number that cannot be assigned. Declare it as `Final[float]`."""
    return property(lambda ref: float(Link.host.read(ref._id, key)))


def _part(name: str) -> Any:
    def read(self: _Own) -> float:
        return float(Link.host.read(self.owner._id, f"{self.key}.{name}") or 0)

    def write(self: _Own, value: float) -> None:
        Link.host.assign(self.owner._id, f"{self.key}.{name}", real(value))

    return property(read, write)


class _Own:
    """A live view of a member of an `ObjectRef`: changing it changes the owner."""

    __slots__ = ()
    owner: ObjectRef
    key: str

    def __init__(self, owner: ObjectRef, key: str) -> None:
        self.owner, self.key = owner, key


class _OwnColor(_Own, Color):
    __slots__ = ("key", "owner")
    r, g, b = map(_part, "rgb")


class _OwnVector2(_Own, Vector2):
    __slots__ = ("key", "owner")
    x, y = map(_part, "xy")


class _OwnVector3(_Own, Vector3):
    __slots__ = ("key", "owner")
    x, y, z = map(_part, "xyz")


class Tint(Field[Color, ColorLike]):
    def read(self, ref: ObjectRef) -> Color:
        return _OwnColor(ref, self.key)

    def __set__(self, ref: ObjectRef, value: ColorLike) -> None:
        self.read(ref).copy(value)


class Pair(Field[Vector2]):
    def read(self, ref: ObjectRef) -> Vector2:
        return _OwnVector2(ref, self.key)

    def __set__(self, ref: ObjectRef, value: Vector2) -> None:
        self.read(ref).copy(value)


class Triple(Field[Vector3]):
    def read(self, ref: ObjectRef) -> Vector3:
        return _OwnVector3(ref, self.key)

    def __set__(self, ref: ObjectRef, value: Vector3) -> None:
        self.read(ref).copy(value)


def new_color(value: ColorLike) -> requests.Value:
    """A color as an argument of a request."""
    color = as_color(value)
    return {"make": "Color", "with": [color.r, color.g, color.b]}
