"""The saw calls this to light one lamp on the sign for each log."""

from threepp import Mesh, MeshBasicMaterial, Object3D


class Lamps:
    def start(self, obj: Object3D) -> None:
        self.lamps = [child for child in obj.children if isinstance(child, Mesh)]
        self.glow = MeshBasicMaterial()
        self.glow.color = 0xFFD75E
        self.lit = 0

    def light_next(self) -> None:
        if self.lit < len(self.lamps):
            self.lamps[self.lit].set_material(self.glow)
            self.lit += 1
