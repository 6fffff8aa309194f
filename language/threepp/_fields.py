"""Attributes whose values live in the player. The key is three.js's name for each."""

# pyright: reportPrivateUsage=false
from collections.abc import Callable
from enum import Enum
from typing import Any, Self, overload

from ._bridge import Link
from ._checks import expect
from ._color import Color, ColorLike, as_color
from ._other_vectors import Vector2
from ._scalars import floats, whole
from ._things import Thing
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
    """Without a key, it is the attribute's own name in camel case."""

    def __init__(self, key: str = "") -> None:
        self.key = key

    def __set_name__(self, owner: type, name: str) -> None:
        first, *rest = name.split("_")
        self.key = self.key or first + "".join(word.title() for word in rest)

    @overload
    def __get__(self, thing: None, owner: type) -> Self: ...
    @overload
    def __get__(self, thing: Thing, owner: type) -> Out: ...
    def __get__(self, thing: Thing | None, owner: type) -> Self | Out:
        return self if thing is None else self.read(thing)

    def __set__(self, thing: Thing, value: In) -> None:
        Link.host.assign(thing._id, self.key, self.checked(value))

    def read(self, thing: Thing) -> Out:
        return Link.host.read(thing._id, self.key)

    def checked(self, value: In) -> Any:
        return value


class Number(Field[float]):
    def read(self, thing: Thing) -> float:
        return float(super().read(thing) or 0)

    def checked(self, value: float) -> float:
        return real(value)


class Whole(Field[int]):
    def checked(self, value: int) -> int:
        return whole(value)


class Flag(Field[bool]):
    def read(self, thing: Thing) -> bool:
        return bool(super().read(thing))

    def checked(self, value: bool) -> bool:
        return flag(value)


class Text(Field[str]):
    def checked(self, value: str) -> str:
        return expect(value, str)


class Choice[T: Enum](Field[T, T]):
    def __init__(self, options: type[T]) -> None:
        super().__init__()
        self.options = options

    def read(self, thing: Thing) -> T:
        return self.options(super().read(thing))

    def checked(self, value: T) -> Any:
        return expect(value, self.options).value


class Slot[T: Thing](Field[T | None, T | None]):
    """Holds another thing, or `None`."""

    def __init__(self, kind: type[T]) -> None:
        super().__init__()
        self.kind = kind

    def read(self, thing: Thing) -> T | None:
        return thing._member(self.key)

    def __set__(self, thing: Thing, value: T | None) -> None:
        thing._link(self.key, None if value is None else expect(value, self.kind))


class Undrawn[Out, In = Out](Field[Out, In]):
    """A setting of threepp's that three.js lacks. It keeps its value and changes nothing."""

    def __init__(self, check: Callable[[In], Out], default: In) -> None:
        super().__init__()
        self.check, self.default = check, default

    def read(self, thing: Thing) -> Out:
        return thing._links.setdefault(self.key, self.check(self.default))

    def __set__(self, thing: Thing, value: In) -> None:
        thing._links[self.key] = self.check(value)


def _part(name: str) -> Any:
    def read(self: _Own) -> float:
        return float(Link.host.read(self.owner._id, f"{self.key}.{name}") or 0)

    def write(self: _Own, value: float) -> None:
        Link.host.assign(self.owner._id, f"{self.key}.{name}", real(value))

    return property(read, write)


class _Own:
    """A value that is a thing's own: changing it changes the thing."""

    __slots__ = ()
    owner: Thing
    key: str

    def __init__(self, owner: Thing, key: str) -> None:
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
    def read(self, thing: Thing) -> Color:
        return _OwnColor(thing, self.key)

    def __set__(self, thing: Thing, value: ColorLike) -> None:
        self.read(thing).copy(value)


class Pair(Field[Vector2]):
    def read(self, thing: Thing) -> Vector2:
        return _OwnVector2(thing, self.key)

    def __set__(self, thing: Thing, value: Vector2) -> None:
        self.read(thing).copy(value)


class Triple(Field[Vector3]):
    def read(self, thing: Thing) -> Vector3:
        return _OwnVector3(thing, self.key)

    def __set__(self, thing: Thing, value: Vector3) -> None:
        self.read(thing).copy(value)


def new_color(value: ColorLike) -> object:
    """As an argument for the player."""
    color = as_color(value)
    return {"make": "Color", "with": [color.r, color.g, color.b]}
