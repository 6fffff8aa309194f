"""`editor.Joint`, for the joints of the document and those that a script makes between its nodes."""

# pyright: reportPrivateUsage=false
from threepp import _requests as requests
from threepp._bridge import Link
from threepp._handles import BodyHandle, find
from threepp._nodes import Object3D
from threepp._rotations import Quaternion
from threepp._vector import Vector3

from .constraints import Constraint, JointParams
from .world import RigidBody as AddedBody

type Side = Object3D | BodyHandle | None


class Joint(Constraint):
    """A live joint. Loads are in world axes."""

    __slots__ = ("_object",)

    def __init__(self, _object: Object3D) -> None:
        self._object = _object

    @property
    def object(self) -> Object3D:
        """The joint's node, or the first side of one from `create_joint`."""
        return self._object

    @property
    def valid(self) -> bool:
        """`False` once it is released, or Play has stopped."""
        return Link.playing and requests.joint_is_live(self._id)

    @property
    def type(self) -> str:
        """One of `fixed`, `revolute`, `prismatic`, `spherical` and `distance`."""
        return self._type

    @property
    def reaction_force(self) -> Vector3:
        """What it carried in the last step, in newtons. Zero once it is broken."""
        return self._load(requests.joint_load)[0]

    @property
    def reaction_torque(self) -> Vector3:
        """In N·m. Zero once it is broken."""
        return self._load(requests.joint_load)[1]

    @property
    def break_force(self) -> Vector3:
        """The force in the step that broke it. Zero until then."""
        return self._load(requests.joint_break_load)[0]

    @property
    def break_torque(self) -> Vector3:
        """The torque in the step that broke it. Zero until then."""
        return self._load(requests.joint_break_load)[1]

    def release(self) -> bool:
        """Lets the two sides go. `False` if it had been released already."""
        return requests.release_joint(self._id)


def joint_from_object(object: Object3D | None) -> Joint | None:
    """The joint on this very object."""
    found = find(requests.joint_of, object)
    if object is None or not found:
        return None
    joint = Joint(object)
    joint._id, joint._type = found
    return joint


def create_joint(
    body_a: Side, body_b: Side, position: Vector3, rotation: Quaternion | None = None, params: JointParams | None = None
) -> Joint:
    """Welds two bodies, or joins them as `params` says. `None` is the world. The frame's X is the axis, in world space."""
    if not Link.playing:
        raise RuntimeError("create_joint() needs the physics world, which exists only during Play")
    nodes = [_node_of(side) for side in (body_a, body_b)]
    sides = [find(requests.solid_of, node) for node in nodes]
    for node, side in zip(nodes, sides, strict=True):
        if node is not None and side is None:
            raise RuntimeError(f'"{node.name}" has no rigid body to join')
    first = nodes[0] or nodes[1]
    if first is None:
        raise ValueError("at most one side of a joint can be the world")
    joint = Joint(first)
    joint._create(sides, position, rotation, params)
    return joint


def _node_of(side: Side | AddedBody) -> Object3D | None:
    if isinstance(side, AddedBody):
        raise RuntimeError("create_joint() takes the mesh of a body from world().add(), and not the body")
    return side.object if isinstance(side, BodyHandle) else side


EDITOR_EXPORTS = [Joint, create_joint, joint_from_object]
