"""Lights one lamp on the sign for each log that has been sawn."""

from threepp import Mesh, MeshBasicMaterial, Object3D, editor


class Lamps:
    def start(self, obj: Object3D) -> None:
        self.saw = editor.script_from_object(editor.scene().get_object_by_name("Saw Blade"))
        self.lamps = [child for child in obj.children if isinstance(child, Mesh)]
        self.glow = MeshBasicMaterial()
        self.glow.color = 0xFFD75E
        self.lit = 0

    def update(self, dt: float) -> None:
        if self.lit < min(self.saw.cuts, len(self.lamps)):
            self.lamps[self.lit].set_material(self.glow)
            self.lit += 1
