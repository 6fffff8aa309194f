"""The physics world, for the bodies that a script adds."""

# pyright: reportPrivateUsage=false
from collections.abc import Callable, Sequence
from itertools import count
from typing import Literal

from threepp import _requests as requests
from threepp._bridge import SCRIPT, Link, control
from threepp._checks import expect
from threepp._handles import finite, finite_pose, finite_vector
from threepp._hooks import Call, after_step, before_step
from threepp._meshes import InstancedMesh, Mesh
from threepp._nodes import Object3D, send_unsent
from threepp._rotations import Quaternion
from threepp._session import scripts, time
from threepp._vector import Vector3

type Combine = Literal["average", "min", "multiply", "max"]
type Substep = Callable[[float], object]

_callback_ids = count(1)
_bodies: set[RigidBody] = set()
"""Keeps each body's mesh alive, even if the script has dropped it."""
_instanced: set[InstancedMesh] = set()


class PhysxMaterial:
    """A surface, from `PhysxWorld.create_material`. A change affects every body that has it."""

    __slots__ = ("_id", "_values")

    def __init__(self, _id: int) -> None:
        self._id, self._values = _id, (0.0, 0.0, 0.0)

    def set(self, static_friction: float, dynamic_friction: float, restitution: float) -> None:
        """Friction is at least 0, and restitution is from 0 to 1."""
        if min(map(finite, (static_friction, dynamic_friction, restitution))) < 0 or restitution > 1:
            raise ValueError("friction must be at least 0, and restitution from 0 to 1")
        self._values = (static_friction, dynamic_friction, restitution)
        requests.set_material(self._id, *self._values)

    @property
    def static_friction(self) -> float:
        return self._values[0]

    @static_friction.setter
    def static_friction(self, value: float) -> None:
        self.set(value, self.dynamic_friction, self.restitution)

    @property
    def dynamic_friction(self) -> float:
        return self._values[1]

    @dynamic_friction.setter
    def dynamic_friction(self, value: float) -> None:
        self.set(self.static_friction, value, self.restitution)

    @property
    def restitution(self) -> float:
        return self._values[2]

    @restitution.setter
    def restitution(self, value: float) -> None:
        self.set(self.static_friction, self.dynamic_friction, value)


class RigidBody:
    """A body that a script added with `editor.world()`. Those of the document are `editor.RigidBody`."""

    __slots__ = ("_address", "_kind", "_mesh")

    def __init__(self, _address: int, _mesh: Object3D, _kind: str) -> None:
        self._address, self._mesh, self._kind = _address, _mesh, _kind
        _bodies.add(self)

    def __hash__(self) -> int:
        return hash(self._mesh)

    @property
    def is_dynamic(self) -> bool:
        """`False` only for a static body."""
        return self._kind != "static"

    @property
    def position(self) -> Vector3:
        return Vector3(*self._state("position")[4:7])

    @property
    def quaternion(self) -> Quaternion:
        return Quaternion(*self._state("quaternion")[:4])

    @property
    def mass(self) -> float:
        """In kg."""
        return self._state("mass", "static")[13]

    @property
    def linear_velocity(self) -> Vector3:
        """In m/s. To change it, assign a whole vector."""
        return Vector3(*self._state("linear_velocity", "static")[7:10])

    @linear_velocity.setter
    def linear_velocity(self, value: Vector3) -> None:
        self.set_linear_velocity(value)

    @property
    def angular_velocity(self) -> Vector3:
        """In rad/s."""
        return Vector3(*self._state("angular_velocity", "static")[10:13])

    @angular_velocity.setter
    def angular_velocity(self, value: Vector3) -> None:
        self.set_angular_velocity(value)

    def set_linear_velocity(self, v: Vector3) -> None:
        self._drive("velocity", finite_vector(v), "static", "kinematic")

    def set_angular_velocity(self, v: Vector3) -> None:
        self._drive("angular_velocity", finite_vector(v), "static", "kinematic")

    def add_force(self, force: Vector3) -> None:
        """In newtons, for the next step only."""
        self._drive("force", finite_vector(force), "static", "kinematic")

    def add_impulse(self, impulse: Vector3) -> None:
        """In N·s: one kick."""
        self._drive("impulse", finite_vector(impulse), "static", "kinematic")

    def set_linear_damping(self, d: float) -> None:
        self._drive("linear_damping", (max(finite(d), 0), 0, 0), "static")

    def set_angular_damping(self, d: float) -> None:
        self._drive("angular_damping", (max(finite(d), 0), 0, 0), "static")

    def set_pose(self, position: Vector3, quaternion: Quaternion | None = None) -> None:
        """Puts it there at once, through whatever is in the way."""
        self._drive("pose", finite_pose(position, quaternion))

    def set_kinematic(self, kinematic: bool) -> None:
        """A kinematic body ignores forces, and follows its target or its mesh."""
        self._drive("kinematic", (bool(kinematic), 0, 0), "static")
        self._kind = "kinematic" if kinematic else "dynamic"

    def set_kinematic_target(self, position: Vector3, quaternion: Quaternion | None = None) -> None:
        """Moves a kinematic body there during the next step, pushing what is in the way."""
        self._drive("target", finite_pose(position, quaternion), "static", "dynamic")

    def wake_up(self) -> None:
        self._drive("wake", (0, 0, 0), "static")

    def _require(self, action: str, *refused: str) -> int:
        if self not in _bodies:
            raise RuntimeError(f'the body of "{self._mesh.name}" has been removed')
        if self._kind in refused:
            raise RuntimeError(f'"{self._mesh.name}" is a {self._kind} body, so {action} does not apply to it')
        return self._address

    def _state(self, action: str, *refused: str) -> Sequence[float]:
        return requests.body_state(self._require(action, *refused))

    def _drive(self, action: str, numbers: tuple[float, ...], *refused: str) -> None:
        requests.drive_added(self._require(action, *refused), action, numbers)


class PhysxWorld:
    """The world that Play is stepping. `editor.world()` gives it. A collider takes its mesh's world pose and scale."""

    __slots__ = ()

    def __init__(self) -> None:
        raise RuntimeError("Play has one physics world. Use editor.world()")

    @property
    def sim_time(self) -> float:
        """Simulated seconds since Play started."""
        return time.sim_time

    def add(self, mesh: Mesh, density: float = 1000, material: PhysxMaterial | None = None) -> RigidBody:
        """A dynamic body for a box, a sphere or a capsule. The density is in kg/m³."""
        return RigidBody(_add(requests.add_body, mesh, "auto", density, material), mesh, "dynamic")

    def add_static(self, mesh: Mesh, material: PhysxMaterial | None = None) -> RigidBody:
        """A static body for a box, a sphere or a capsule."""
        return RigidBody(_add(requests.add_body, mesh, "auto", None, material), mesh, "static")

    def add_dynamic_convex(self, mesh: Mesh, density: float = 1000) -> RigidBody:
        """A dynamic body for any mesh, which collides as its hull."""
        return RigidBody(_add(requests.add_body, mesh, "convex", density), mesh, "dynamic")

    def add_static_trimesh(self, mesh: Mesh) -> RigidBody:
        """A static body for any mesh, which collides as its triangles."""
        return RigidBody(_add(requests.add_body, mesh, "trimesh", None), mesh, "static")

    def add_static_trimesh_tree(self, root: Object3D) -> list[RigidBody]:
        """`add_static_trimesh` for each mesh from `root` down."""
        nodes: list[Object3D] = []
        expect(root, Object3D).traverse(nodes.append)
        return [self.add_static_trimesh(node) for node in nodes if isinstance(node, Mesh)]

    def add_instanced(self, mesh: InstancedMesh, density: float = 1000) -> list[RigidBody]:
        """A dynamic body for each instance of a box, a sphere or a capsule."""
        addresses = _add(requests.add_instances, expect(mesh, InstancedMesh), "auto", density)
        _instanced.add(mesh)
        return [RigidBody(address, mesh, "dynamic") for address in addresses]

    def remove(self, body: RigidBody) -> None:
        """Takes a body and its joints out of the world. Its mesh stays where it is."""
        if expect(body, RigidBody) in _bodies:
            requests.remove_body(body._address)
            _bodies.remove(body)

    def create_material(
        self,
        static_friction: float = 0.5,
        dynamic_friction: float = 0.5,
        restitution: float = 0,
        friction_combine: Combine = "average",
        restitution_combine: Combine = "average",
    ) -> PhysxMaterial:
        """Where two surfaces combine differently, the later of average, min, multiply and max counts."""
        if not {friction_combine, restitution_combine} <= {"average", "min", "multiply", "max"}:
            raise ValueError('surfaces combine by "average", "min", "multiply" or "max"')
        material = PhysxMaterial(requests.create_material(friction_combine, restitution_combine))
        material.set(static_friction, dynamic_friction, restitution)
        return material

    def set_gravity(self, gravity: Vector3) -> None:
        """In m/s²."""
        requests.set_gravity(finite_vector(gravity))

    def on_pre_substep(self, callback: Substep) -> int:
        """Calls `callback(dt)` before each step, after every `fixed_update`."""
        return _register(before_step, callback)

    def on_post_substep(self, callback: Substep) -> int:
        """Calls `callback(dt)` after each step."""
        requests.call_after_steps()
        return _register(after_step, callback)

    def remove_substep_callback(self, handle: int) -> None:
        """Takes what `on_pre_substep` or `on_post_substep` gave."""
        before_step.pop(handle, None)
        after_step.pop(handle, None)


_only_world = object.__new__(PhysxWorld)


def world() -> PhysxWorld | None:
    """The physics world, for giving bodies to spawned meshes. `None` outside Play."""
    if not Link.playing:
        return None
    requests.start_world()
    return _only_world


def forget_instance_matrices() -> None:
    """Drops the cached matrices of instanced meshes, since the frame's steps have moved their bodies."""
    for mesh in _instanced:
        mesh._links.pop("instanceMatrix", None)


def _add[R](
    request: Callable[[int, requests.Recipe], R],
    mesh: Mesh,
    shape: Literal["auto", "convex", "trimesh"],
    density: float | None,
    material: PhysxMaterial | None = None,
) -> R:
    if density is not None and not finite(density) > 0:
        raise ValueError(f"density must be above 0, not {density!r}")
    send_unsent()
    # Reading a world position hands the player the transforms that the script has just written.
    expect(mesh, Mesh).get_world_position()
    recipe: requests.Recipe = {"shape": shape, "density": density, "material": material and expect(material, PhysxMaterial)._id}
    return request(mesh._id, recipe)


def _register(callbacks: dict[int, Call], callback: Substep) -> int:
    if not callable(callback):
        raise TypeError(f"expected a function, got {type(callback).__name__}")
    handle = next(_callback_ids)
    callbacks[handle] = (scripts[int(control[SCRIPT])], callback)
    return handle


THREEPP_EXPORTS = [PhysxMaterial, PhysxWorld, RigidBody]
EDITOR_EXPORTS = [world]
