import math
from typing import Self

from ._checks import expect
from ._rotations import Quaternion


class Vector3:
    """A point or a direction. Methods change it and return it; operators make a new one."""

    __slots__ = ("x", "y", "z")
    x: float
    y: float
    z: float

    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0

    def set(self, x: float, y: float, z: float) -> Self:
        self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0
        return self

    def copy(self, v: Vector3) -> Self:
        v = expect(v, Vector3)
        return self.set(v.x, v.y, v.z)

    def clone(self) -> Vector3:
        return Vector3(self.x, self.y, self.z)

    def add(self, v: Vector3) -> Self:
        return self.add_scaled_vector(v, 1.0)

    def sub(self, v: Vector3) -> Self:
        return self.add_scaled_vector(v, -1.0)

    def add_scaled_vector(self, v: Vector3, s: float) -> Self:
        v = expect(v, Vector3)
        return self.set(self.x + v.x * s, self.y + v.y * s, self.z + v.z * s)

    def multiply_scalar(self, s: float) -> Self:
        return self.set(self.x * s, self.y * s, self.z * s)

    def negate(self) -> Self:
        return self.multiply_scalar(-1.0)

    def normalize(self) -> Self:
        """Makes the length 1. A zero vector stays zero."""
        return self.multiply_scalar(1 / (self.length() or 1))

    def cross(self, v: Vector3) -> Self:
        v = expect(v, Vector3)
        x, y, z = self.x, self.y, self.z
        return self.set(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x)

    def lerp(self, v: Vector3, alpha: float) -> Self:
        return self.add_scaled_vector(expect(v, Vector3) - self, alpha)

    def apply_quaternion(self, q: Quaternion) -> Self:
        q = expect(q, Quaternion)
        axis = Vector3(q.x, q.y, q.z)
        twice = axis.clone().cross(self).multiply_scalar(2.0)
        return self.add_scaled_vector(twice, q.w).add(axis.cross(twice))

    def dot(self, v: Vector3) -> float:
        v = expect(v, Vector3)
        return self.x * v.x + self.y * v.y + self.z * v.z

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def length_sq(self) -> float:
        return self.dot(self)

    def distance_to(self, v: Vector3) -> float:
        return (self - v).length()

    def __add__(self, v: Vector3) -> Vector3:
        return self.clone().add(v)

    def __sub__(self, v: Vector3) -> Vector3:
        return self.clone().sub(v)

    def __mul__(self, s: float) -> Vector3:
        return Vector3(self.x * s, self.y * s, self.z * s)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector3) and (self.x, self.y, self.z) == (other.x, other.y, other.z)

    def __repr__(self) -> str:
        return f"Vector3({self.x:g}, {self.y:g}, {self.z:g})"
