"""Values that are an object's own: reading and writing them goes straight to the shared array.

Each keeps its owner alive, so that its place in the array is not given to another object.
"""

from typing import Any

from ._bridge import (
    NODE_EULER,
    NODE_ORDER,
    NODE_QUATERNION,
    NODE_SIZE,
    STALE_EULER,
    STALE_QUATERNION,
    WRITTEN,
    flags,
    nodes,
)
from ._checks import expect
from ._rotations import Euler, Quaternion, RotationOrder, angles_from_quaternion, quaternion_from_angles
from ._vector import Vector3


def _vector_part(offset: int) -> Any:
    def read(self: LiveVector) -> float:
        return nodes[self.at + offset]

    def write(self: LiveVector, value: float) -> None:
        nodes[self.at + offset] = value
        flags[self.node] |= WRITTEN

    return property(read, write)


def _rotation_part(offset: int, stale_when: int, makes_stale: int) -> Any:
    """The angles and the quaternion are one rotation. Whichever was not written last is worked out when it is needed."""

    def read(self: LiveEuler | LiveQuaternion) -> float:
        if flags[self.node] & stale_when:
            _refresh(self.node)
        return nodes[self.at + offset]

    def write(self: LiveEuler | LiveQuaternion, value: float) -> None:
        if flags[self.node] & stale_when:
            _refresh(self.node)
        nodes[self.at + offset] = value
        flags[self.node] = WRITTEN | makes_stale

    return property(read, write)


def _order_part() -> Any:
    def read(self: LiveEuler) -> RotationOrder:
        return _order_of(self.node)

    def write(self: LiveEuler, order: RotationOrder) -> None:
        self.x = self.x
        nodes[self.node * NODE_SIZE + NODE_ORDER] = expect(order, RotationOrder).value

    return property(read, write)


def _order_of(node: int) -> RotationOrder:
    return RotationOrder(int(nodes[node * NODE_SIZE + NODE_ORDER]))


def _refresh(node: int) -> None:
    euler, quaternion = node * NODE_SIZE + NODE_EULER, node * NODE_SIZE + NODE_QUATERNION
    if flags[node] & STALE_EULER:
        at, values = euler, angles_from_quaternion(tuple(nodes[quaternion : quaternion + 4]), _order_of(node))
    else:
        at, values = quaternion, quaternion_from_angles(tuple(nodes[euler : euler + 3]), _order_of(node))
    for offset, value in enumerate(values):
        nodes[at + offset] = value
    flags[node] &= WRITTEN


class LiveVector(Vector3):
    __slots__ = ("at", "node", "owner")
    x, y, z = (_vector_part(offset) for offset in range(3))

    def __init__(self, owner: object, node: int, offset: int) -> None:
        self.owner, self.node, self.at = owner, node, node * NODE_SIZE + offset


class LiveEuler(Euler):
    __slots__ = ("at", "node", "owner")
    x, y, z = (_rotation_part(offset, STALE_EULER, STALE_QUATERNION) for offset in range(3))
    order = _order_part()

    def __init__(self, owner: object, node: int) -> None:
        self.owner, self.node, self.at = owner, node, node * NODE_SIZE + NODE_EULER


class LiveQuaternion(Quaternion):
    __slots__ = ("at", "node", "owner")
    x, y, z, w = (_rotation_part(offset, STALE_QUATERNION, STALE_EULER) for offset in range(4))

    def __init__(self, owner: object, node: int) -> None:
        self.owner, self.node, self.at = owner, node, node * NODE_SIZE + NODE_QUATERNION
