"""`editor.Articulation`: a robot that Play simulates."""

from collections.abc import Iterable
from typing import Literal

from threepp import _requests as requests
from threepp._handles import BodyHandle, Handle, find, finite
from threepp._nodes import Object3D
from threepp._rotations import Quaternion
from threepp._scalars import whole
from threepp._vector import Vector3


class ArticulationLink(BodyHandle):
    """The body that carries one link. Links that fixed joints connect share a body. All is in world space."""

    @property
    def position(self) -> Vector3:
        """Of the link's own origin."""
        return self.object.get_world_position()

    @property
    def rotation(self) -> Quaternion:
        return self.object.get_world_quaternion()

    @property
    def velocity(self) -> Vector3:
        """Of the body's center of mass."""
        return Vector3(*requests.link_state(self._node)[2])

    @property
    def angular_velocity(self) -> Vector3:
        return Vector3(*requests.link_state(self._node)[3])


class Articulation(Handle):
    """A simulated robot. Its lists have one item for each joint that moves, in radians or meters."""

    __slots__ = ("_names",)

    def __init__(self, _node: int, _names: list[str]) -> None:
        super().__init__(_node)
        self._names = _names

    @property
    def joint_names(self) -> list[str]:
        """In the order of the inspector's sliders."""
        return self._names[:]

    @property
    def num_dof(self) -> int:
        """How many joints move."""
        return len(self._names)

    @property
    def joint_positions(self) -> list[float]:
        return self._state("position")

    @property
    def joint_velocities(self) -> list[float]:
        return self._state("velocity")

    @property
    def joint_efforts(self) -> list[float]:
        """What each joint exerted about or along its axis in the last step, in N·m or N."""
        return self._state("effort")

    @property
    def root_position(self) -> Vector3:
        """Of the base link, in the world."""
        return Vector3(*requests.link_state(self._node)[0])

    @property
    def root_rotation(self) -> Quaternion:
        return Quaternion(*requests.link_state(self._node)[1])

    @property
    def root_velocity(self) -> Vector3:
        return Vector3(*requests.link_state(self._node)[2])

    @property
    def root_angular_velocity(self) -> Vector3:
        return Vector3(*requests.link_state(self._node)[3])

    def set_drive_targets(self, targets: Iterable[float]) -> None:
        """The stiffness pulls each joint to its target over the coming steps. A mimic joint follows its leader."""
        values = [finite(float(target)) for target in targets]
        if len(values) != self.num_dof:
            raise RuntimeError(f"set_drive_targets() takes {self.num_dof} values, one for each joint, not {len(values)}")
        requests.drive_targets(self._node, values)

    def set_drive_target(self, joint: str | int, value: float) -> None:
        """As `set_drive_targets`, for one joint by its name or index."""
        requests.drive_target(self._node, self._index_of(joint), finite(float(value)))

    def set_drive_velocity(self, joint: str | int, value: float) -> None:
        """The damping pulls the joint to this speed. For a wheel, first make its stiffness 0 with `set_drive_gains`."""
        requests.drive_velocity(self._node, self._index_of(joint), finite(float(value)))

    def set_drive_gains(self, joint: str | int, stiffness: float | None = None, damping: float | None = None) -> None:
        """Gives one joint, and those that mimic it, gains of their own. One that is left out is the robot's."""
        stiffness, damping = (None if gain is None else finite(float(gain)) for gain in (stiffness, damping))
        if any(gain is not None and gain < 0 for gain in (stiffness, damping)):
            raise ValueError("set_drive_gains() takes no negative gain")
        requests.drive_gains(self._node, self._index_of(joint), stiffness, damping)

    def link(self, name: str) -> ArticulationLink:
        """By its name in the URDF. It can be a side of `create_joint`."""
        index = requests.link_named(self._node, name)
        if index is None:
            raise RuntimeError(f'"{self.object.name}" has no link "{name}"')
        return ArticulationLink(index)

    def _state(self, reading: Literal["position", "velocity", "effort"]) -> list[float]:
        return [float(value) for value in requests.articulation_state(self._node, reading)]

    def _index_of(self, joint: str | int) -> int:
        if isinstance(joint, str) and joint in self._names:
            return self._names.index(joint)
        if not isinstance(joint, str) and 0 <= whole(joint) < self.num_dof:
            return whole(joint)
        raise RuntimeError(f"there is no joint {joint!r} that moves. There are: {', '.join(self._names)}")


def articulation_from_object(object: Object3D | None) -> Articulation | None:
    """The simulated robot that this object is, or is a part of."""
    found = find(requests.articulation_of, object)
    return Articulation(*found) if found else None


EDITOR_EXPORTS = [Articulation, ArticulationLink, articulation_from_object]
