"""The running session: its scene, clocks, keys, bodies and coroutines."""

from ._bodies import RigidBody as RigidBody
from ._bodies import rigid_body_from_object as rigid_body_from_object
from ._session import Time as Time
from ._session import is_key_down as is_key_down
from ._session import scene as scene
from ._session import script_from_object as script_from_object
from ._session import start_coroutine as start_coroutine
from ._session import time as time
from ._tasks import Task as Task
from ._tasks import until as until
from ._tasks import wait as wait
