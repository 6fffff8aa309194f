"""`editor.conveyor_from_object`."""

from threepp import _requests as requests
from threepp._handles import Handle, find, finite, finite_vector
from threepp._nodes import Object3D
from threepp._vector import Vector3

_MAX_SPEED = 100


class Conveyor(Handle):
    """A running conveyor. Distances are in meters from where cargo starts, which with Reverse is the last waypoint."""

    @property
    def speed(self) -> float:
        """Of the surface, in m/s. Below zero it runs backwards. Held between -100 and 100."""
        return float(requests.conveyor_state(self._node)["speed"])

    @speed.setter
    def speed(self, value: float) -> None:
        requests.set_conveyor_speed(self._node, min(max(finite(value), -_MAX_SPEED), _MAX_SPEED))

    @property
    def length(self) -> float:
        """Along the middle of the belt."""
        return float(requests.conveyor_state(self._node)["length"])

    @property
    def travelled(self) -> float:
        """How far the surface has gone since Play began, as a belt encoder would count it."""
        return float(requests.conveyor_state(self._node)["travelled"])

    def distance_of(self, point: Vector3) -> float:
        """How far along the belt a point of the world is."""
        return float(requests.conveyor_distance(self._node, *finite_vector(point)))

    def point_at(self, distance: float) -> Vector3:
        """The middle of the surface there, in the world. A distance past an end is held to it."""
        return Vector3(*requests.conveyor_place(self._node, finite(distance))[:3])

    def direction_at(self, distance: float) -> Vector3:
        """The way that a positive speed carries cargo there, with a length of 1."""
        return Vector3(*requests.conveyor_place(self._node, finite(distance))[3:])


def conveyor_from_object(object: Object3D | None) -> Conveyor | None:
    """The conveyor that this object is, or is part of. `None` if there is none, and outside Play."""
    node = find(requests.conveyor_of, object)
    return None if node is None else Conveyor(node)


EDITOR_EXPORTS = [Conveyor, conveyor_from_object]
