from collections.abc import Callable, Generator
from dataclasses import dataclass
from types import GeneratorType
from typing import Any, cast

from ._bridge import SIM_DT, STEPS, control
from ._fields import real

type Coroutine = Generator[Any, Any, Any]


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Until:
    predicate: Callable[[], object]


def wait(seconds: float) -> Wait:
    """Yield it from a coroutine to sleep for this much simulated time."""
    return Wait(real(seconds))


def until(predicate: Callable[[], object]) -> Until:
    """Yield it from a coroutine to sleep until `predicate()` is truthy. The yield gives that value."""
    if not callable(predicate):
        raise TypeError("until() takes a function, such as lambda: body.sleeping")
    return Until(predicate)


class Task:
    """A running coroutine."""

    __slots__ = ("_routine",)

    def __init__(self, _routine: Routine) -> None:
        self._routine = _routine

    @property
    def done(self) -> bool:
        return not self._routine.stack

    def cancel(self) -> None:
        """Closes the generator, so that its `finally` blocks run."""
        self._routine.close()


class Routine:
    """A generator and those it has yielded, innermost last."""

    closing = 0

    def __init__(self, generator: Coroutine) -> None:
        self.stack = [generator]
        self._ready: Callable[[], object] | None = None
        self._passes_value = False
        self._running = False
        self._cancelled = False

    def pump(self) -> None:
        value = self._ready() if self._ready else True
        if not value:
            return
        self._running = True
        try:
            self._resume(value if self._passes_value else None)
        finally:
            self._running = False
        if self._cancelled:
            self.close()

    def close(self) -> None:
        # A generator cannot be closed from inside itself, so that waits for its next yield.
        self._cancelled = True
        Routine.closing += 1
        try:
            while self.stack and not self._running:
                self.stack.pop().close()
        finally:
            Routine.closing -= 1

    def _resume(self, value: object) -> None:
        error: BaseException | None = None
        while self.stack and not self._cancelled:
            try:
                yielded: object = self.stack[-1].send(value) if error is None else self.stack[-1].throw(error)
            except StopIteration as finished:
                self.stack.pop()
                value, error = finished.value, None
                continue
            except BaseException as raised:
                # A yielded generator is like a call, so its caller may catch what it raises.
                self.stack.pop()
                if not self.stack or self._cancelled:
                    raise
                error = raised
                continue
            value = error = None
            if isinstance(yielded, GeneratorType):
                self.stack.append(cast(Coroutine, yielded))
            elif yielded is None or isinstance(yielded, Wait | Until):
                return self._sleep_on(yielded)
            else:
                kind = type(yielded).__name__
                error = TypeError(f"a coroutine can yield wait(), until(), a generator or nothing, not {kind}")

    def _sleep_on(self, yielded: Wait | Until | None) -> None:
        self._passes_value = isinstance(yielded, Until)
        if isinstance(yielded, Wait):
            due = control[STEPS] + yielded.seconds / control[SIM_DT] - 1e-6
            self._ready = lambda: control[STEPS] >= due
        else:
            self._ready = yielded.predicate if yielded else None
