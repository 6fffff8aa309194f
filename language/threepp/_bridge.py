"""The arrays shared with the player, and its functions. `core/runtime/python/shared-memory.ts` has the same layout."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._requests import Host

NODE_POSITION, NODE_QUATERNION, NODE_SCALE, NODE_EULER, NODE_AGREED, NODE_SIZE = 0, 3, 7, 10, 24, 28
BODY_SIZE = 22
SCRIPT, CALLS, FRAME_DT, WALL_TIME, STEPS, SIM_DT, HAS_EVENTS, SCRATCH, CONTROL_SIZE = 0, 1, 2, 3, 4, 5, 6, 7, 17

control = array("d", [0.0] * CONTROL_SIZE)
bodies = array("d")


class NoSystemError(RuntimeError):
    """The system that answers a request has no part in this scene."""


class Link:
    host: Host
    """The player's functions. A node is its index in document order, and what scripts make comes after."""
    has_scene = False
    playing = False
    announces = False
