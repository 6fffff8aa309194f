"""What the player calls: once to load, then once for each phase of a frame."""

import inspect
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, groupby
from typing import Any, NotRequired, TypedDict, cast

from . import _requests as requests
from . import _bridge, _environment, _failures, _file_guard, _files, _hooks, _loader
from ._bridge import CALLS, FRAME_DT, SCRIPT, SIM_DT, Link, control
from ._drawing import send_lines
from ._hooks import Call
from ._nodes import node_at, send_unsent
from ._object_ref import release_unreachable
from ._session import Script, scripts, with_routines


class _Source(TypedDict):
    node: int
    label: str
    path: NotRequired[str]
    text: str
    folder: str
    fields: dict[str, str]


_methods: dict[str, list[Call]] = {"start": [], "fixed_update": [], "update": [], "stop": []}
_sweeps: dict[str, list[tuple[float, Callable[..., object]]]] = {}
_namesakes = Counter[str]()
_inline_names: dict[tuple[str, str], str] = {}


def allocate(bodies: int) -> str:
    """Sizes the shared arrays, and gives the address and length of each as JSON."""
    _bridge.bodies.frombytes(bytes(8 * max(bodies, 1) * _bridge.BODY_SIZE))
    control[SCRIPT] = -1
    return json.dumps({"control": control.buffer_info(), "bodies": _bridge.bodies.buffer_info()})


def connect(host: requests.Host, description: str) -> None:
    settings = json.loads(description)
    Link.host, Link.has_scene = host, True
    Link.announces = settings["announces"]
    _environment.prepare(settings.get("seed"))
    _files.enter()
    _file_guard.start(settings["wholeFolders"])


def load(description: str) -> None:
    """Makes every instance before any `start`, so that scripts can find each other there."""
    Link.playing = True
    _load(json.loads(description))


def start() -> None:
    _start(0)
    _end_phase()


def add_scripts(sources: Iterable[Mapping[str, Any]]) -> None:
    """Loads and starts scripts in the middle of another's call."""
    caller, first, folder = control[SCRIPT], len(_methods["start"]), _files.Current.folder
    _load(cast(Iterable[_Source], sources), is_spawned=True)
    _start(first)
    _sweeps.clear()
    _files.change_to(folder)
    control[SCRIPT] = caller
    if Link.announces and caller >= 0:
        Link.host.announce(int(caller))


def remove_scripts(nodes: Iterable[int]) -> None:
    gone = {node: scripts[node] for node in nodes if node in scripts}
    if not gone:
        return
    _stop(gone.values(), [call for call in _methods["stop"] if call[0].node in gone])
    for calls in _methods.values():
        calls[:] = [call for call in calls if call[0].node not in gone]
    for hooked in (_hooks.before_step, _hooks.after_step):
        for key in [key for key, (script, _) in hooked.items() if script.node in gone]:
            del hooked[key]
    for node in gone:
        del scripts[node]
        _loader.forget(node)
        with_routines.discard(node)
    _sweeps.clear()


def fixed_update() -> None:
    _sweep("fixed_update", control[SIM_DT])
    run(list(_hooks.before_step.values()), control[SIM_DT])
    _end_phase()


def after_step() -> None:
    run(list(_hooks.after_step.values()), control[SIM_DT])
    _end_phase()


def update() -> None:
    for due in _hooks.before_update:
        run(due())
    _sweep("update", control[FRAME_DT])
    run([(scripts[node], partial(_pump, scripts[node])) for node in sorted(with_routines)])
    _end_phase()
    send_lines()
    release_unreachable()


def stop() -> None:
    _stop(scripts.values(), _methods["stop"])
    Link.playing = False


def _load(sources: Iterable[_Source], is_spawned: bool = False) -> None:
    for source in sources:
        file_name = _files.path_of(source["path"]) if "path" in source else _inline_name(source, is_spawned)
        script = scripts[source["node"]] = Script(source["node"], file_name, _files.path_of(source["folder"]))
        run([(script, partial(_instantiate, script, source))])


def _start(first: int) -> None:
    due = _methods["start"][first:]
    del _methods["start"][first:]
    run((script, partial(method, node_at(script.node))) for script, method in due)


def _stop(stopped: Iterable[Script], calls: list[Call]) -> None:
    run([(script, routine.close) for script in stopped for routine in script.routines])
    run(list(calls))


def _end_phase() -> None:
    while _hooks.after_phase:
        _hooks.after_phase.popitem()[0]()


def _inline_name(source: _Source, is_spawned: bool) -> str:
    """Tracebacks find their text by file name, so two objects of one name must not share it. Spawned copies may."""
    label, text = source["label"], source["text"]
    if not (is_spawned and (label, text) in _inline_names):
        _namesakes[label] += 1
        _inline_names[label, text] = f"<inline:{label}>" if _namesakes[label] == 1 else f"<inline:{label}#{_namesakes[label]}>"
    return _inline_names[label, text]


def _instantiate(script: Script, source: _Source) -> None:
    instance = _loader.instantiate(script.node, script.file_name, "path" in source, source["text"])
    if problems := _loader.set_fields(instance, source["fields"]):
        Link.host.warn(script.node, f'"{source["label"]}": {" ".join(problems)}')
    script.instance = instance
    for name in chain(_methods, _hooks.script_callbacks):
        method = getattr(instance, name, None)
        if inspect.isgeneratorfunction(method) or inspect.iscoroutinefunction(method):
            remedy = "Move the waiting into a generator, and hand that to editor.start_coroutine()"
            raise _loader.LoadError(f"{name}() has a yield or is async, so its body would never run. {remedy}")
        if callable(method) and name in _methods:
            _methods[name].append((script, method))
    for hook in _hooks.on_instance:
        hook(script, source["label"])


def _pump(script: Script) -> None:
    for routine in list(script.routines):
        if routine.stack:
            routine.pump()
    script.routines = [routine for routine in script.routines if routine.stack]
    if not script.routines:
        with_routines.discard(script.node)


def run(calls: Iterable[Call], *arguments: float) -> None:
    """A script that raises is reported once and never called again. The others go on."""
    announce = Link.host.announce if Link.announces else None
    for script, method in calls:
        if script.failed:
            continue
        if announce:
            announce(script.node)
        if script.folder != _files.Current.folder:
            _files.change_to(script.folder)
        try:
            control[CALLS] += 1
            control[SCRIPT] = script.node
            method(*arguments)
            control[SCRIPT] = -1
        except BaseException as error:
            control[SCRIPT] = -1
            _fail(script, method, error)
    send_unsent()


def _sweep(name: str, dt: float) -> None:
    """A faster `run` for one method of every script. With thousands of scripts, each statement in the loop counts."""
    if Link.announces or not _methods[name]:
        return run(list(_methods[name]), dt)
    if name not in _sweeps:
        _sweeps[name] = list(_with_folders(_methods[name]))
    # A store into a view is quicker than one into the array.
    shared, remaining, method = memoryview(control).cast("B").cast("d"), iter(_sweeps[name]), None
    shared[CALLS] += 1
    while True:
        # The `try` surrounds the loop, because the watchdog may interrupt between two calls.
        try:
            for shared[SCRIPT], method in remaining:
                method(dt)
            shared[SCRIPT] = -1
            return send_unsent()
        except BaseException as error:
            node, shared[SCRIPT] = int(shared[SCRIPT]), -1
            if node < 0:
                raise
            _fail(scripts[node], method, error)


def _with_folders(calls: list[Call]) -> Iterator[tuple[float, Callable[..., object]]]:
    """The calls of a sweep, with a change of folder before each run of scripts that share one."""
    for folder, run_of in groupby((call for call in calls if not call[0].failed), lambda call: call[0].folder):
        methods = [(float(script.node), method) for script, method in run_of]
        yield methods[0][0], partial(_files.change_to, folder)
        yield from methods


def _fail(script: Script, method: object, error: BaseException) -> None:
    script.failed = True
    _sweeps.clear()
    Link.host.fail(script.node, *_failures.describe(error, method, script.file_name, Link.host.timeout()))
