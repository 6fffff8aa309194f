"""`editor.spline_from_object`."""

import re

from threepp import _requests as requests
from threepp._bridge import Link
from threepp._curves import CatmullRomCurve3
from threepp._nodes import Object3D, index_of
from threepp._vector import Vector3

_MIN_POINT_SPACING = 1e-6
_KEYS = {"type", "closed", "tension", "samples", "mesh", "radius", "radialSegments"}


class SplinePath:
    """A spline of the scene. Its shape is read once, and its object's place in the world on every call."""

    __slots__ = ("_curve", "_object")

    def __init__(self, _object: Object3D, _curve: CatmullRomCurve3) -> None:
        self._object, self._curve = _object, _curve

    @property
    def curve(self) -> CatmullRomCurve3:
        """In the spline's own space."""
        return self._curve

    @property
    def closed(self) -> bool:
        """Whether the last point joins the first."""
        return self._curve.closed

    @property
    def tension(self) -> float:
        """Only a `catmullrom` curve uses it."""
        return self._curve.tension

    @property
    def curve_type(self) -> CatmullRomCurve3.CurveType:
        """How the spacing of the points shapes the curve."""
        return self._curve.curve_type

    def get_point_at(self, u: float) -> Vector3:
        """In world space. `u` goes from 0 to 1 by distance, so that a steady `u` gives a steady speed."""
        return self._object.local_to_world(self._curve.get_point_at(u))

    def get_tangent_at(self, u: float) -> Vector3:
        """The direction of travel in world space, with a length of 1."""
        ahead = self._object.local_to_world(self._curve.get_tangent_at(u))
        return (ahead - self._object.local_to_world(Vector3())).normalize()

    def get_length(self) -> float:
        """In the spline's own space, so its scale is not counted."""
        return self._curve.get_length()

    def refresh(self) -> None:
        """Reads the points and settings again. Raises `RuntimeError` if fewer than two points remain."""
        curve = _curve_of(self._object)
        if curve is None:
            raise RuntimeError(f'"{self._object.name}" is no longer a spline with two points in different places')
        self._curve = curve


def spline_from_object(object: Object3D | None) -> SplinePath | None:
    """`None` unless the object is a spline with two points in different places. It works in a generator too."""
    curve = None if object is None or not Link.has_scene else _curve_of(object)
    return None if object is None or curve is None else SplinePath(object, curve)


def _curve_of(object: Object3D) -> CatmullRomCurve3 | None:
    entry = object.get_user_data("spline")
    if not isinstance(entry, str):
        return None
    settings = dict(piece.split("=", 1) for piece in entry.split(";") if "=" in piece)
    if entry != "" and not settings.keys() & _KEYS:
        return None
    closed = settings.get("closed", "").lower() in ("1", "true")
    points: list[Vector3] = []
    for child in object.children:
        is_repeat = bool(points) and child.position.distance_to(points[-1]) <= _MIN_POINT_SPACING
        if not is_repeat and not requests.has_user_data(index_of(child), "splineDerived"):
            points.append(child.position.clone())
    if closed and len(points) > 1 and points[0].distance_to(points[-1]) <= _MIN_POINT_SPACING:
        points.pop()
    if len(points) < 2:
        return None
    kind = CatmullRomCurve3.CurveType.__members__.get(settings.get("type", ""), CatmullRomCurve3.centripetal)
    tension = re.match(r"[-+]?(\d+\.?\d*|\.\d+)", settings.get("tension", ""))
    curve = CatmullRomCurve3(points, closed, kind, min(max(float(tension[0]), 0), 1) if tension else 0.5)
    curve.arc_length_divisions = max(curve.arc_length_divisions, 20 * len(points))
    return curve


EDITOR_EXPORTS = [SplinePath, spline_from_object]
