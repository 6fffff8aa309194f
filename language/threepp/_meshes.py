"""The objects that are drawn."""

from array import array
from math import isfinite
from typing import TYPE_CHECKING

from . import _requests as requests
from ._bridge import Link
from ._buffer_geometry import BufferGeometry
from ._checks import expect
from ._color import ColorLike, as_color
from ._fields import Pair, Undrawn, flag
from ._materials import LineBasicMaterial, Material, MeshBasicMaterial, PointsMaterial, SpriteMaterial
from ._matrices import Matrix4, matrix_from
from ._nodes import Object3D, unsent
from ._object_ref import reference
from ._other_vectors import Vector2
from ._scalars import whole

if TYPE_CHECKING:
    from ._any_material import AnyMaterial

_MAX_INSTANCES = 2_000_000


class _Shaped(Object3D):
    def _shape(self, kind: str, geometry: BufferGeometry | None, material: Material, *more: requests.Value) -> None:
        geometry = BufferGeometry() if geometry is None else expect(geometry, BufferGeometry)
        self._make(kind, reference(geometry), reference(expect(material, Material)), *more)
        self._links.update(geometry=geometry, material=material)

    @property
    def geometry(self) -> BufferGeometry:
        """Possibly shared with other objects."""
        return self._member("geometry")

    @property
    def material(self) -> "AnyMaterial":
        """A `Material` of whichever kind it has. Possibly shared with other objects. Of several, the first."""
        return self._member("material")


class Mesh(_Shaped):
    """A geometry drawn as faces."""

    def __init__(self, geometry: BufferGeometry | None = None, material: Material | None = None) -> None:
        self._shape("Mesh", geometry, MeshBasicMaterial() if material is None else material)

    def set_geometry(self, geometry: BufferGeometry) -> None:
        """Changes this mesh alone. Its collider stays as it was."""
        self._link("geometry", expect(geometry, BufferGeometry))

    def set_material(self, material: Material) -> None:
        """Changes this mesh alone."""
        self._link("material", expect(material, Material))

    def copy(self, source: Object3D, recursive: bool = True) -> None:
        """As for any object. From another mesh it takes the geometry and the material too."""
        super().copy(source, recursive)
        if isinstance(source, Mesh):
            self.set_geometry(source.geometry)
            self._link("material", source.material)


class InstancedMesh(Mesh):
    """Many copies of one mesh, drawn at once. Each has a matrix, relative to this object."""

    def __init__(self, geometry: BufferGeometry, material: Material, count: int) -> None:
        if not 0 <= whole(count) <= _MAX_INSTANCES:
            raise ValueError(f"count must be from 0 to {_MAX_INSTANCES:,}, not {count}")
        self._shape("InstancedMesh", geometry, material, whole(count))
        self._links["instanceMatrix"] = array("f", Matrix4().elements()) * count

    @property
    def count(self) -> int:
        """How many are drawn."""
        return Link.host.read(self._id, "count")

    def set_count(self, count: int) -> None:
        """Draws only the first `count`, and never more than it was made with."""
        Link.host.assign(self._id, "count", max(0, min(whole(count), self._capacity())))

    def set_matrix_at(self, index: int, matrix: Matrix4) -> None:
        """Places one instance."""
        elements = expect(matrix, Matrix4).elements()
        if not isfinite(sum(elements)):
            raise ValueError("expected a matrix of finite numbers")
        self._numbers("instanceMatrix")[self._span(index, 16)] = array("f", elements)
        self.instance_matrix_needs_update()

    def get_matrix_at(self, index: int) -> Matrix4:
        """A copy."""
        return matrix_from(self._numbers("instanceMatrix")[self._span(index, 16)])

    def set_color_at(self, index: int, color: ColorLike) -> None:
        """Tints one instance. After the first call, those that have no color are black."""
        color, span, colors = as_color(color), self._span(index, 3), self._numbers("instanceColor")
        if not colors:
            colors.frombytes(bytes(12 * self._capacity()))
        colors[span] = array("f", (color.r, color.g, color.b))
        self.instance_color_needs_update()

    def instance_matrix_needs_update(self) -> None:
        """threepp needs this after `set_matrix_at`. Here changes show without it."""
        unsent[self] = self._send

    def instance_color_needs_update(self) -> None:
        """threepp needs this after `set_color_at`. Here changes show without it."""
        unsent[self] = self._send

    def _numbers(self, key: str) -> array[float]:
        if key not in self._links:
            self._links[key] = array("f", requests.numbers(self._id, f"{key}.array"))
        return self._links[key]

    def _capacity(self) -> int:
        return len(self._numbers("instanceMatrix")) // 16

    def _span(self, index: int, size: int) -> slice:
        if not 0 <= whole(index) < self._capacity():
            raise IndexError(f"there is no instance {index} among {self._capacity()}")
        return slice(index * size, (index + 1) * size)

    def _send(self) -> None:
        for key in ("instanceMatrix", "instanceColor"):
            if self._links.get(key):
                requests.set_instances(self._id, key, *self._links[key].buffer_info())


class Points(_Shaped):
    """A dot at each vertex."""

    def __init__(self, geometry: BufferGeometry | None = None, material: Material | None = None) -> None:
        self._shape("Points", geometry, PointsMaterial() if material is None else material)


class Line(_Shaped):
    """One line through all the vertices."""

    def __init__(self, geometry: BufferGeometry | None = None, material: Material | None = None) -> None:
        kind = "LineSegments" if isinstance(self, LineSegments) else "Line"
        self._shape(kind, geometry, LineBasicMaterial() if material is None else material)

    def compute_line_distances(self) -> None:
        """Stores how far along the line each vertex is, which dashes need."""
        self._call("computeLineDistances")


class LineSegments(Line):
    """A line between each pair of vertices."""


class Sprite(Object3D):
    """A square that always faces the camera."""

    center = Pair()
    """The point of the square that is at `position`, from 0 to 1."""
    screen_space = Undrawn(flag, False)
    """Kept, but a sprite is always drawn in the scene."""
    screen_anchor = Undrawn[Vector2](lambda anchor: expect(anchor, Vector2).clone(), Vector2())
    """Kept, but a sprite is always drawn in the scene."""

    def __init__(self, material: SpriteMaterial | None = None) -> None:
        material = SpriteMaterial() if material is None else expect(material, SpriteMaterial)
        self._make("Sprite", reference(material))
        self._links["material"] = material

    @property
    def material(self) -> SpriteMaterial:
        """Possibly shared with other sprites."""
        return self._member("material")
