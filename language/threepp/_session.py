from dataclasses import dataclass, field
from types import GeneratorType
from typing import Any, cast

from ._bridge import FRAME_DT, SCRIPT, SIM_DT, STEPS, WALL_TIME, Link, control
from ._checks import expect
from ._files import DOCUMENT_FOLDER
from ._nodes import Object3D, index_of, node_at
from ._scene import Scene
from ._tasks import Coroutine, Routine, Task


@dataclass(slots=True)
class Script:
    node: int
    file_name: str
    folder: str = DOCUMENT_FOLDER
    instance: object = None
    failed: bool = False
    routines: list[Routine] = field(default_factory=list[Routine])


scripts: dict[int, Script] = {}
with_routines: set[int] = set()


class Time:
    """The two clocks. Each field is read at the moment you ask for it."""

    __slots__ = ()

    @property
    def frame_dt(self) -> float:
        """Seconds that the last frame took: what `update` is given."""
        return control[FRAME_DT]

    @property
    def wall_time(self) -> float:
        """Seconds of frames since Play started."""
        return control[WALL_TIME]

    @property
    def sim_time(self) -> float:
        """Simulated seconds since Play started. It falls behind `wall_time` when frames are slow."""
        return control[STEPS] * control[SIM_DT]

    @property
    def sim_dt(self) -> float:
        """The fixed step: what `fixed_update` is given."""
        return control[SIM_DT] if Link.playing else 0.0

    @property
    def steps(self) -> int:
        """Fixed steps completed."""
        return int(control[STEPS])

    @property
    def fixed_clock(self) -> bool:
        return Link.playing

    @property
    def playing(self) -> bool:
        return Link.playing


time = Time()


def scene() -> Scene:
    """The root of the scene that is playing. A generator may read it, and what it changes there is not kept."""
    if not Link.has_scene:
        raise RuntimeError("there is a scene only during Play, or while a generator runs")
    return cast(Scene, node_at(0))


def is_key_down(key: str) -> bool:
    """Whether a key such as "W", "SPACE" or "LEFT" is held while the viewport has the focus."""
    return Link.playing and Link.host.is_key_down(expect(key, str))


def script_from_object(object: Object3D | None) -> Any:
    """The live instance of that object's script, or `None` if it has none or it has failed."""
    script = None if object is None else scripts.get(index_of(object))
    return script.instance if script and not script.failed else None


def start_coroutine(generator: Coroutine) -> Task:
    """Runs a generator across frames, starting after this frame's `update` calls."""
    if type(generator) is not GeneratorType:
        raise TypeError("start_coroutine() takes a generator: call a function that has a yield")
    script = scripts.get(int(control[SCRIPT]))
    if script is None or script.instance is None or Routine.closing:
        raise RuntimeError("a coroutine can be started only from a script's method, and not while one is being cancelled")
    routine = Routine(cast(Coroutine, generator))
    script.routines.append(routine)
    with_routines.add(script.node)
    return Task(routine)
