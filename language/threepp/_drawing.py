"""Lines over the scene that last one frame."""

import math
from array import array
from itertools import pairwise, product

from ._bridge import SCRIPT, Link, control
from ._checks import expect
from ._color import Color, ColorLike, as_color
from ._nodes import Object3D
from ._vector import Vector3

_MAX_SEGMENTS = 100_000
_NUMBERS_PER_SEGMENT = 12
_AXES = (Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1))
_CIRCLE = [(math.cos(i * math.tau / 24), math.sin(i * math.tau / 24)) for i in range(25)]
_WHITE = Color()

_lines = array("f")


class _Sent:
    length = 0
    has_warned = False


def draw_line(a: Vector3, b: Vector3, color: ColorLike | None = None) -> None:
    """Shows a line between two points in world space, over the scene, for this frame. It is white by default."""
    a, b, tint = expect(a, Vector3), expect(b, Vector3), _tint(color)
    if not Link.playing:
        return
    if len(_lines) < _MAX_SEGMENTS * _NUMBERS_PER_SEGMENT:
        _lines.extend((a.x, a.y, a.z, tint.r, tint.g, tint.b, b.x, b.y, b.z, tint.r, tint.g, tint.b))
    elif not _Sent.has_warned:
        _Sent.has_warned = True
        Link.host.warn(int(control[SCRIPT]), f"Scripts drew more than {_MAX_SEGMENTS:,} lines in a frame. The rest are left out.")


def draw_ray(origin: Vector3, direction: Vector3, length: float = 1.0, color: ColorLike | None = None) -> None:
    """Shows a line to `origin + direction * length`, for this frame."""
    draw_line(origin, expect(origin, Vector3).clone().add_scaled_vector(direction, length), color)


def draw_point(point: Vector3, size: float = 0.25, color: ColorLike | None = None) -> None:
    """Shows a small cross, for this frame."""
    for axis in _AXES:
        draw_ray(expect(point, Vector3) - axis * (size / 2), axis, size, color)


def draw_box(center: Vector3, size: Vector3, color: ColorLike | None = None) -> None:
    """Shows the edges of a box along the world's axes, for this frame. `size` is its full extent."""
    low, tint = expect(center, Vector3) - expect(size, Vector3) * 0.5, _tint(color)
    edges = [axis * extent for axis, extent in zip(_AXES, (size.x, size.y, size.z))]
    for i, u, v in product(range(3), (0, 1), (0, 1)):
        draw_ray(low + edges[i - 1] * u + edges[i - 2] * v, edges[i], 1, tint)


def draw_sphere(center: Vector3, radius: float = 1.0, color: ColorLike | None = None) -> None:
    """Shows three circles, for this frame."""
    center, tint = expect(center, Vector3), _tint(color)
    for i in range(3):
        u, v = _AXES[i] * radius, _AXES[i - 1] * radius
        for a, b in pairwise(center + u * cosine + v * sine for cosine, sine in _CIRCLE):
            draw_line(a, b, tint)


def draw_axes(object: Object3D | None, size: float = 1.0) -> None:
    """Shows an object's own axes, for this frame: X red, Y green and Z blue."""
    if object is None:
        raise RuntimeError("draw_axes() needs an object, not None")
    origin, turn = expect(object, Object3D).get_world_position(), object.get_world_quaternion()
    for axis in _AXES:
        draw_ray(origin, axis.clone().apply_quaternion(turn), size, Color(axis.x, axis.y, axis.z))


def _tint(color: ColorLike | None) -> Color:
    try:
        return _WHITE if color is None else as_color(color)
    except (TypeError, ValueError) as error:
        raise RuntimeError(f"that is not a color: {error}") from None


def send_lines() -> None:
    if _lines or _Sent.length:
        Link.host.draw(*_lines.buffer_info())
        _Sent.length = len(_lines)
        del _lines[:]
