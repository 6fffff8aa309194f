"""Flashes when the drone hits something. A script hears of the collisions of the nearest body above it."""

from collections.abc import Generator

from threepp import Mesh, MeshStandardMaterial, Object3D, editor


class Hull:
    fade = 0.6

    def start(self, obj: Object3D) -> None:
        assert isinstance(obj, Mesh) and isinstance(obj.material, MeshStandardMaterial)
        self.paint = obj.material
        self.flashing: editor.Task | None = None

    def on_collision_enter(self, contact: editor.Collision) -> None:
        if self.flashing:
            self.flashing.cancel()
        self.flashing = editor.start_coroutine(self.flash())

    def flash(self) -> Generator[None]:
        end = editor.time.sim_time + self.fade
        while (left := end - editor.time.sim_time) > 0:
            self.paint.emissive_intensity = 4 * left / self.fade
            yield
        self.paint.emissive_intensity = 0
