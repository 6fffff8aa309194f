"""`editor.spawn` and `editor.despawn`."""

from threepp import _requests as requests
from threepp import _runner
from threepp._bridge import SCRIPT, Link, control
from threepp._checks import expect
from threepp._handles import finite_pose
from threepp._hooks import after_phase, on_despawn
from threepp._nodes import Object3D, index_of, node_at
from threepp._object_ref import let_go
from threepp._rotations import Quaternion
from threepp._vector import Vector3

_doomed: dict[int, None] = {}


def spawn(path: str, position: Vector3 | None = None, rotation: Quaternion | None = None) -> Object3D:
    """Adds an instance of a scene file, with its bodies, joints, sounds and clips. Its scripts have started when this returns."""
    if not Link.playing:
        raise RuntimeError("spawn() works only during Play")
    pose = finite_pose(Vector3() if position is None else position, rotation)
    node, sources = requests.spawn_prefab(int(control[SCRIPT]), expect(path, str), pose)
    instance = node_at(node)
    _runner.add_scripts(sources)
    return instance


def despawn(object: Object3D) -> None:
    """Removes the spawned instance that this object is, or is inside of, once this round of calls to scripts is over."""
    index = index_of(object)
    found = requests.spawned_around(index)
    if found is None and (object.parent is not None or index == 0):
        raise RuntimeError(f'"{object.name}" was not spawned. Take it out with remove_from_parent()')
    if found is not None:
        _doomed[found] = None
        after_phase[_remove_doomed] = None


def _remove_doomed() -> None:
    while _doomed:
        instance = next(iter(_doomed))
        nodes = requests.nodes_of_spawned(instance)
        _runner.remove_scripts(nodes)
        requests.despawn(instance)
        del _doomed[instance]
        for hook in on_despawn:
            hook(set(nodes))
        let_go(nodes)


EDITOR_EXPORTS = [spawn, despawn]
