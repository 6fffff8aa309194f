"""Shows the load on the flap's hinge while something leans on it, and stops the shift if the hinge snaps."""

from threepp import Color, Object3D, Vector3, editor


class Flap:
    limit = 300.0  # The hinge's break force, in newtons.

    def start(self, obj: Object3D) -> None:
        cell = editor.force_torque_from_object(obj)
        assert cell
        self.cell, self.mount, self.force = cell, obj.get_world_position(), Vector3()

    def fixed_update(self, dt: float) -> None:
        if reading := self.cell.latest():
            self.force = reading.force

    def update(self, dt: float) -> None:
        strain = self.force.length() / self.limit
        if strain > 0.25:
            tip = self.mount + self.force * (2 / self.limit)
            editor.draw_line(self.mount, tip, Color(min(strain, 1), max(1 - strain, 0), 0))

    def on_break(self) -> None:
        editor.script_from_object(editor.scene().get_object_by_name("Sign")).fail("the flap's hinge snapped")
