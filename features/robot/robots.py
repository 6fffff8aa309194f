"""`Robot`, which poses joints without simulating them, and `URDFLoader`."""

# pyright: reportPrivateUsage=false
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import cast

from threepp import _requests as requests
from threepp._bridge import Link
from threepp._checks import expect
from threepp._files import links, path_of
from threepp._handles import finite
from threepp._matrices import Matrix4, matrix_from
from threepp._nodes import Object3D, node_at
from threepp._scalars import whole
from threepp._vector import Vector3


class JointType(Enum):
    Revolute = 0
    Prismatic = 1
    Fixed = 2


@dataclass(frozen=True, slots=True)
class JointRange:
    """A joint without limits has infinite ends."""

    min: float
    max: float

    def mid(self) -> float:
        return (self.min + self.max) / 2 if math.isfinite(self.max - self.min) else 0.0

    def clamp(self, value: float) -> float:
        return min(max(value, self.min), self.max)


@dataclass(frozen=True, slots=True)
class JointInfo:
    """A joint as its URDF has it. `parent` and `child` are the names of links."""

    name: str
    type: JointType
    axis: Vector3
    parent: str
    child: str
    range: JointRange | None


class Robot(Object3D):
    """The root of an imported or loaded robot. Values are in radians and meters, or with `deg` in degrees and meters.

    While it is simulated, each step overwrites its pose. Drive it through `editor.articulation_from_object` then.
    """

    def __init__(self) -> None:
        raise TypeError("a Robot comes from the scene, or from URDFLoader().load()")

    @property
    def num_dof(self) -> int:
        """How many joints move."""
        return len(requests.robot_values(self._id))

    def get_articulated_joint_info(self) -> list[JointInfo]:
        """The joints that move, in the order of their values."""
        return [_joint_info(rule) for rule in requests.robot_joints(self._id)]

    def joint_values(self, deg: bool = False) -> list[float]:
        """One for each joint that moves."""
        values = requests.robot_values(self._id)
        return [value * unit for value, unit in zip(values, self._units(deg), strict=True)]

    def get_joint_value(self, index: int, deg: bool = False) -> float:
        return self.joint_values(deg)[self._checked(index)]

    def set_joint_value(self, index: int, value: float, deg: bool = False) -> None:
        """Clamps to the limits. A mimic joint follows its leader instead."""
        values = self.joint_values(deg)
        values[self._checked(index)] = value
        self.set_joint_values(values, deg)

    def set_joint_values(self, values: Iterable[float], deg: bool = False) -> None:
        """One for each joint that moves. Clamps to the limits."""
        requests.pose_robot(self._id, self._stored(values, deg))
        requests.send_poses()

    def get_joint_ranges(self, deg: bool = False) -> list[JointRange]:
        ranges = [joint.range or JointRange(-math.inf, math.inf) for joint in self.get_articulated_joint_info()]
        return [JointRange(each.min * unit, each.max * unit) for each, unit in zip(ranges, self._units(deg), strict=True)]

    def get_joint_range(self, index: int, deg: bool = False) -> JointRange:
        return self.get_joint_ranges(deg)[self._checked(index)]

    def get_end_effector_transform(self) -> Matrix4:
        """The world matrix of the last link of the longest chain."""
        return self._end_effector(None, False)

    def compute_end_effector_transform(
        self, values: Iterable[float], deg: bool = False, enforce_limits: bool = True
    ) -> Matrix4:
        """Where those values would put the end effector. The robot does not move."""
        return self._end_effector(self._stored(values, deg), enforce_limits)

    def show_colliders(self, flag: bool) -> None:
        """Draws the collision shapes as wireframes."""
        requests.show_colliders(self._id, bool(flag))

    def _end_effector(self, values: list[float] | None, is_limited: bool) -> Matrix4:
        # Reading a world position hands the player the transforms that the script has just written.
        self.get_world_position()
        return matrix_from(requests.end_effector(self._id, values, bool(is_limited)))

    def _units(self, deg: bool) -> list[float]:
        if not deg:
            return [1.0] * self.num_dof
        return [180 / math.pi if joint.type is JointType.Revolute else 1.0 for joint in self.get_articulated_joint_info()]

    def _stored(self, values: Iterable[float], deg: bool) -> list[float]:
        given, units = [finite(float(value)) for value in values], self._units(deg)
        if len(given) != len(units):
            raise IndexError(f'"{self.name}" takes {len(units)} joint values, not {len(given)}')
        return [value / unit for value, unit in zip(given, units, strict=True)]

    def _checked(self, index: int) -> int:
        if not 0 <= whole(index) < self.num_dof:
            raise IndexError(f'"{self.name}" has {self.num_dof} joints that move, so there is no joint {index}')
        return index


class URDFLoader:
    """Reads .urdf and .xacro files during Play. Add the robot to the scene to see it."""

    __slots__ = ("_arguments", "_diagnostics", "_last_error")

    def __init__(self) -> None:
        self._arguments: dict[str, str] = {}
        self._diagnostics: list[str] = []
        self._last_error = ""

    @property
    def last_error(self) -> str:
        """Why the last load failed. Empty if it did not."""
        return self._last_error

    @property
    def diagnostics(self) -> list[str]:
        """The warnings of the last load, such as a missing mesh, or its error."""
        return self._diagnostics[:]

    def set_args(self, args: Mapping[str, object]) -> None:
        """The xacro arguments for the loads that follow."""
        self._arguments = {expect(name, str): str(value) for name, value in args.items()}

    def load(self, path: str | os.PathLike[str]) -> Robot:
        """A relative path starts at the scene's folder. A failure is a `RuntimeError`."""
        link = _link_to(path)
        try:
            with open(os.fspath(path).replace("\\", "/"), "rb") as file:
                data = file.read()
        except OSError:
            raise self._failure(f"{link} was not found. Spell its path out in the script.") from None
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self._failure(f"{link}: It is not UTF-8 text. Save it as UTF-8.") from None
        return self._build(link, text, f"{link}: ")

    def parse(self, base_dir: str | os.PathLike[str], xml: str) -> Robot:
        """As `load`, from text. The files that it names start at `base_dir`."""
        return self._build(f"{_link_to(base_dir)}/robot.urdf", expect(xml, str), "")

    def _build(self, link: str, text: str, subject: str) -> Robot:
        if not Link.playing:
            raise self._failure("URDFLoader works only during Play. Use Import Model to put a robot in the scene.")
        try:
            index, self._diagnostics = requests.load_robot(link, text.replace("\r\n", "\n"), self._arguments)
        except RuntimeError as error:
            raise self._failure(f"{subject}{error}") from None
        self._last_error = ""
        return cast(Robot, node_at(index))

    def _failure(self, message: str) -> RuntimeError:
        self._last_error, self._diagnostics = message, [message]
        return RuntimeError(message)


def _joint_info(rule: requests.JointRule) -> JointInfo:
    limit = JointRange(*map(float, rule["limit"])) if "limit" in rule else None
    return JointInfo(rule["name"], JointType[rule["type"].title()], Vector3(*rule["axis"]), rule["parent"], rule["child"], limit)


def _link_to(path: str | os.PathLike[str]) -> str:
    here = os.path.abspath(os.fspath(path).replace("\\", "/"))
    return links.get(here) or os.path.relpath(here, path_of(""))


THREEPP_EXPORTS = [JointInfo, JointRange, JointType, Robot, URDFLoader]
