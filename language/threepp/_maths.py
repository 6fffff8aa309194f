"""Every public name of the value types, which need no scene."""

from ._box import Box3
from ._color import Color
from ._curves import CatmullRomCurve3
from ._matrices import Matrix3, Matrix4
from ._other_vectors import Vector2, Vector4
from ._random import generate_uuid, rand_float, rand_float_range, rand_float_spread, rand_int
from ._rotations import Euler, Quaternion, RotationOrder
from ._scalars import clamp, damp, deg_to_rad, euclidean_modulo, inverse_lerp, is_power_of_two, lerp, map_linear, rad_to_deg
from ._stopwatch import Clock
from ._vector import Vector3

__all__ = [
    "Box3",
    "CatmullRomCurve3",
    "Clock",
    "Color",
    "Euler",
    "Matrix3",
    "Matrix4",
    "Quaternion",
    "RotationOrder",
    "Vector2",
    "Vector3",
    "Vector4",
    "clamp",
    "damp",
    "deg_to_rad",
    "euclidean_modulo",
    "generate_uuid",
    "inverse_lerp",
    "is_power_of_two",
    "lerp",
    "map_linear",
    "rad_to_deg",
    "rand_float",
    "rand_float_range",
    "rand_float_spread",
    "rand_int",
]
