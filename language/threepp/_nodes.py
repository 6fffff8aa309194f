import json
from collections.abc import Callable

from ._bridge import NODE_POSITION, NODE_SCALE, SCRATCH, Link, control
from ._checks import expect
from ._live import LiveEuler, LiveQuaternion, LiveVector
from ._rotations import Euler, Quaternion, parts_of, product
from ._vector import Vector3


class Object3D:
    """A node of the scene that is playing. What a script changes here lasts until Stop."""

    __slots__ = ("_index", "_name", "_parent", "_position", "_quaternion", "_rotation", "_scale", "_uuid", "_visible")
    _index: int
    _name: str
    _uuid: str
    _parent: int
    _visible: bool

    def __init__(self, _key: _Key | None = None) -> None:
        if _key is None:
            raise RuntimeError("scripts cannot create objects; add one in the editor and find it by name")
        self._index = index = int(_key)
        self._name, self._uuid, self._parent, self._visible = json.loads(Link.host.hold_node(index))
        self._position, self._scale = LiveVector(index, NODE_POSITION), LiveVector(index, NODE_SCALE)
        self._rotation, self._quaternion = LiveEuler(index), LiveQuaternion(index)

    @property
    def name(self) -> str:
        return self._name

    @property
    def uuid(self) -> str:
        """In a Bloom world, the entity's id."""
        return self._uuid

    @property
    def parent(self) -> Object3D | None:
        return None if self._parent < 0 else node_at(self._parent)

    @property
    def children(self) -> list[Object3D]:
        return [node_at(index) for index in json.loads(Link.host.children(self._index))]

    @property
    def visible(self) -> bool:
        return self._visible

    @visible.setter
    def visible(self, value: bool) -> None:
        self._visible = bool(value)
        Link.host.set_visible(self._index, self._visible)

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
        self.rotate_on_axis(Vector3(1, 0, 0), angle)

    def rotate_y(self, angle: float) -> None:
        self.rotate_on_axis(Vector3(0, 1, 0), angle)

    def rotate_z(self, angle: float) -> None:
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
        return Vector3(*self._world_pose()[:3])

    def get_world_quaternion(self) -> Quaternion:
        return Quaternion(*self._world_pose()[3:7])

    def get_world_scale(self) -> Vector3:
        return Vector3(*self._world_pose()[7:])

    def get_object_by_name(self, name: str) -> Object3D | None:
        """The first match, depth first, starting with this object."""
        index = Link.host.find(self._index, expect(name, str))
        return None if index < 0 else node_at(index)

    def traverse(self, callback: Callable[[Object3D], object]) -> None:
        """Calls `callback` with this object and each one below it."""
        callback(self)
        for child in self.children:
            child.traverse(callback)

    def get_user_data(self, key: str) -> str | None:
        """`None` for an entry that is absent or is not text."""
        return Link.host.user_data(self._index, expect(key, str))

    def _world_pose(self) -> list[float]:
        Link.host.world_pose(self._index)
        return control[SCRATCH : SCRATCH + 10].tolist()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._name!r}>"


class Scene(Object3D):
    """The root of the hierarchy."""

    __slots__ = ()


class _Key(int):
    """A node's index, in a form that only this module makes."""


_made: dict[int, Object3D] = {}
_indexes: dict[Object3D, int] = {}


def node_at(index: int) -> Object3D:
    """Always the same Python object for one node."""
    if index not in _made:
        _made[index] = (Object3D if index else Scene)(_Key(index))
        _indexes[_made[index]] = index
    return _made[index]


def index_of(node: Object3D) -> int:
    return _indexes[expect(node, Object3D)]
