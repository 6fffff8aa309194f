import math
from typing import TYPE_CHECKING, Self, overload

from ._checks import expect
from ._vector import Vector3

if TYPE_CHECKING:
    from ._nodes import Object3D


class Box3:
    """A box whose edges follow the axes. Without corners it is empty."""

    __slots__ = ("_max", "_min")

    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(self, min: Vector3, max: Vector3) -> None: ...
    def __init__(self, min: Vector3 | None = None, max: Vector3 | None = None) -> None:
        if min is None and max is None:
            min = Vector3(math.inf, math.inf, math.inf)
            max = min * -1
        self._min, self._max = expect(min, Vector3).clone(), expect(max, Vector3).clone()

    def set_from_object(self, object: Object3D, precise: bool = False) -> Self:
        """Fits `object` and all below it, in world space. `precise` measures each vertex, for a tighter fit."""
        if not hasattr(object, "_world_bounds"):
            raise TypeError(f"expected Object3D, got {type(object).__name__}")
        bounds = object._world_bounds(bool(precise))  # pyright: ignore[reportPrivateUsage]
        self._min, self._max = Vector3(*bounds[:3]), Vector3(*bounds[3:])
        return self

    def min(self) -> Vector3:
        """A copy of the corner with the least coordinates."""
        return self._min.clone()

    def max(self) -> Vector3:
        """A copy of the corner with the greatest coordinates."""
        return self._max.clone()

    def is_empty(self) -> bool:
        """Whether it holds no point at all. A box of size zero holds one."""
        low, high = self._min, self._max
        return low.x > high.x or low.y > high.y or low.z > high.z

    def get_center(self) -> Vector3:
        """Zero for an empty box."""
        return Vector3() if self.is_empty() else (self._min + self._max) * 0.5

    def get_size(self) -> Vector3:
        """The full extent along each axis. Zero for an empty box."""
        return Vector3() if self.is_empty() else self._max - self._min

    def contains_point(self, point: Vector3) -> bool:
        """A point on the surface counts."""
        expect(point, Vector3)
        low, high = self._min, self._max
        return low.x <= point.x <= high.x and low.y <= point.y <= high.y and low.z <= point.z <= high.z

    def __repr__(self) -> str:
        return f"Box3({self._min!r}, {self._max!r})"
