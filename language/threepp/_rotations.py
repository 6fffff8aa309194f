import math
from enum import Enum
from typing import Self

from . import _vector  # pyright: ignore[reportPrivateUsage]
from ._checks import expect
from ._scalars import not_numbers

type Four = tuple[float, float, float, float]


class RotationOrder(Enum):
    """The order in which an `Euler` turns about its own axes."""

    XYZ = 0
    YZX = 1
    ZXY = 2
    XZY = 3
    YXZ = 4
    ZYX = 5


class Euler:
    """A rotation as three angles in radians."""

    __slots__ = ("order", "x", "y", "z")
    x: float
    y: float
    z: float
    order: RotationOrder

    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        self.order = RotationOrder.XYZ
        self.set(x, y, z)

    def set(self, x: float, y: float, z: float) -> Self:
        """Replaces the angles and keeps the order."""
        try:
            self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0
        except TypeError:
            raise not_numbers(x, y, z) from None
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Euler, (self.x, self.y, self.z), (None, {"order": self.order})

    def __repr__(self) -> str:
        return f"Euler({self.x:g}, {self.y:g}, {self.z:g})"


class Quaternion:
    """A rotation. Methods change it and return it."""

    __slots__ = ("w", "x", "y", "z")
    x: float
    y: float
    z: float
    w: float

    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        self.set(x, y, z, w)

    def set(self, x: float, y: float, z: float, w: float) -> Self:
        """Replaces all four components, without normalising them."""
        try:
            self.x, self.y, self.z, self.w = x + 0.0, y + 0.0, z + 0.0, w + 0.0
        except TypeError:
            raise not_numbers(x, y, z, w) from None
        return self

    def set_from_euler(self, euler: Euler) -> Self:
        """Becomes the same rotation as `euler`, in its order."""
        order = expect(expect(euler, Euler).order, RotationOrder)
        return self.set(*quaternion_from_angles((euler.x, euler.y, euler.z), order))

    def set_from_axis_angle(self, axis: _vector.Vector3, angle: float) -> Self:
        """`axis` must have length 1."""
        expect(axis, _vector.Vector3)
        sine = math.sin(angle / 2)
        return self.set(axis.x * sine, axis.y * sine, axis.z * sine, math.cos(angle / 2))

    def normalize(self) -> Self:
        """Makes the length 1. All zeros become no rotation."""
        length = math.hypot(*parts_of(self))
        return self.set(*(part / length for part in parts_of(self))) if length else self.set(0, 0, 0, 1)

    def invert(self) -> Self:
        """Becomes the opposite rotation. Its length must be 1."""
        return self.set(-self.x, -self.y, -self.z, self.w)

    def slerp(self, qb: Quaternion, t: float) -> Self:
        """Turns toward `qb` the short way, all of it at `t` = 1."""
        pairs = list(zip(parts_of(self), parts_of(expect(qb, Quaternion))))
        cosine = sum(a * b for a, b in pairs)
        angle = math.acos(min(1.0, abs(cosine)))
        own, other = (1 - t, t) if angle < 1e-6 else (math.sin((1 - t) * angle), math.sin(t * angle))
        other = -other if cosine < 0 else other
        return self.set(*(own * a + other * b for a, b in pairs)).normalize()

    def __reduce__(self) -> tuple[object, ...]:
        return Quaternion, parts_of(self)

    def __repr__(self) -> str:
        return f"Quaternion({self.x:g}, {self.y:g}, {self.z:g}, {self.w:g})"


def parts_of(q: Quaternion) -> Four:
    return (q.x, q.y, q.z, q.w)


def product(a: Four, b: Four) -> Four:
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by + ay * bw + az * bx - ax * bz,
        aw * bz + az * bw + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def quaternion_from_angles(angles: tuple[float, ...], order: RotationOrder) -> Four:
    result: Four = (0.0, 0.0, 0.0, 1.0)
    for axis in map("XYZ".index, order.name):
        sine = math.sin(angles[axis] / 2)
        result = product(result, (sine * (axis == 0), sine * (axis == 1), sine * (axis == 2), math.cos(angles[axis] / 2)))
    return result


def angles_from_quaternion(q: tuple[float, ...], order: RotationOrder) -> list[float]:
    i, j, k = map("XYZ".index, order.name)
    # Orders that are not a cyclic shift of XYZ are the mirror image of those that are.
    sign = 1 if (j - i) % 3 == 1 else -1
    length = math.hypot(*q) or 1.0
    a, b, c, w = q[i] / length, q[j] / length, sign * q[k] / length, q[3] / length
    sine = max(-1.0, min(1.0, 2 * (a * c + b * w)))
    angles = [0.0, 0.0, 0.0]
    angles[j] = math.asin(sine)
    if abs(sine) < 0.9999999:
        angles[i] = math.atan2(2 * (a * w - b * c), 1 - 2 * (a * a + b * b))
        angles[k] = sign * math.atan2(2 * (c * w - a * b), 1 - 2 * (b * b + c * c))
    else:
        angles[i] = math.atan2(2 * (a * w + b * c), 1 - 2 * (a * a + c * c))
    return angles
