"""What the handles of Play's features share."""

from collections.abc import Callable

from ._bridge import Link, NoSystemError
from ._checks import Slotted, expect
from ._nodes import Object3D, index_of, node_at
from ._rotations import Quaternion, parts_of
from ._vector import Vector3

_MAX_MAGNITUDE = 1e15


class Handle(metaclass=Slotted):
    """Something that Play simulates for one object."""

    __slots__ = ("_node",)

    def __init__(self, _node: int) -> None:
        self._node = _node

    def __hash__(self) -> int:
        return self._node

    @property
    def object(self) -> Object3D:
        """The object that carries the component."""
        return node_at(self._node)

    @property
    def valid(self) -> bool:
        """`False` once Play has stopped."""
        return Link.playing


class BodyHandle(Handle):
    """A handle whose object has a physics body, so that it can be a side of a joint."""


def find[*Ts, R](request: Callable[[int, *Ts], R], object: Object3D | None, *arguments: *Ts) -> R | None:
    """Makes a request about an object. `None` outside Play, for no object, and in a scene without the request's system."""
    if object is None or not Link.playing:
        return None
    try:
        return request(index_of(object), *arguments)
    except NoSystemError:
        return None


def node_or_none(index: int | None) -> Object3D | None:
    return None if index is None else node_at(index)


def finite(value: float) -> float:
    """Refuses NaN and huge numbers, which PhysX would accept and spread to everything that the body touches."""
    if not abs(value) < _MAX_MAGNITUDE:
        raise ValueError(f"physics needs finite numbers, not {value!r}")
    return value


def finite_vector(value: Vector3) -> tuple[float, float, float]:
    if not expect(value, Vector3).length() < _MAX_MAGNITUDE:
        raise ValueError(f"physics needs finite numbers, not {value!r}")
    return value.x, value.y, value.z


def finite_pose(position: Vector3, rotation: Quaternion | None) -> tuple[float, ...]:
    """The position, and then the rotation with a length of 1."""
    turn = Quaternion() if rotation is None else Quaternion(*map(finite, parts_of(expect(rotation, Quaternion))))
    return *finite_vector(position), *parts_of(turn.normalize())
