"""`editor.RigidBody`: a body of the document, read and pushed through shared memory."""

# pyright: reportPrivateUsage=false
import json
from typing import TYPE_CHECKING, NoReturn

from threepp._bridge import BODY_SIZE, Link, bodies
from threepp._handles import BodyHandle, finite_pose, finite_vector
from threepp._hooks import on_despawn
from threepp._nodes import Object3D, index_of
from threepp._rotations import Quaternion
from threepp._vector import Vector3

# Offsets into a body's numbers, as in `core/runtime/python/shared-memory.ts`.
BODY_QUATERNION, BODY_POSITION, BODY_VELOCITY, BODY_ANGULAR_VELOCITY = 0, 4, 7, 10
BODY_MASS, BODY_SLEEPING, BODY_PUSHED, BODY_FORCE, BODY_TORQUE = 13, 14, 15, 16, 19


class RigidBody(BodyHandle):
    """The physics body of an object. Vectors are in world space, and are copies."""

    __slots__ = ("_at", "_is_alive", "_kind", "_slot")

    def __init__(self, _slot: int, _node: int, _kind: str) -> None:
        super().__init__(_node)
        self._slot, self._at, self._kind = _slot, _slot * BODY_SIZE, _kind
        self._is_alive = True

    @property
    def valid(self) -> bool:
        """`False` once Play has stopped, or its object has been despawned."""
        return Link.playing and self._is_alive

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            if name in RigidBody.__slots__:
                raise RuntimeError("the object of this body has been despawned")
            raise AttributeError(f"'RigidBody' object has no attribute {name!r}", name=name, obj=self)

    @property
    def is_static(self) -> bool:
        return self._kind == "static"

    @property
    def is_kinematic(self) -> bool:
        return self._kind == "kinematic"

    @property
    def sleeping(self) -> bool:
        """Whether it has come to rest."""
        return self.is_static or bool(bodies[self._at + BODY_SLEEPING])

    @property
    def position(self) -> Vector3:
        return self._vector(BODY_POSITION)

    @property
    def rotation(self) -> Quaternion:
        at = self._at + BODY_QUATERNION
        return Quaternion(*bodies[at : at + 4])

    @property
    def velocity(self) -> Vector3:
        """In m/s. To change it, assign a whole vector."""
        self._refuse("velocity", "static")
        return self._vector(BODY_VELOCITY)

    @velocity.setter
    def velocity(self, value: Vector3) -> None:
        self._drive("velocity", value)

    @property
    def angular_velocity(self) -> Vector3:
        """In rad/s."""
        self._refuse("angular_velocity", "static")
        return self._vector(BODY_ANGULAR_VELOCITY)

    @angular_velocity.setter
    def angular_velocity(self, value: Vector3) -> None:
        self._drive("angular_velocity", value)

    @property
    def mass(self) -> float:
        """In kg, at least 0.001."""
        self._refuse("mass", "static")
        return bodies[self._at + BODY_MASS]

    @mass.setter
    def mass(self, value: float) -> None:
        self._drive("mass", Vector3(value))

    def apply_force(self, force: Vector3) -> None:
        """In newtons, for the next step only. Call it from `fixed_update`."""
        self._push("apply_force", BODY_FORCE, force)

    def apply_torque(self, torque: Vector3) -> None:
        """In N·m, for the next step only."""
        self._push("apply_torque", BODY_TORQUE, torque)

    def apply_impulse(self, impulse: Vector3) -> None:
        """In N·s: one kick."""
        self._drive("impulse", impulse)

    def apply_torque_impulse(self, torque: Vector3) -> None:
        self._drive("torque_impulse", torque)

    def wake_up(self) -> None:
        if self._kind == "dynamic":
            self._drive("wake", Vector3())

    def set_kinematic_target(self, position: Vector3, rotation: Quaternion | None = None) -> None:
        """Moves a kinematic body there during the next step, pushing what is in the way."""
        self._refuse("set_kinematic_target", "static", "dynamic")
        Link.host.target_body(self._slot, *finite_pose(position, self.rotation if rotation is None else rotation))

    def _vector(self, offset: int) -> Vector3:
        at = self._at + offset
        return Vector3(bodies[at], bodies[at + 1], bodies[at + 2])

    def _push(self, action: str, offset: int, value: Vector3) -> None:
        self._refuse(action, "static", "kinematic")
        x, y, z = finite_vector(value)
        at = self._at + offset
        bodies[at] += x
        bodies[at + 1] += y
        bodies[at + 2] += z
        bodies[self._at + BODY_PUSHED] = 1

    def _drive(self, action: str, value: Vector3) -> None:
        self._refuse(action, "static", "kinematic")
        Link.host.drive_body(self._slot, action, *finite_vector(value))

    def _refuse(self, action: str, *kinds: str) -> None:
        if self._kind in kinds:
            raise RuntimeError(f'"{self.object.name}" is a {self._kind} body, so {action} does not apply to it')


_held: dict[int, RigidBody | None] = {}


def rigid_body_from_object(object: Object3D | None) -> RigidBody | None:
    """The body of this object, or of the nearest one above it that has Physics."""
    if object is None or not Link.playing:
        return None
    index = index_of(object)
    if index not in _held:
        found = Link.host.hold_body(index)
        _held[index] = RigidBody(*json.loads(found)) if found else None
    return _held[index]


def _forget(nodes: set[int]) -> None:
    """Another body will get the slot, so a handle that is kept must not reach it."""
    for index, body in list(_held.items()):
        if body and body._node in nodes:
            body._is_alive = False
            del body._at, body._kind, body._slot
        if index in nodes or (body and not body._is_alive):
            del _held[index]


on_despawn.append(_forget)

EDITOR_EXPORTS = [RigidBody, rigid_body_from_object]
