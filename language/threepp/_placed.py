"""The half of `Object3D` that is about where it is."""

from typing import Any, Self, overload

from . import _requests as requests
from ._bridge import NODE_POSITION, NODE_SCALE, SCRATCH, Link, control
from ._checks import expect
from ._fields import Triple, flag
from ._live import LiveEuler, LiveQuaternion, LiveVector, cells_of
from ._matrices import Matrix4, matrix_from
from ._object_ref import ObjectRef
from ._rotations import Euler, Quaternion, parts_of, product
from ._vector import Vector3


class Placed(ObjectRef):
    __slots__ = ("_position", "_quaternion", "_rotation", "_scale")
    up = Triple()
    """What `look_at` keeps upward."""

    def _bind(self, id: int) -> Self:
        super()._bind(id)
        cells, address = cells_of(id)
        requests.hold_node(id, address)
        self._position, self._scale = LiveVector(self, cells[NODE_POSITION:]), LiveVector(self, cells[NODE_SCALE:])
        self._rotation = LiveEuler(self, cells)
        self._quaternion = LiveQuaternion(self._rotation)
        return self

    @property
    def position(self) -> Vector3:
        """Relative to the parent. It is the object's own: changing it moves the object."""
        return self._position

    @position.setter
    def position(self, value: Vector3) -> None:
        self._position.copy(value)

    @property
    def rotation(self) -> Euler:
        """In radians. `quaternion` follows it."""
        return self._rotation

    @rotation.setter
    def rotation(self, value: Euler) -> None:
        value = expect(value, Euler)
        self._rotation.set(value.x, value.y, value.z).order = value.order

    @property
    def quaternion(self) -> Quaternion:
        """`rotation` follows it."""
        return self._quaternion

    @quaternion.setter
    def quaternion(self, value: Quaternion) -> None:
        self._quaternion.set(*parts_of(expect(value, Quaternion)))

    @property
    def scale(self) -> Vector3:
        return self._scale

    @scale.setter
    def scale(self, value: Vector3) -> None:
        self._scale.copy(value)

    def rotate_on_axis(self, axis: Vector3, angle: float) -> None:
        """Turns about one of its own axes, which must have length 1."""
        turn = Quaternion().set_from_axis_angle(expect(axis, Vector3), angle)
        self._quaternion.set(*product(parts_of(self._quaternion), parts_of(turn)))

    def rotate_x(self, angle: float) -> None:
        """Turns about its own X axis, in radians."""
        self.rotate_on_axis(Vector3(1, 0, 0), angle)

    def rotate_y(self, angle: float) -> None:
        """Turns about its own Y axis, in radians."""
        self.rotate_on_axis(Vector3(0, 1, 0), angle)

    def rotate_z(self, angle: float) -> None:
        """Turns about its own Z axis, in radians."""
        self.rotate_on_axis(Vector3(0, 0, 1), angle)

    def translate_x(self, distance: float) -> None:
        """Moves along its own X axis."""
        self._position.add(Vector3(distance, 0, 0).apply_quaternion(self._quaternion))

    def translate_y(self, distance: float) -> None:
        """Moves along its own Y axis."""
        self._position.add(Vector3(0, distance, 0).apply_quaternion(self._quaternion))

    def translate_z(self, distance: float) -> None:
        """Moves along its own Z axis."""
        self._position.add(Vector3(0, 0, distance).apply_quaternion(self._quaternion))

    def get_world_position(self) -> Vector3:
        """A copy, with the parents taken into account."""
        return Vector3(*self._world_pose()[:3])

    def get_world_quaternion(self) -> Quaternion:
        """A copy, with the parents taken into account."""
        return Quaternion(*self._world_pose()[3:7])

    def get_world_scale(self) -> Vector3:
        """A copy, with the parents taken into account."""
        return Vector3(*self._world_pose()[7:])

    def get_world_direction(self) -> Vector3:
        """Where its +Z axis points."""
        return Vector3(*self.matrix_world.elements()[8:11]).normalize()

    @property
    def matrix_world(self) -> Matrix4:
        """A copy, always up to date."""
        return matrix_from(map(float, requests.world_matrix(self._id)))

    def local_to_world(self, vector: Vector3) -> Vector3:
        """A new vector."""
        return expect(vector, Vector3).clone().apply_matrix4(self.matrix_world)

    def world_to_local(self, vector: Vector3) -> Vector3:
        """A new vector."""
        return expect(vector, Vector3).clone().apply_matrix4(self.matrix_world.invert())

    @overload
    def look_at(self, vector: Vector3) -> None: ...
    @overload
    def look_at(self, x: float, y: float, z: float) -> None: ...
    def look_at(self, *values: Any, **named: Any) -> None:
        """Turns +Z toward a point in world space. A camera or a light turns -Z toward it."""
        given = [*values, *named.values()]
        if len(given) not in (1, 3):
            raise TypeError("look_at() takes a Vector3, or x, y and z")
        target = expect(given[0], Vector3) if len(given) == 1 else Vector3(*values, **named)
        Link.host.look_at(self._id, target.x, target.y, target.z)
        self._quaternion.set(*control[SCRATCH : SCRATCH + 4])

    @property
    def matrix_auto_update(self) -> bool:
        """While it is `False`, changes to the transform wait for `update_matrix`."""
        return not requests.is_frozen(self._id)

    @matrix_auto_update.setter
    def matrix_auto_update(self, value: bool) -> None:
        requests.freeze(self._id, not flag(value))

    def update_matrix(self) -> None:
        """Applies the transform now. Only needed without `matrix_auto_update`."""
        requests.update_matrix(self._id)

    def update_matrix_world(self, force: bool = False) -> None:
        """Never needed here: world values are brought up to date whenever they are read."""
        self._world_pose()

    def _world_pose(self) -> list[float]:
        Link.host.world_pose(self._id)
        return control[SCRATCH : SCRATCH + 10].tolist()
