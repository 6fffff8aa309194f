import math

from . import _requests as requests
from ._fields import Number
from ._matrices import Matrix4, matrix_from
from ._nodes import Object3D
from ._scalars import floats
from ._vector import Vector3


class Camera(Object3D):
    """What both kinds of camera have. It looks along -Z."""

    zoom = Number()
    near = Number()
    far = Number()
    near_plane = Number("near")
    far_plane = Number("far")

    def __init__(self) -> None:
        raise TypeError("make a PerspectiveCamera or an OrthographicCamera")

    def update_projection_matrix(self) -> None:
        """Call it after changing any of the camera's numbers."""
        self._call("updateProjectionMatrix")

    def get_world_direction(self) -> Vector3:
        """Where it looks."""
        return super().get_world_direction().negate()

    @property
    def projection_matrix(self) -> Matrix4:
        """A copy."""
        return matrix_from(map(float, requests.numbers(self._id, "projectionMatrix.elements")))

    @property
    def projection_matrix_inverse(self) -> Matrix4:
        """A copy."""
        return self.projection_matrix.invert()

    @property
    def matrix_world_inverse(self) -> Matrix4:
        """A copy. It takes a point from world space to the camera's."""
        return self.matrix_world.invert()


class PerspectiveCamera(Camera):
    """Sees as an eye does."""

    fov = Number()
    """From the top of the picture to the bottom, in degrees."""
    aspect = Number()
    """Width over height."""
    focus = Number()
    film_gauge = Number()
    """The longer side of the film, in millimeters."""
    film_offset = Number()

    def __init__(self, fov: float = 60, aspect: float = 1, near: float = 0.1, far: float = 2000) -> None:
        self._make("PerspectiveCamera", *floats(fov, aspect, near, far))

    def set_focal_length(self, focal_length: float) -> None:
        """In millimeters. It sets `fov` and updates the projection."""
        self.fov = math.degrees(2 * math.atan2(self._half_film_height(), focal_length))
        self.update_projection_matrix()

    def get_focal_length(self) -> float:
        """In millimeters."""
        return self._half_film_height() / math.tan(math.radians(self.fov) / 2)

    def _half_film_height(self) -> float:
        return self.film_gauge / max(self.aspect, 1) / 2


class OrthographicCamera(Camera):
    """Sees things at one size, however far they are."""

    left = Number()
    right = Number()
    top = Number()
    bottom = Number()

    def __init__(
        self, left: float = -1, right: float = 1, top: float = 1, bottom: float = -1, near: float = 0.1, far: float = 2000
    ) -> None:
        self._make("OrthographicCamera", *floats(left, right, top, bottom, near, far))
