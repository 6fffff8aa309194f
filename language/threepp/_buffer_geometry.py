# pyright: reportPrivateUsage=false
import importlib
from array import array
from collections.abc import Iterable, Sequence
from itertools import batched, chain
from math import isfinite
from typing import Any, Self

from . import _requests as requests
from ._checks import expect
from ._fields import Text, flag
from ._object_ref import ObjectRef, wrap
from ._scalars import floats, whole
from ._vector import Vector3

type Rows = Iterable[Iterable[float]]


class BufferGeometry(ObjectRef):
    """Vertices and faces. Meshes may share one, and a change then shows on them all. Colliders do not follow it."""

    name = Text()

    def __init__(self) -> None:
        self._make("BufferGeometry")

    def translate(self, x: float, y: float, z: float) -> Self:
        """Moves the vertices themselves."""
        return self._change("translate", x, y, z)

    def scale(self, x: float, y: float, z: float) -> Self:
        """Stretches the vertices about the origin."""
        return self._change("scale", x, y, z)

    def rotate_x(self, angle: float) -> Self:
        """Turns the vertices, in radians."""
        return self._change("rotateX", angle)

    def rotate_y(self, angle: float) -> Self:
        """Turns the vertices, in radians."""
        return self._change("rotateY", angle)

    def rotate_z(self, angle: float) -> Self:
        """Turns the vertices, in radians."""
        return self._change("rotateZ", angle)

    def center(self) -> Self:
        """Moves the middle of its bounds to the origin."""
        return self._change("center")

    def set_draw_range(self, start: int, count: int) -> Self:
        """Draws only `count` vertices, or corners if it has an index."""
        return self._change("setDrawRange", whole(start), whole(count))

    def set_from_points(self, points: Iterable[Vector3]) -> Self:
        """Makes these the `position` attribute."""
        return self._store("position", 3, array("f", coordinates(points)))

    def set_attribute(self, name: str, data: Rows) -> Self:
        """`data` has one row of up to four numbers for each vertex."""
        return self._store(name, *_flattened(data))

    def update_attribute(self, name: str, data: Rows) -> Self:
        """Overwrites the first rows of an attribute. It cannot add rows."""
        width, numbers = _flattened(data)
        old_width, old = requests.attribute(self._id, expect(name, str)) or (0, ())
        if width != old_width or len(numbers) > len(old):
            raise RuntimeError(f'the data does not fit an existing "{name}" attribute. Use set_attribute()')
        return self._store(name, width, numbers + array("f", old[len(numbers) :]))

    def attribute_names(self) -> list[str]:
        """In alphabetical order."""
        return requests.attribute_names(self._id)

    def get_attribute(self, name: str) -> Any:
        """A copy with one row for each vertex, or `None`. It is a numpy array if there is numpy, or else a list."""
        found = requests.attribute(self._id, expect(name, str))
        return found and _as_array([[float(n) for n in row] for row in batched(found[1], found[0])], "float32")

    def get_index(self) -> Any:
        """A copy of the vertex numbers of the faces' corners, or `None`. Its type is as for `get_attribute`."""
        corners = requests.numbers(self._id, "index.array")
        return _as_array(corners, "uint32") if corners else None

    def compute_vertex_normals(self) -> None:
        """Call it after moving vertices, so that they are lit rightly."""
        self._call("computeVertexNormals")

    def compute_bounding_box(self) -> None:
        """Measures it now. That also happens whenever it is needed."""
        self._call("computeBoundingBox")

    def compute_bounding_sphere(self) -> None:
        """Measures it now. That also happens whenever it is needed."""
        self._call("computeBoundingSphere")

    def dispose(self) -> None:
        """Frees its GPU memory until it is next drawn."""
        self._call("dispose")

    def _change(self, method: str, *numbers: float) -> Self:
        self._call(method, *floats(*numbers))
        return self

    def _store(self, name: str, width: int, numbers: array[float]) -> Self:
        if not isfinite(sum(numbers)):
            raise ValueError("expected finite numbers")
        requests.set_attribute(self._id, expect(name, str), width, *numbers.buffer_info())
        return self


def coordinates(points: Iterable[Vector3]) -> list[float]:
    return [part for point in points for part in (expect(point, Vector3).x, point.y, point.z)]


def _flattened(data: Rows) -> tuple[int, array[float]]:
    mistake = RuntimeError("expected rows of equal length, each of one to four numbers")
    try:
        rows = [list(row) for row in data]
    except TypeError:
        raise mistake from None
    widths = set(map(len, rows))
    if len(widths) != 1 or not 1 <= len(rows[0]) <= 4:
        raise mistake
    return len(rows[0]), array("f", chain.from_iterable(rows))


def _as_array(values: Sequence[object], dtype: str) -> Any:
    try:
        return importlib.import_module("numpy").array(values, dtype=dtype)
    except ImportError:
        return values


def _derive(how: str, sources: Iterable[BufferGeometry], *numbers: float) -> BufferGeometry:
    held = [expect(source, BufferGeometry) for source in sources]
    return wrap(requests.derive(how, [source._id for source in held], floats(*numbers)), "BufferGeometry")


def merge_buffer_geometries(geometries: Iterable[BufferGeometry], use_groups: bool = False) -> BufferGeometry:
    """A new geometry that holds them all. They must have the same attributes."""
    return _derive("merge", geometries, flag(use_groups))


def merge_vertices(geometry: BufferGeometry, tolerance: float = 1e-4) -> BufferGeometry:
    """A new geometry in which vertices that agree in every attribute are one."""
    return _derive("weld", [geometry], tolerance)


def simplify_geometry(geometry: BufferGeometry, ratio: float, error: float = 0.01) -> BufferGeometry:
    """A new geometry with down to `ratio` of the faces, straying by at most `error` of its size."""
    return _derive("simplify", [geometry], ratio, error)
