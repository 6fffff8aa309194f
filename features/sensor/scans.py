"""Lidar and depth sensors, whose scans come as flat buffers, since an object for each point would be too slow."""

from array import array
from dataclasses import dataclass

from threepp import _requests as requests
from threepp._nodes import Object3D
from threepp._rotations import Quaternion
from threepp._vector import Vector3

from .sensors import Sensor, sensors_of


@dataclass(frozen=True, slots=True)
class Scan:
    """One sweep or image. Its buffers hold 32-bit floats, and later scans leave them as they are."""

    time: float
    """Simulated seconds, on the clock of `time.sim_time`."""
    width: int
    """The pixels in a row of an image, or the rings of a spinning lidar."""
    height: int
    """The rows of an image, from the bottom, or the azimuth steps of a spinning lidar."""
    ranges: memoryview[float]
    """The distance along each ray, as `height` runs of `width`. It is `math.inf` where nothing came back."""
    points: memoryview[float]
    """x, y and z in the world for each ray that came back, in the same order."""
    position: Vector3
    """Where the sensor was in the world."""
    rotation: Quaternion


class _Scanner(Sensor):
    __slots__ = ("_scan",)

    def __init__(self, _node: int, _id: int, _joint: str, _cursor: int) -> None:
        super().__init__(_node, _id, _joint, _cursor)
        self._scan: tuple[int, Scan | None] = 0, None

    def latest(self) -> Scan | None:
        """The newest scan, or `None` before the first. It is the same object until there is a newer one."""
        newer = requests.scan_after(self._live_id(), self._scan[0])
        if newer:
            count, time, width, height, numbers, pose = newer
            ranges, points = array("f", [0.0]) * int(width * height), array("f", [0.0]) * int(numbers)
            requests.copy_scan(self._id, ranges.buffer_info()[0], points.buffer_info()[0])
            buffers = (memoryview(each).cast("B").cast("f") for each in (ranges, points))
            place = Vector3(*pose[:3]), Quaternion(*pose[3:])
            self._scan = count, Scan(float(time), width, height, next(buffers), next(buffers), *place)
        return self._scan[1]

    def read_new(self) -> list[Scan]:
        """The newest scan, if it was taken since this handle was made or last read. Older ones are not kept."""
        scan = self.latest()
        is_new, self._cursor = self._scan[0] > self._cursor, self._scan[0]
        return [scan] if scan and is_new else []


class Lidar(_Scanner):
    """Ranges all round the node's Y axis."""


class DepthSensor(_Scanner):
    """An image of ranges along the node's -Z axis."""


def lidar_from_object(object: Object3D | None) -> Lidar | None:
    """The lidar on this object, or on the nearest one above it."""
    return next(iter(sensors_of(Lidar, "lidar", object)), None)


def depth_from_object(object: Object3D | None) -> DepthSensor | None:
    """The depth sensor on this object, or on the nearest one above it."""
    return next(iter(sensors_of(DepthSensor, "depth", object)), None)


EDITOR_EXPORTS = [DepthSensor, Lidar, Scan, depth_from_object, lidar_from_object]
