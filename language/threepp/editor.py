"""The running session: its scene, clocks, keys, bodies, coroutines and debug lines."""

from ._drawing import draw_axes as draw_axes
from ._drawing import draw_box as draw_box
from ._drawing import draw_line as draw_line
from ._drawing import draw_point as draw_point
from ._drawing import draw_ray as draw_ray
from ._drawing import draw_sphere as draw_sphere
from ._session import Time as Time
from ._session import is_key_down as is_key_down
from ._session import scene as scene
from ._session import script_from_object as script_from_object
from ._session import start_coroutine as start_coroutine
from ._session import time as time
from ._tasks import Task as Task
from ._tasks import until as until
from ._tasks import wait as wait
