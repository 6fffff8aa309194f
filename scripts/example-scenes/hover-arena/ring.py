"""On the unseen trigger volume that fills a ring's hole."""

import math
from collections.abc import Generator

from threepp import Mesh, MeshStandardMaterial, Object3D, editor


class Ring:
    def start(self, obj: Object3D) -> None:
        assert isinstance(obj.parent, Mesh)
        self.torus, self.taken = obj.parent, False
        # The rings share one material, so each needs its own to change color.
        self.amber = MeshStandardMaterial()
        self.amber.color, self.amber.emissive = 0x402000, 0xFF8A14
        self.scoreboard = editor.script_from_object(editor.scene().get_object_by_name("Beacon"))
        self.scoreboard.rings.append(self)

    def on_trigger_enter(self, other: Object3D | None) -> None:
        if other is not None and other.name == "Drone" and not self.taken:
            self.taken = True
            self.torus.set_material(self.amber)
            editor.start_coroutine(self.flash())
            self.scoreboard.score(self.torus.name)

    def flash(self) -> Generator[None]:
        start = editor.time.sim_time
        while (age := editor.time.sim_time - start) < 1:
            self.amber.emissive_intensity = 2 + 8 * math.exp(-5 * age)
            yield
