"""Values that are an object's own: reading and writing them goes straight to numbers that the player reads too.

Nothing marks a write, because that would double its cost. The player compares the numbers with those it last saw.
Each value keeps its owner alive, so that the owner's id is not given to another object.
"""

from array import array
from typing import Any, Self

from ._bridge import NODE_AGREED, NODE_EULER, NODE_QUATERNION, NODE_SIZE
from ._checks import expect
from ._rotations import Euler, Quaternion, RotationOrder, angles_from_quaternion, quaternion_from_angles
from ._scalars import not_numbers
from ._vector import Vector3

type Cells = memoryview[float]

_ORDER = 3
_NODES_PER_PAGE = 256

_pages: dict[int, tuple[Cells, int]] = {}
"""Nodes' numbers are allocated in pages, which the player reads faster. A page never moves and is never freed."""


def cells_of(node: int) -> tuple[Cells, int]:
    """A node's numbers in shared memory, and their address."""
    page, place = divmod(node, _NODES_PER_PAGE)
    if page not in _pages:
        numbers = array("d", [0.0]) * (_NODES_PER_PAGE * NODE_SIZE)
        _pages[page] = memoryview(numbers).cast("B").cast("d"), numbers.buffer_info()[0]
    cells, address = _pages[page]
    start = place * NODE_SIZE
    return cells[start : start + NODE_SIZE], address + start * cells.itemsize


def _part(index: int) -> Any:
    def read(self: LiveVector | LiveEuler) -> float:
        return self.cells[index]

    def write(self: LiveVector | LiveEuler, value: float) -> None:
        try:
            self.cells[index] = value
        except TypeError:
            raise not_numbers(value) from None

    return property(read, write)


class LiveVector(Vector3):
    __slots__ = ("cells", "owner")
    x, y, z = map(_part, range(3))

    def __init__(self, owner: object, cells: Cells) -> None:
        self.owner, self.cells = owner, cells

    def set(self, x: float, y: float, z: float) -> Self:
        cells = self.cells
        try:
            cells[0], cells[1], cells[2] = x + 0.0, y + 0.0, z + 0.0
        except TypeError:
            raise not_numbers(x, y, z) from None
        return self


def _order_part() -> Any:
    def read(self: LiveEuler) -> RotationOrder:
        return RotationOrder(int(self.cells[_ORDER]))

    def write(self: LiveEuler, order: RotationOrder) -> None:
        self.cells[_ORDER] = expect(order, RotationOrder).value

    return property(read, write)


class LiveEuler(Euler):
    """`agreed` holds the angles that match the quaternion. While `cells` differs from it, the quaternion is out of date."""

    __slots__ = ("agreed", "cells", "owner", "turn")
    x, y, z = map(_part, range(3))
    order = _order_part()

    def __init__(self, owner: object, cells: Cells) -> None:
        self.owner, self.turn = owner, cells[NODE_QUATERNION : NODE_QUATERNION + 4]
        self.cells, self.agreed = cells[NODE_EULER : NODE_EULER + 4], cells[NODE_AGREED : NODE_AGREED + 4]


def _refreshing(name: str) -> Any:
    def refreshed(self: LiveEuler) -> LiveEuler:
        cells = self.cells
        cells[0], cells[1], cells[2] = angles_from_quaternion(tuple(self.turn), RotationOrder(int(cells[_ORDER])))
        self.agreed[:] = cells
        self.__class__ = LiveEuler
        return self

    return property(lambda self: getattr(refreshed(self), name), lambda self, to: setattr(refreshed(self), name, to))


class _StaleEuler(LiveEuler):
    """The class of a `LiveEuler` from a write to the quaternion until its own next use."""

    __slots__ = ()
    x, y, z, order = map(_refreshing, ("x", "y", "z", "order"))


def _quaternion_part(index: int) -> Any:
    def current(euler: LiveEuler) -> Cells:
        cells, turn = euler.cells, euler.turn
        if cells != euler.agreed:
            turn[0], turn[1], turn[2], turn[3] = quaternion_from_angles(tuple(cells), RotationOrder(int(cells[_ORDER])))
            euler.agreed[:] = cells
        return turn

    def write(self: LiveQuaternion, value: float) -> None:
        parts = list(current(self.euler))
        parts[index] = value
        self.set(*parts)

    return property(lambda self: current(self.euler)[index], write)


class LiveQuaternion(Quaternion):
    __slots__ = ("euler",)
    x, y, z, w = map(_quaternion_part, range(4))

    def __init__(self, euler: LiveEuler) -> None:
        self.euler = euler

    def set(self, x: float, y: float, z: float, w: float) -> Self:
        euler = self.euler
        turn = euler.turn
        try:
            turn[0], turn[1], turn[2], turn[3] = x + 0.0, y + 0.0, z + 0.0, w + 0.0
        except TypeError:
            raise not_numbers(x, y, z, w) from None
        if type(euler) is LiveEuler:
            euler.agreed[:] = euler.cells
            euler.__class__ = _StaleEuler
        return self
