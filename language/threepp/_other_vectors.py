import math
from typing import Self

from ._checks import expect
from ._scalars import floats


class Vector2:
    """A point or a direction in a plane. Methods change it and return it; operators make a new one."""

    __slots__ = ("x", "y")
    x: float
    y: float

    def __init__(self, x: float = 0, y: float = 0) -> None:
        self.set(x, y)

    def set(self, x: float, y: float) -> Self:
        """Replaces both components."""
        self.x, self.y = floats(x, y)
        return self

    def copy(self, v: Vector2) -> Self:
        """Takes the value of `v`. For a new vector, use `clone`."""
        expect(v, Vector2)
        return self.set(v.x, v.y)

    def clone(self) -> Vector2:
        """An equal vector that belongs to no object."""
        return Vector2(self.x, self.y)

    def add(self, v: Vector2) -> Self:
        """Adds `v` in place."""
        expect(v, Vector2)
        return self.set(self.x + v.x, self.y + v.y)

    def sub(self, v: Vector2) -> Self:
        """Subtracts `v` in place."""
        expect(v, Vector2)
        return self.set(self.x - v.x, self.y - v.y)

    def multiply_scalar(self, s: float) -> Self:
        """Scales it in place."""
        return self.set(self.x * s, self.y * s)

    def normalize(self) -> Self:
        """Makes the length 1. A zero vector stays zero."""
        length = self.length() or 1.0
        return self.set(self.x / length, self.y / length)

    def length(self) -> float:
        """The distance from the origin."""
        return math.hypot(self.x, self.y)

    def dot(self, v: Vector2) -> float:
        """The product of both lengths and the cosine of the angle between them."""
        expect(v, Vector2)
        return self.x * v.x + self.y * v.y

    def distance_to(self, v: Vector2) -> float:
        """The length of the straight line to `v`."""
        return (self - v).length()

    def __add__(self, v: Vector2) -> Vector2:
        return self.clone().add(v)

    def __sub__(self, v: Vector2) -> Vector2:
        return self.clone().sub(v)

    def __mul__(self, s: float) -> Vector2:
        return Vector2(self.x * s, self.y * s)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector2) and self.x == other.x and self.y == other.y

    def __reduce__(self) -> tuple[object, ...]:
        return Vector2, (self.x, self.y)

    def __repr__(self) -> str:
        return f"Vector2({self.x:g}, {self.y:g})"


class Vector4:
    """Four numbers."""

    __slots__ = ("w", "x", "y", "z")
    x: float
    y: float
    z: float
    w: float

    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        self.set(x, y, z, w)

    def set(self, x: float, y: float, z: float, w: float) -> Self:
        """Replaces all four components."""
        self.x, self.y, self.z, self.w = floats(x, y, z, w)
        return self

    def __repr__(self) -> str:
        return f"Vector4({self.x:g}, {self.y:g}, {self.z:g}, {self.w:g})"
