"""The callbacks for collisions, triggers and broken joints."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from threepp import _requests as requests
from threepp._bridge import HAS_EVENTS, Link, control
from threepp._handles import node_or_none
from threepp._hooks import before_update, on_instance, script_callbacks
from threepp._nodes import Object3D
from threepp._session import Script, scripts
from threepp._vector import Vector3

from .world import forget_instance_matrices

CALLBACKS: dict[requests.EventKind, tuple[str, ...]] = {
    "collision": ("on_collision_enter", "on_collision_exit"),
    "trigger": ("on_trigger_enter", "on_trigger_exit"),
    "break": ("on_break",),
}


@dataclass(frozen=True, slots=True)
class Collision:
    """One touch between two bodies, in world space. The vectors are zero when it ends."""

    other: Object3D | None
    """The object that carries the other body."""
    point: Vector3
    """Where they met hardest."""
    normal: Vector3
    """Of length 1, and pointing into this script's body."""
    impulse: Vector3
    """On this script's body, in N·s. Divide it by `time.sim_dt` for a force."""


def listen(script: Script, label: str) -> None:
    """Subscribes a new script to the events that it has methods for."""
    unheard: list[str] = []
    for kind, names in CALLBACKS.items():
        defined = [name for name in names if callable(getattr(script.instance, name, None))]
        if defined and not requests.listen(script.node, kind):
            unheard += defined
    if unheard:
        needs = "a joint on this very object" if unheard == ["on_break"] else "Physics on the object or on one above it"
        Link.host.warn(script.node, f'The script on "{label}" has {", ".join(unheard)}, which will not be called without {needs}.')


def due_callbacks() -> Iterator[tuple[Script, Callable[[], object]]]:
    """The callbacks for this frame's steps: collisions, then triggers, then breaks."""
    forget_instance_matrices()
    events = requests.take_events() if control[HAS_EVENTS] else []
    # Every object is fetched first, because a callback may drop the last reference to one.
    others = [node_or_none(other) for _, _, other, _ in events]
    for (node, name, _, numbers), other in zip(events, others, strict=True):
        script = scripts.get(node)
        method = script and getattr(script.instance, name, None)
        if script is None or not callable(method):
            continue
        if name in CALLBACKS["collision"]:
            yield script, partial(method, Collision(other, *(Vector3(*numbers[at : at + 3]) for at in (0, 3, 6))))
        else:
            yield script, partial(method, other) if name in CALLBACKS["trigger"] else method


script_callbacks.extend(name for names in CALLBACKS.values() for name in names)
on_instance.append(listen)
before_update.append(due_callbacks)


EDITOR_EXPORTS = [Collision]
