"""What a scene's scripts can use: maths, the scene's objects, and `threepp.editor` for the running session."""

from . import editor as editor
from ._nodes import Object3D as Object3D
from ._nodes import Scene as Scene
from ._rotations import Euler as Euler
from ._rotations import Quaternion as Quaternion
from ._rotations import RotationOrder as RotationOrder
from ._scalars import clamp as clamp
from ._scalars import damp as damp
from ._scalars import deg_to_rad as deg_to_rad
from ._scalars import lerp as lerp
from ._scalars import rad_to_deg as rad_to_deg
from ._vector import Vector3 as Vector3
