"""What a generator adds to the document."""

from functools import partial

from threepp import _requests as requests
from threepp._checks import expect
from threepp._loader import run_module
from threepp._nodes import Group, Object3D, index_of
from threepp._runner import run
from threepp._session import Script


class Output:
    group: Group | None = None


def generate(node: int, label: str, source: str) -> int:
    """The player calls this to run a generator. It gives the index of the group that holds the output."""
    Output.group = Group()
    script = Script(node, f"<generator:{label}>")
    run([(script, partial(run_module, "generator", script.file_name, False, source))])
    return Output.group.id


def add[T: Object3D](object: T, parent: Object3D | None = None) -> T:
    """In a generator, makes `object` a part of the output, and returns it. `parent` is one that was added before."""
    if Output.group is None:
        raise RuntimeError("editor.add() is for generators. During Play, use editor.scene().add()")
    if requests.is_authored(index_of(object)):
        raise RuntimeError(f'"{object.name}" is in the scene already. Add its clone()')
    if parent is not None and requests.is_authored(index_of(parent)):
        raise RuntimeError(f'a generator cannot add to "{parent.name}", which is not a part of its output')
    (Output.group if parent is None else expect(parent, Object3D)).add(object)
    return object


EDITOR_EXPORTS = [add]
