"""Where features join the runner, which names none of them. A feature adds to the lists when it is imported."""

from collections.abc import Callable, Iterable

from ._session import Script

type Call = tuple[Script, Callable[..., object]]

script_callbacks: list[str] = []
"""Further methods that a script may define. Like `update`, they may not be generators."""
on_instance: list[Callable[[Script, str], None]] = []
"""Called with each script and its object's label, once its instance exists."""
before_update: list[Callable[[], Iterable[Call]]] = []
"""Each gives the calls into scripts that are due before this frame's `update`."""
before_step: dict[int, Call] = {}
"""Called with the step's length, after every `fixed_update`."""
after_step: dict[int, Call] = {}
after_phase: dict[Callable[[], None], None] = {}
"""Each is called once, when the round of calls that is under way has ended."""
on_despawn: list[Callable[[set[int]], None]] = []
"""Called with the nodes of a prefab that has been removed."""
