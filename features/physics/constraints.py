"""`threepp.Joint`, which joins the bodies of `editor.world()`, and what it shares with `editor.Joint`."""

# pyright: reportPrivateUsage=false
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, cast

from threepp import _requests as requests
from threepp._checks import Slotted, expect
from threepp._handles import finite, finite_pose
from threepp._rotations import Quaternion
from threepp._vector import Vector3

from .world import PhysxWorld, RigidBody

_UNLIMITED = 3e38


class JointType(Enum):
    FIXED = 0
    REVOLUTE = 1
    PRISMATIC = 2
    SPHERICAL = 3
    DISTANCE = 4


@dataclass(slots=True)
class JointParams:
    """The fields of the Joint component, in radians and meters. A break limit of 0 never breaks."""

    type: JointType = JointType.FIXED
    limited: bool = False
    lower: float = 0.0
    upper: float = 0.0
    cone_y: float = 0.0
    cone_z: float = 0.0
    stiffness: float = 0.0
    damping: float = 0.0
    max_force: float = _UNLIMITED
    """As in threepp, an impulse for 1/60 s: a sixtieth of the most that the drive exerts."""
    target: float = 0.0
    velocity: float = 0.0
    break_force: float = 0.0
    break_torque: float = 0.0
    collide: bool = False


class Constraint(metaclass=Slotted):
    __slots__ = ("_id", "_type")
    _id: int
    _type: str

    def _create(
        self, sides: list[int | None], position: Vector3, rotation: Quaternion | None, params: JointParams | None
    ) -> None:
        if sides[0] == sides[1]:
            raise ValueError("a joint needs two different sides, and at most one of them can be the world")
        params = JointParams() if params is None else expect(params, JointParams)
        options: requests.JointOptions = {
            "type": cast(Any, expect(params.type, JointType).name.lower()),
            "limited": bool(params.limited),
            "collide": bool(params.collide),
            "lower": finite(params.lower),
            "upper": finite(params.upper),
            "coney": finite(params.cone_y),
            "conez": finite(params.cone_z),
            "stiffness": finite(params.stiffness),
            "damping": finite(params.damping),
            "target": finite(params.target),
            "velocity": finite(params.velocity),
            "maxforce": min(params.max_force, _UNLIMITED),
            "breakforce": min(params.break_force, _UNLIMITED),
            "breaktorque": min(params.break_torque, _UNLIMITED),
        }
        self._id, self._type = requests.create_joint(sides, finite_pose(position, rotation), options)

    def _load(self, request: Callable[[int], Sequence[float]]) -> tuple[Vector3, Vector3]:
        numbers = request(self._id)
        return Vector3(*numbers[:3]), Vector3(*numbers[3:])

    @property
    def position(self) -> float:
        """Of side B as side A sees it: radians about X, or meters for a prismatic or a distance joint."""
        return requests.joint_position(self._id)

    @property
    def velocity(self) -> float:
        """How fast `position` changes."""
        return requests.joint_velocity(self._id)

    @property
    def broken(self) -> bool:
        return requests.joint_is_broken(self._id)

    def set_drive_target(self, value: float) -> None:
        """Where a revolute or prismatic joint is pulled to. It needs stiffness."""
        requests.set_joint_target(self._id, finite(value))

    def set_drive_velocity(self, value: float) -> None:
        """How fast a revolute or prismatic joint is driven. It needs damping."""
        requests.set_joint_velocity(self._id, finite(value))


class Joint(Constraint):
    """Joins two bodies that a script added. `None` is the world. The frame is in world space, and X is its axis."""

    Type = JointType
    Params = JointParams

    def __init__(
        self,
        world: PhysxWorld,
        body_a: RigidBody | None,
        body_b: RigidBody | None,
        position: Vector3,
        rotation: Quaternion | None = None,
        params: JointParams | None = None,
    ) -> None:
        expect(world, PhysxWorld)
        sides = [None if body is None else expect(body, RigidBody)._require("a joint") for body in (body_a, body_b)]
        self._create(sides, position, rotation, params)

    @property
    def type(self) -> JointType:
        return JointType[self._type.upper()]

    def reaction(self) -> tuple[Vector3, Vector3]:
        """The force and torque that it carried in the last step, in world axes. Zero once it is broken."""
        return self._load(requests.joint_load)

    def break_wrench(self) -> tuple[Vector3, Vector3]:
        """The force and torque that broke it. Zero until then."""
        return self._load(requests.joint_break_load)


THREEPP_EXPORTS = [Joint]
