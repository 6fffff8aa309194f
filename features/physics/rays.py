"""`editor.raycast`."""

from dataclasses import dataclass
from math import hypot, inf

from threepp import _requests as requests
from threepp._bridge import Link
from threepp._checks import expect
from threepp._handles import finite_vector, node_or_none
from threepp._nodes import Object3D, index_of
from threepp._vector import Vector3

_UNBOUNDED = 3.4028234663852886e38


@dataclass(frozen=True, slots=True)
class RaycastHit:
    """Where a ray met a body, in world space."""

    object: Object3D | None
    """The object that carries the body."""
    point: Vector3
    normal: Vector3
    """Of length 1, and pointing out of the surface."""
    distance: float
    """In meters from the origin of the ray."""


def raycast(
    origin: Vector3, direction: Vector3, max_distance: float = _UNBOUNDED, ignore: Object3D | None = None
) -> RaycastHit | None:
    """The nearest body or trigger along a ray, or `None`. A ray that starts in a body hits it, unless it is ignored."""
    if not Link.playing:
        raise RuntimeError("raycast() needs the physics world, which exists only during Play")
    length = hypot(expect(direction, Vector3).x, direction.y, direction.z)
    if not 0 < length < inf:
        raise ValueError(f"a ray needs a direction, and {direction!r} has none")
    if not max_distance > 0:
        raise ValueError(f"max_distance must be above 0, not {max_distance!r}")
    unit = [part / length for part in (direction.x, direction.y, direction.z)]
    ignored = None if ignore is None else index_of(ignore)
    hit = requests.raycast(finite_vector(origin), unit, min(max_distance, _UNBOUNDED), ignored)
    return hit and RaycastHit(node_or_none(hit[0]), Vector3(*hit[1]), Vector3(*hit[2]), hit[3])


EDITOR_EXPORTS = [RaycastHit, raycast]
