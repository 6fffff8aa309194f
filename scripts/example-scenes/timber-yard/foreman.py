"""The whole shift as one coroutine, which reads from top to bottom."""

from collections.abc import Generator
from typing import Any

from threepp import Object3D, editor


def script_of(name: str) -> Any:
    return editor.script_from_object(editor.scene().get_object_by_name(name))


class Foreman:
    logs = 8

    def start(self, obj: Object3D) -> None:
        self.gate, self.bay, self.saw = script_of("Gate Slide"), script_of("Bay"), script_of("Saw Blade")
        self.shift = editor.start_coroutine(self.work())

    def work(self) -> Generator[object]:
        yield editor.wait(0.5)
        for number in range(self.logs):
            yield self.release_one(number)  # A nested generator costs no frame of its own.
        yield editor.until(lambda: len(self.saw.sawn) >= self.logs and len(self.bay.arrivals) >= self.logs)
        time = editor.time
        sawn, counted = len(self.saw.sawn), len(self.bay.arrivals)
        print(f"Done: {sawn} logs sawn and {counted} counted, {self.bay.throughput():.2f} a second.")
        print(f"That took {time.sim_time:.1f} s of simulation, and {time.wall_time:.1f} s of frames.")

    def release_one(self, number: int) -> Generator[object]:
        self.gate.wanted = number + 1
        yield editor.until(lambda: self.gate.released > number)

    def fail(self, reason: str) -> None:
        """Other scripts call this."""
        self.shift.cancel()
        print(f"Failed: {reason}.")
