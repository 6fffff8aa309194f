"""The rings call this. The beacon warms with each, and the last sets them all pulsing."""

import math
from collections.abc import Generator
from typing import Any

from threepp import Color, Mesh, MeshStandardMaterial, Object3D, editor

GOLD = Color(0xFFB52E)


class Scoreboard:
    def __init__(self) -> None:
        self.rings: list[Any] = []  # They sign up in their `start`, which may come before ours.

    def start(self, obj: Object3D) -> None:
        assert isinstance(obj, Mesh) and isinstance(obj.material, MeshStandardMaterial)
        self.glow, self.cold = obj.material, obj.material.emissive.clone()

    def score(self, name: str) -> None:
        taken = sum(ring.taken for ring in self.rings)
        self.glow.emissive = self.cold.clone().lerp(GOLD, taken / len(self.rings))
        print(f"{name}: {taken} of {len(self.rings)}, at {editor.time.sim_time:.1f} s.")
        if taken == len(self.rings):
            print("Course complete.")
            editor.start_coroutine(self.celebrate())

    def celebrate(self) -> Generator[object]:
        yield editor.wait(1)  # For the last ring's own flash.
        while True:
            for i, ring in enumerate(self.rings):
                ring.amber.emissive_intensity = 3 + 2.5 * math.sin(5 * editor.time.sim_time - i)
            yield
