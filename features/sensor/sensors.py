"""IMU, encoder, force/torque and contact sensors. Samples have the sensor's noise and come at its rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from threepp import _requests as requests
from threepp._bridge import Link
from threepp._handles import Handle, find
from threepp._nodes import Object3D
from threepp._vector import Vector3

type SensorType = Literal["imu", "contact", "forcetorque", "encoder", "lidar", "depth"]


@dataclass(frozen=True, slots=True)
class ImuSample:
    """In the frame of the sensor's node."""

    time: float
    """Simulated seconds, on the clock of `time.sim_time`."""
    angular_velocity: Vector3
    """In rad/s."""
    acceleration: Vector3
    """Specific force in m/s²: 9.81 upwards at rest, and zero in free fall."""


@dataclass(frozen=True, slots=True)
class EncoderSample:
    """In radians or meters."""

    time: float
    position: float
    """Rounded to whole ticks."""
    velocity: float
    """From the last two rounded positions."""


@dataclass(frozen=True, slots=True)
class WrenchSample:
    """For a robot's joint, in its child frame, whose X is the axis. For a Joint node, in world axes."""

    time: float
    force: Vector3
    torque: Vector3


@dataclass(frozen=True, slots=True)
class ContactSample:
    """A body that has fallen asleep is still touching, with no force."""

    time: float
    touching: bool
    force: Vector3
    """The mean since the last sample, in newtons and world axes."""


class Sensor(Handle):
    __slots__ = ("_cursor", "_id", "_joint")

    def __init__(self, _node: int, _id: int, _joint: str, _cursor: int) -> None:
        super().__init__(_node)
        self._id, self._joint, self._cursor = _id, _joint, _cursor

    def _live_id(self) -> int:
        if not Link.playing:
            raise RuntimeError("this sensor belongs to a Play that has stopped")
        return self._id


class _Stream[Sample](Sensor):
    def latest(self) -> Sample | None:
        """The newest sample, or `None` before the first. It leaves `read_new` as it was."""
        numbers = requests.latest_sample(self._live_id())
        return self._sample_of(numbers) if numbers else None

    def read_new(self) -> list[Sample]:
        """Those since this handle was made or last read, oldest first, and at most the newest 256."""
        self._cursor, samples = requests.samples_since(self._live_id(), self._cursor)
        return [self._sample_of(numbers) for numbers in samples]

    def _sample_of(self, numbers: Sequence[float | None]) -> Sample:
        # JSON has no NaN, and does not tell 0.0 from 0.
        return self._sample([float("nan" if number is None else number) for number in numbers])

    def _sample(self, n: list[float]) -> Sample:
        raise NotImplementedError


class Imu(_Stream[ImuSample]):
    """A gyroscope and an accelerometer."""

    def _sample(self, n: list[float]) -> ImuSample:
        return ImuSample(n[0], Vector3(*n[1:4]), Vector3(*n[4:7]))


class _JointStream[Sample](_Stream[Sample]):
    @property
    def joint(self) -> str:
        """The name of the robot's joint. Empty on a Joint node."""
        return self._joint


class Encoder(_JointStream[EncoderSample]):
    """The position of one joint."""

    def _sample(self, n: list[float]) -> EncoderSample:
        return EncoderSample(*n)


class ForceTorque(_JointStream[WrenchSample]):
    """The load through one joint."""

    def _sample(self, n: list[float]) -> WrenchSample:
        return WrenchSample(n[0], Vector3(*n[1:4]), Vector3(*n[4:7]))


class Contact(_Stream[ContactSample]):
    """What touches one body."""

    def _sample(self, n: list[float]) -> ContactSample:
        return ContactSample(n[0], bool(n[1]), Vector3(*n[3:6]))


def sensors_of[S: Sensor](kind: type[S], type_name: SensorType, object: Object3D | None) -> list[S]:
    found = find(requests.sensors_of, object, type_name) or []
    return [kind(*each) for each in found]


def imu_from_object(object: Object3D | None) -> Imu | None:
    """The IMU on this object, or on the nearest one above it."""
    return next(iter(sensors_of(Imu, "imu", object)), None)


def contact_from_object(object: Object3D | None) -> Contact | None:
    """The contact sensor on this object, or on the nearest one above it."""
    return next(iter(sensors_of(Contact, "contact", object)), None)


def force_torque_from_object(object: Object3D | None) -> ForceTorque | None:
    """The force/torque sensor on this object, or on the nearest one above it."""
    return next(iter(sensors_of(ForceTorque, "forcetorque", object)), None)


def encoders_from_object(object: Object3D | None) -> list[Encoder]:
    """The encoders on this object, or on the nearest one above it, in the order of the robot's joints."""
    return sensors_of(Encoder, "encoder", object)


def encoder_from_object(object: Object3D | None, joint: str | None = None) -> Encoder | None:
    """One of `encoders_from_object`. Where there are several, name the joint."""
    encoders = encoders_from_object(object)
    matching = [each for each in encoders if joint is None or each.joint == joint]
    if len(matching) == 1 or not encoders:
        return next(iter(matching), None)
    names = ", ".join(each.joint or "its own Joint node, which needs no name" for each in encoders)
    problem = "there are several encoders, so pass joint=" if joint is None else f'no encoder measures "{joint}"'
    raise RuntimeError(f"{problem}; these are measured: {names}")


EDITOR_EXPORTS = [
    Contact,
    ContactSample,
    Encoder,
    EncoderSample,
    ForceTorque,
    Imu,
    ImuSample,
    WrenchSample,
    contact_from_object,
    encoder_from_object,
    encoders_from_object,
    force_torque_from_object,
    imu_from_object,
]
