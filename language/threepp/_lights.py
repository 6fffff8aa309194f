from math import pi
from typing import Final

from . import _requests as requests
from ._bridge import Link
from ._checks import expect
from ._color import ColorLike
from ._fields import Number, Tint, new_color, read_only, real
from ._nodes import Object3D, node_at
from ._scalars import floats

_WHITE = 0xFFFFFF


class Light(Object3D):
    """What every kind of light has."""

    color = Tint()
    """The light's own: change it in place, or assign a `Color`, a hex number or CSS text."""
    intensity = Number()

    def __init__(self) -> None:
        raise TypeError("make one of the kinds of light, such as PointLight()")


class _Aimed(Light):
    def set_target(self, target: Object3D) -> None:
        """Shines toward that object. Without one it shines toward the origin, however it is turned."""
        self._link("target", expect(target, Object3D))

    def get_target(self) -> Object3D:
        """What it shines toward. At first, an object at the origin that is not in the scene."""
        if "target" not in self._links:
            index = requests.member_node(self._id, "target")
            self.set_target(Object3D() if index is None else node_at(index))
        return self._links["target"]


class _Fading(Light):
    distance = Number()
    """How far it reaches. 0 is no limit."""
    decay = Number()
    """The power of the distance by which it fades. Real light has 2."""


class AmbientLight(Light):
    """Lights everything equally."""

    def __init__(self, color: ColorLike = _WHITE, intensity: float = 1) -> None:
        self._make("AmbientLight", new_color(color), real(intensity))


class DirectionalLight(_Aimed):
    """Parallel light, like the sun's."""

    def __init__(self, color: ColorLike = _WHITE, intensity: float = 1) -> None:
        self._make("DirectionalLight", new_color(color), real(intensity))

    def set_shadow_frustum(self, left: float = -10, right: float = 10, top: float = 10, bottom: float = -10) -> None:
        """The area that has shadows, as the light sees it."""
        for side, value in zip(("left", "right", "top", "bottom"), (left, right, top, bottom)):
            Link.host.assign(self._id, f"shadow.camera.{side}", real(value))
        self._call("shadow.camera.updateProjectionMatrix")

    def set_shadow_bias(self, bias: float = 0) -> None:
        """A little below zero cures stripes on lit surfaces."""
        Link.host.assign(self._id, "shadow.bias", real(bias))


class PointLight(_Fading):
    """Shines every way from one point."""

    def __init__(self, color: ColorLike = _WHITE, intensity: float = 1, distance: float = 0, decay: float = 1) -> None:
        self._make("PointLight", new_color(color), *floats(intensity, distance, decay))

    def get_power(self) -> float:
        """In lumens."""
        return self.intensity * 4 * pi

    def set_power(self, power: float) -> None:
        """In lumens. It sets `intensity`."""
        self.intensity = power / (4 * pi)


class SpotLight(_Aimed, _Fading):
    """Shines a cone."""

    angle = Number()
    """From the cone's axis to its edge, in radians."""
    penumbra = Number()
    """How soft the edge is, from 0 to 1."""

    def __init__(
        self,
        color: ColorLike = _WHITE,
        intensity: float = 1,
        distance: float = 0,
        angle: float = pi / 3,
        penumbra: float = 0,
        decay: float = 1,
    ) -> None:
        self._make("SpotLight", new_color(color), *floats(intensity, distance, angle, penumbra, decay))


class HemisphereLight(Light):
    """One color from above and another from below."""

    ground_color = Tint()

    def __init__(self, sky_color: ColorLike = _WHITE, ground_color: ColorLike = _WHITE, intensity: float = 1) -> None:
        self._make("HemisphereLight", new_color(sky_color), new_color(ground_color), real(intensity))


class RectAreaLight(Light):
    """A glowing rectangle that faces -Z."""

    width: Final[float] = read_only("width")
    height: Final[float] = read_only("height")

    def __init__(self, color: ColorLike = _WHITE, intensity: float = 1, width: float = 1, height: float = 1) -> None:
        self._make("RectAreaLight", new_color(color), *floats(intensity, width, height))
