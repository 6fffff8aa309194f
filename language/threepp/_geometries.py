"""Geometries made from a few numbers. The defaults are threepp's, which are not those of three.js."""

from collections.abc import Iterable
from itertools import batched, combinations
from math import pi, prod, tau
from typing import Final

from . import _requests as requests
from ._buffer_geometry import BufferGeometry, coordinates
from ._checks import expect
from ._fields import flag, read_only
from ._scalars import floats, whole
from ._vector import Vector3

_MAX_CELLS = 2_000_000
_MAX_SEGMENTS = 100_000


def _segments(*counts: int) -> list[int]:
    """Checks segment counts, since a mistyped one could exhaust the viewport's memory."""
    checked = [whole(count) for count in counts]
    if min(checked) < 1 or max(checked) > _MAX_SEGMENTS or sum(map(prod, combinations(checked, 2))) > _MAX_CELLS:
        raise ValueError(f"segment counts must be from 1 to {_MAX_SEGMENTS:,} and make at most {_MAX_CELLS:,} cells, not {counts}")
    return checked


def _detail(detail: int) -> int:
    if not 0 <= whole(detail) <= 300:
        raise ValueError(f"detail must be from 0 to 300, not {detail}")
    return whole(detail)


class BoxGeometry(BufferGeometry):
    """A box centered on the origin."""

    width: Final[float] = read_only("parameters.width")
    height: Final[float] = read_only("parameters.height")
    depth: Final[float] = read_only("parameters.depth")

    def __init__(
        self,
        width: float = 1,
        height: float = 1,
        depth: float = 1,
        width_segments: int = 1,
        height_segments: int = 1,
        depth_segments: int = 1,
    ) -> None:
        self._make(
            "BoxGeometry",
            *floats(width, height, depth),
            *_segments(width_segments, height_segments, depth_segments),
        )


class SphereGeometry(BufferGeometry):
    """A sphere, or a part of one. `phi` runs round Y, and `theta` down from the top."""

    radius: Final[float] = read_only("parameters.radius")

    def __init__(
        self,
        radius: float = 1,
        width_segments: int = 16,
        height_segments: int = 12,
        phi_start: float = 0,
        phi_length: float = tau,
        theta_start: float = 0,
        theta_length: float = pi,
    ) -> None:
        self._make(
            "SphereGeometry",
            *floats(radius),
            *_segments(width_segments, height_segments),
            *floats(phi_start, phi_length, theta_start, theta_length),
        )


class PlaneGeometry(BufferGeometry):
    """A rectangle that faces +Z."""

    width: Final[float] = read_only("parameters.width")
    height: Final[float] = read_only("parameters.height")

    def __init__(self, width: float = 1, height: float = 1, width_segments: int = 1, height_segments: int = 1) -> None:
        self._make("PlaneGeometry", *floats(width, height), *_segments(width_segments, height_segments))


class CylinderGeometry(BufferGeometry):
    """A cylinder along Y."""

    def __init__(
        self,
        radius_top: float = 1,
        radius_bottom: float = 1,
        height: float = 1,
        radial_segments: int = 16,
        height_segments: int = 1,
        open_ended: bool = False,
        theta_start: float = 0,
        theta_length: float = tau,
    ) -> None:
        self._make(
            "CylinderGeometry",
            *floats(radius_top, radius_bottom, height),
            *_segments(radial_segments, height_segments),
            flag(open_ended),
            *floats(theta_start, theta_length),
        )


class ConeGeometry(BufferGeometry):
    """A cone that points along +Y."""

    def __init__(
        self,
        radius: float = 1,
        height: float = 1,
        radial_segments: int = 16,
        height_segments: int = 1,
        open_ended: bool = False,
        theta_start: float = 0,
        theta_length: float = tau,
    ) -> None:
        self._make(
            "ConeGeometry",
            *floats(radius, height),
            *_segments(radial_segments, height_segments),
            flag(open_ended),
            *floats(theta_start, theta_length),
        )


class CapsuleGeometry(BufferGeometry):
    """A capsule along Y. `length` is that of the straight part."""

    radius: Final[float] = read_only("parameters.radius")
    length: Final[float] = read_only("parameters.height")

    def __init__(
        self,
        radius: float = 0.5,
        length: float = 1,
        cap_segments: int = 8,
        radial_segments: int = 16,
    ) -> None:
        self._make("CapsuleGeometry", *floats(radius, length), *_segments(cap_segments, radial_segments))


class TorusGeometry(BufferGeometry):
    """A ring round Z."""

    def __init__(
        self,
        radius: float = 1,
        tube: float = 0.4,
        radial_segments: int = 20,
        tubular_segments: int = 64,
        arc: float = tau,
    ) -> None:
        self._make("TorusGeometry", *floats(radius, tube), *_segments(radial_segments, tubular_segments), *floats(arc))


class TorusKnotGeometry(BufferGeometry):
    """A tube that winds `p` times round Z and `q` times through the ring."""

    def __init__(
        self,
        radius: float = 1,
        tube: float = 0.4,
        tubular_segments: int = 64,
        radial_segments: int = 16,
        p: int = 2,
        q: int = 3,
    ) -> None:
        self._make(
            "TorusKnotGeometry",
            *floats(radius, tube),
            *_segments(tubular_segments, radial_segments),
            whole(p), whole(q),
        )


class CircleGeometry(BufferGeometry):
    """A disc that faces +Z."""

    def __init__(
        self,
        radius: float = 1,
        segments: int = 16,
        theta_start: float = 0,
        theta_length: float = tau,
    ) -> None:
        self._make("CircleGeometry", *floats(radius), *_segments(segments), *floats(theta_start, theta_length))


class RingGeometry(BufferGeometry):
    """A disc with a hole, facing +Z."""

    def __init__(
        self,
        inner_radius: float = 0.5,
        outer_radius: float = 1,
        theta_segments: int = 16,
        phi_segments: int = 2,
        theta_start: float = 0,
        theta_length: float = tau,
    ) -> None:
        self._make(
            "RingGeometry",
            *floats(inner_radius, outer_radius),
            *_segments(theta_segments, phi_segments),
            *floats(theta_start, theta_length),
        )


class IcosahedronGeometry(BufferGeometry):
    """Twenty faces, which `detail` divides toward a sphere."""

    def __init__(self, radius: float = 1, detail: int = 0) -> None:
        self._make("IcosahedronGeometry", *floats(radius), _detail(detail))


class OctahedronGeometry(BufferGeometry):
    """Eight faces, which `detail` divides toward a sphere."""

    def __init__(self, radius: float = 1, detail: int = 0) -> None:
        self._make("OctahedronGeometry", *floats(radius), _detail(detail))


class ConvexGeometry(BufferGeometry):
    """The smallest convex shape round at least four points."""

    def __init__(self, points: Iterable[Vector3]) -> None:
        self._bind(requests.derive("hull", [], coordinates(points)))

    def contains_point(self, point: Vector3, tolerance: float = -1) -> bool:
        """Whether it is inside, or at most `tolerance` outside. Below zero, that allows only for rounding."""
        _, numbers = requests.attribute(self._id, "position") or (3, ())
        corners = [Vector3(*each) for each in batched(numbers, 3)]
        margin = tolerance if tolerance >= 0 else 1e-6 * max(corner.length() for corner in corners)
        point = expect(point, Vector3)
        return all((b - a).cross(c - a).normalize().dot(point - a) <= margin for a, b, c in batched(corners, 3))
