"""`editor.Vehicle`."""

from typing import Literal

from threepp import _requests as requests
from threepp._handles import Handle, find, finite
from threepp._nodes import Object3D
from threepp._rotations import Quaternion
from threepp._vector import Vector3


class Vehicle(Handle):
    """A live vehicle. A control holds until it is changed. Wheels come front right, front left, rear right, rear left."""

    def set_throttle(self, value: float) -> None:
        """From 0 to 1."""
        self._control("throttle", value)

    def set_brake(self, value: float) -> None:
        """From 0 to 1, on all four wheels."""
        self._control("brake", value)

    def set_steer(self, value: float) -> None:
        """From -1 to 1. Left is positive."""
        self._control("steer", value, -1)

    @property
    def reverse(self) -> bool:
        """Whether the throttle drives it backwards."""
        return bool(requests.vehicle_controls(self._node)["reverse"])

    @reverse.setter
    def reverse(self, value: bool) -> None:
        self._control("reverse", bool(value))

    @property
    def speed(self) -> float:
        """In m/s, and below zero when it rolls backwards."""
        return float(requests.vehicle_speed(self._node))

    @property
    def wheel_spin_rates(self) -> list[float]:
        """In rad/s."""
        return [float(rate) for rate in requests.vehicle_spin_rates(self._node)]

    @property
    def wheels_grounded(self) -> list[bool]:
        return requests.vehicle_grounded(self._node)

    @property
    def position(self) -> Vector3:
        """The center of the chassis, in world space."""
        return Vector3(*map(float, requests.vehicle_pose(self._node)[4:]))

    @property
    def rotation(self) -> Quaternion:
        """Of the chassis, whose +Z is forward however the model was made."""
        return Quaternion(*map(float, requests.vehicle_pose(self._node)[:4]))

    def _control(self, name: Literal["throttle", "brake", "steer", "reverse"], value: float, least: float = 0) -> None:
        requests.control_vehicle(self._node, name, min(max(float(finite(value)), least), 1))


def vehicle_from_object(object: Object3D | None) -> Vehicle | None:
    """The vehicle that this object is, or is part of."""
    node = find(requests.vehicle_of, object)
    return None if node is None else Vehicle(node)


EDITOR_EXPORTS = [Vehicle, vehicle_from_object]
