import time


class Clock:
    """A stopwatch in real seconds. For simulated time, read `threepp.editor.time`."""

    __slots__ = ("_auto_start", "_last_reading", "elapsed_time", "running")
    elapsed_time: float
    """Seconds from the start to the last `get_delta`, `get_elapsed_time` or `stop`."""
    running: bool
    """Whether time is being counted."""

    def __init__(self, auto_start: bool = True) -> None:
        """With `auto_start`, the first reading starts it."""
        self._auto_start = auto_start
        self._last_reading = self.elapsed_time = 0.0
        self.running = False

    def start(self) -> None:
        """Starts again from zero."""
        self._last_reading, self.elapsed_time, self.running = time.perf_counter(), 0.0, True

    def stop(self) -> None:
        """Holds the elapsed time until the next `start`."""
        self.get_delta()
        self.running = self._auto_start = False

    def get_delta(self) -> float:
        """Seconds since the last reading, by this method or by `get_elapsed_time`."""
        if not self.running:
            if self._auto_start:
                self.start()
            return 0.0
        before, self._last_reading = self._last_reading, time.perf_counter()
        delta = self._last_reading - before
        self.elapsed_time += delta
        return delta

    def get_elapsed_time(self) -> float:
        """Seconds since the start."""
        self.get_delta()
        return self.elapsed_time
