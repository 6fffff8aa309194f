"""Subclasses may replace the components with properties, so every method reads and writes them by name."""

import math
from typing import TYPE_CHECKING, Self

# Whole modules, because each of them needs this one in turn.
from . import _matrices, _rotations  # pyright: ignore[reportPrivateUsage]
from ._checks import expect
from ._scalars import divide, not_numbers

if TYPE_CHECKING:
    from ._cameras import Camera


def _expect_camera(camera: Camera) -> None:
    if not hasattr(type(camera), "projection_matrix"):
        raise TypeError(f"expected Camera, got {type(camera).__name__}")


class Vector3:
    """A point or a direction. Methods change it and return it; operators make a new one."""

    __slots__ = ("x", "y", "z")
    x: float
    y: float
    z: float

    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        try:
            self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0
        except TypeError:
            raise not_numbers(x, y, z) from None

    def set(self, x: float, y: float, z: float) -> Self:
        """Replaces all three components."""
        try:
            self.x, self.y, self.z = x + 0.0, y + 0.0, z + 0.0
        except TypeError:
            raise not_numbers(x, y, z) from None
        return self

    def copy(self, v: Vector3) -> Self:
        """Takes the value of `v`. For a new vector, use `clone`."""
        expect(v, Vector3)
        return self.set(v.x, v.y, v.z)

    def clone(self) -> Vector3:
        """An equal vector that belongs to no object."""
        return Vector3(self.x, self.y, self.z)

    def add(self, v: Vector3) -> Self:
        """Adds `v` in place."""
        expect(v, Vector3)
        return self.set(self.x + v.x, self.y + v.y, self.z + v.z)

    def sub(self, v: Vector3) -> Self:
        """Subtracts `v` in place."""
        expect(v, Vector3)
        return self.set(self.x - v.x, self.y - v.y, self.z - v.z)

    def add_scaled_vector(self, v: Vector3, s: float) -> Self:
        """Adds `v * s` in place."""
        expect(v, Vector3)
        return self.set(self.x + v.x * s, self.y + v.y * s, self.z + v.z * s)

    def multiply_scalar(self, s: float) -> Self:
        """Scales it in place."""
        return self.set(self.x * s, self.y * s, self.z * s)

    def negate(self) -> Self:
        """Points it the opposite way."""
        return self.set(-self.x, -self.y, -self.z)

    def normalize(self) -> Self:
        """Makes the length 1. A zero vector stays zero."""
        x, y, z = self.x, self.y, self.z
        length = math.hypot(x, y, z) or 1.0
        return self.set(x / length, y / length, z / length)

    def cross(self, v: Vector3) -> Self:
        """Becomes its cross product with `v`. Clone it first to keep it."""
        expect(v, Vector3)
        x, y, z = self.x, self.y, self.z
        return self.set(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x)

    def lerp(self, v: Vector3, alpha: float) -> Self:
        """Moves toward `v`, all the way at `alpha` = 1."""
        expect(v, Vector3)
        x, y, z = self.x, self.y, self.z
        return self.set(x + (v.x - x) * alpha, y + (v.y - y) * alpha, z + (v.z - z) * alpha)

    def apply_quaternion(self, q: _rotations.Quaternion) -> Self:
        """Turns it about the origin. `q` must have length 1."""
        expect(q, _rotations.Quaternion)
        x, y, z = self.x, self.y, self.z
        i, j, k, w = q.x, q.y, q.z, q.w
        # With u the vector part of q, the result is (1 - 2 u·u) v + 2 (u·v) u + 2 w (u × v).
        own, along, across = 1 - 2 * (i * i + j * j + k * k), 2 * (i * x + j * y + k * z), 2 * w
        return self.set(
            own * x + along * i + across * (j * z - k * y),
            own * y + along * j + across * (k * x - i * z),
            own * z + along * k + across * (i * y - j * x),
        )

    def apply_matrix4(self, m: _matrices.Matrix4) -> Self:
        """Transforms it as a point: translation and perspective apply."""
        cells = expect(m, _matrices.Matrix4).elements()
        x, y, z = self.x, self.y, self.z
        x, y, z, w = [cells[row] * x + cells[row + 4] * y + cells[row + 8] * z + cells[row + 12] for row in range(4)]
        return self.set(x, y, z) if w == 1 else self.set(divide(x, w), divide(y, w), divide(z, w))

    def project(self, camera: Camera) -> Self:
        """From world space to the camera's picture, where each axis runs from -1 to 1."""
        _expect_camera(camera)
        return self.copy(self.clone().apply_matrix4(camera.matrix_world_inverse).apply_matrix4(camera.projection_matrix))

    def unproject(self, camera: Camera) -> Self:
        """The reverse of `project`."""
        _expect_camera(camera)
        return self.copy(self.clone().apply_matrix4(camera.projection_matrix_inverse).apply_matrix4(camera.matrix_world))

    def dot(self, v: Vector3) -> float:
        """The product of both lengths and the cosine of the angle between them."""
        expect(v, Vector3)
        return self.x * v.x + self.y * v.y + self.z * v.z

    def length(self) -> float:
        """The distance from the origin."""
        return math.hypot(self.x, self.y, self.z)

    def length_sq(self) -> float:
        """The length, squared."""
        x, y, z = self.x, self.y, self.z
        return x * x + y * y + z * z

    def distance_to(self, v: Vector3) -> float:
        """The length of the straight line to `v`."""
        expect(v, Vector3)
        return math.hypot(self.x - v.x, self.y - v.y, self.z - v.z)

    def __add__(self, v: Vector3) -> Vector3:
        expect(v, Vector3)
        return Vector3(self.x + v.x, self.y + v.y, self.z + v.z)

    def __sub__(self, v: Vector3) -> Vector3:
        expect(v, Vector3)
        return Vector3(self.x - v.x, self.y - v.y, self.z - v.z)

    def __mul__(self, s: float) -> Vector3:
        return Vector3(self.x * s, self.y * s, self.z * s)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector3) and self.x == other.x and self.y == other.y and self.z == other.z

    def __reduce__(self) -> tuple[object, ...]:
        # Without this, `copy.copy(obj.position)` would still move the object.
        return Vector3, (self.x, self.y, self.z)

    def __repr__(self) -> str:
        return f"Vector3({self.x:g}, {self.y:g}, {self.z:g})"
