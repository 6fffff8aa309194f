import math
from bisect import bisect_right
from collections.abc import Iterable
from enum import Enum
from itertools import accumulate, pairwise
from typing import ClassVar

from ._checks import expect
from ._scalars import clamp, floats, whole
from ._vector import Vector3

type Point = tuple[float, ...]
type Span = list[tuple[float, float, float, float]]
"""For each axis, a cubic's coefficients from the constant upward."""

_TANGENT_STEP = 1e-4
_MIN_KNOT_GAP = 1e-4


class CatmullRomCurve3:
    """A smooth curve through its points. `t` gives each span an equal share of 0 to 1; `u` goes by distance."""

    class CurveType(Enum):
        """How the spacing of the points shapes the curve. `centripetal` never makes a cusp within a span."""

        centripetal = 0
        chordal = 1
        catmullrom = 2

    centripetal: ClassVar[CurveType] = CurveType.centripetal
    chordal: ClassVar[CurveType] = CurveType.chordal
    catmullrom: ClassVar[CurveType] = CurveType.catmullrom

    __slots__ = ("_closed", "_curve_type", "_divisions", "_lengths", "_points", "_spans", "_tension")
    _lengths: list[float]
    _spans: dict[int, Span]

    def __init__(
        self,
        points: Iterable[Vector3] = (),
        closed: bool = False,
        curve_type: CurveType = CurveType.centripetal,
        tension: float = 0.5,
    ) -> None:
        self.points, self.closed, self.curve_type, self.tension = points, closed, curve_type, tension
        self.arc_length_divisions = 200

    @property
    def points(self) -> list[Vector3]:
        """Copies. To change the curve, assign a list."""
        return [Vector3(*point) for point in self._points]

    @points.setter
    def points(self, value: Iterable[Vector3]) -> None:
        vectors = (expect(point, Vector3) for point in value)
        self._points: list[Point] = [tuple(floats(v.x, v.y, v.z)) for v in vectors]
        self.update_arc_lengths()

    @property
    def closed(self) -> bool:
        """Whether the last point joins the first."""
        return self._closed

    @closed.setter
    def closed(self, value: bool) -> None:
        self._closed = bool(value)
        self.update_arc_lengths()

    @property
    def curve_type(self) -> CurveType:
        """How the spacing of the points shapes the curve."""
        return self._curve_type

    @curve_type.setter
    def curve_type(self, value: CurveType) -> None:
        self._curve_type = expect(value, self.CurveType)
        self.update_arc_lengths()

    @property
    def tension(self) -> float:
        """Only for the `catmullrom` type, where 0 gives straight lines."""
        return self._tension

    @tension.setter
    def tension(self, value: float) -> None:
        (self._tension,) = floats(value)
        self.update_arc_lengths()

    @property
    def arc_length_divisions(self) -> int:
        """How many straight pieces distances are measured over."""
        return self._divisions

    @arc_length_divisions.setter
    def arc_length_divisions(self, value: int) -> None:
        self._divisions = _at_least_one(value)
        self.update_arc_lengths()

    def get_point(self, t: float) -> Vector3:
        """Outside 0 to 1, a closed curve goes round again and an open one stays at its end."""
        return Vector3(*self._point(self._within(t)))

    def get_point_at(self, u: float) -> Vector3:
        """The point at this fraction of the length."""
        return Vector3(*self._point(self._t_at(u)))

    def get_tangent(self, t: float) -> Vector3:
        """The direction of travel, with length 1."""
        t = self._within(t)
        behind, ahead = self._point(max(0.0, t - _TANGENT_STEP)), self._point(min(1.0, t + _TANGENT_STEP))
        return Vector3(*ahead).sub(Vector3(*behind)).normalize()

    def get_tangent_at(self, u: float) -> Vector3:
        """The direction of travel at this fraction of the length."""
        return self.get_tangent(self._t_at(u))

    def get_points(self, divisions: int = 5) -> list[Vector3]:
        """`divisions` + 1 points at equal steps of `t`."""
        return [self.get_point(t) for t in _steps(divisions)]

    def get_spaced_points(self, divisions: int = 5) -> list[Vector3]:
        """`divisions` + 1 points at equal distances along the curve."""
        return [self.get_point_at(u) for u in _steps(divisions)]

    def get_length(self) -> float:
        """The distance from end to end, along the curve."""
        return self._measured()[-1]

    def get_lengths(self) -> list[float]:
        """The distance covered at each of `arc_length_divisions` equal steps of `t`, after a first 0."""
        return self._measured().copy()

    def update_arc_lengths(self) -> None:
        """Has the curve measured again. Assigning any field does this already."""
        self._lengths, self._spans = [], {}

    def _within(self, fraction: float) -> float:
        if not math.isfinite(fraction):
            raise ValueError(f"a place on a curve must be a finite number, not {fraction}")
        return fraction % 1 if self._closed and fraction != 1 else clamp(fraction, 0, 1)

    def _measured(self) -> list[float]:
        if not self._lengths:
            pieces = pairwise(map(self._point, _steps(self._divisions)))
            self._lengths = list(accumulate((math.dist(*piece) for piece in pieces), initial=0.0))
        return self._lengths

    def _t_at(self, u: float) -> float:
        lengths = self._measured()
        distance = self._within(u) * lengths[-1]
        piece = min(bisect_right(lengths, distance), self._divisions) - 1
        start, end = lengths[piece : piece + 2]
        return (piece + ((distance - start) / (end - start) if end > start else 0)) / self._divisions

    def _point(self, t: float) -> Point:
        if len(self._points) < 2:
            raise RuntimeError(f"a curve needs at least 2 points, and this one has {len(self._points)}")
        count = len(self._points) - (not self._closed)
        index = min(int(t * count), count - 1)
        if index not in self._spans:
            self._spans[index] = self._fit(index)
        s = t * count - index
        return tuple([a + s * (b + s * (c + s * d)) for a, b, c, d in self._spans[index]])

    def _control(self, index: int) -> Point:
        """An open curve has one more point past each end: its neighbor, mirrored."""
        points = self._points
        if self._closed or 0 <= index < len(points):
            return points[index % len(points)]
        end, neighbor = points[:2] if index < 0 else (points[-1], points[-2])
        return tuple(2 * a - b for a, b in zip(end, neighbor))

    def _fit(self, index: int) -> Span:
        """The Hermite cubic from point `index` to the next."""
        controls = [self._control(index + offset) for offset in (-1, 0, 1, 2)]
        power = 0.5 if self._curve_type is self.centripetal else 1.0
        before, own, after = (math.dist(*pair) ** power for pair in pairwise(controls))
        # Points that coincide leave no gap to divide by.
        own = own if own >= _MIN_KNOT_GAP else 1.0
        before, after = (gap if gap >= _MIN_KNOT_GAP else own for gap in (before, after))
        span: Span = []
        for previous, start, end, following in zip(*controls):
            rise = end - start
            if self._curve_type is self.catmullrom:
                leaving, arriving = self._tension * (end - previous), self._tension * (following - start)
            else:
                leaving = own * _slope_between(start - previous, before, rise, own)
                arriving = own * _slope_between(rise, own, following - end, after)
            span.append((start, leaving, 3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise))
        return span


def _slope_between(rise_in: float, gap_in: float, rise_out: float, gap_out: float) -> float:
    """The slope at the middle of three knots, of the parabola through them."""
    return (rise_in / gap_in * gap_out + rise_out / gap_out * gap_in) / (gap_in + gap_out)


def _at_least_one(divisions: int) -> int:
    if whole(divisions) < 1:
        raise ValueError(f"a curve needs at least 1 division, not {divisions}")
    return whole(divisions)


def _steps(divisions: int) -> list[float]:
    return [step / divisions for step in range(_at_least_one(divisions) + 1)]
