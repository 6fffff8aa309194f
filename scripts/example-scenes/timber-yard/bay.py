"""A trigger volume round the saw, which counts logs and times them."""

from collections.abc import Generator

from threepp import Object3D, editor


class Bay:
    ignore = "Offcut"
    flash = 0.25

    def start(self, obj: Object3D) -> None:
        self.centre, self.size = obj.get_world_position(), obj.get_world_scale()
        self.inside: set[str] = set()
        self.arrivals: dict[str, float] = {}

    def on_trigger_enter(self, other: Object3D | None) -> None:
        # A log is two bodies, and may cross the edge twice. So only one half counts, and only once.
        if other is None or not other.name.startswith("Log") or other.name.endswith(self.ignore):
            return
        self.inside.add(other.name)
        if other.name not in self.arrivals:
            self.arrivals[other.name] = editor.time.sim_time
            editor.start_coroutine(self.show())
            print(f"{other.name} arrived at {editor.time.sim_time:.1f} s.")

    def on_trigger_exit(self, other: Object3D | None) -> None:
        if other is not None:
            self.inside.discard(other.name)

    def show(self) -> Generator[None]:
        end = editor.time.sim_time + self.flash
        while editor.time.sim_time < end:
            editor.draw_box(self.centre, self.size, 0xFFD400)  # A drawing lasts for one frame.
            yield

    def throughput(self) -> float:
        """Logs a second, on the simulation's clock."""
        times = list(self.arrivals.values())
        return (len(times) - 1) / (times[-1] - times[0]) if len(set(times)) > 1 else 0.0
