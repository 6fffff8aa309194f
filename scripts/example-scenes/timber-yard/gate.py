"""An escapement. The queue rolls as one body, so a clamp holds the second log while the gate lets the first go."""

from collections.abc import Generator

from threepp import Object3D, editor


class Gate:
    lift = 0.5
    press = 0.3

    def start(self, obj: Object3D) -> None:
        find = editor.scene().get_object_by_name
        gate, clamp = editor.joint_from_object(obj), editor.joint_from_object(find("Clamp Slide"))
        encoder = editor.encoder_from_object(obj)
        assert gate and clamp and encoder
        self.gate, self.clamp, self.encoder = gate, clamp, encoder
        self.bay = editor.script_from_object(find("Bay"))
        self.wanted = self.released = 0  # The foreman raises `wanted`.
        editor.start_coroutine(self.run())

    def run(self) -> Generator[object]:
        while True:
            yield editor.until(lambda: editor.is_key_down("SPACE") or self.is_called_for())
            if editor.is_key_down("SPACE"):
                self.gate.set_drive_target(self.lift)
                yield editor.until(lambda: not editor.is_key_down("SPACE"))
            else:
                self.clamp.set_drive_target(self.press)
                yield editor.wait(0.35)  # Simulated seconds, so it is the same on any machine.
                self.gate.set_drive_target(self.lift)
                yield editor.wait(1.6)
                self.released += 1
            self.gate.set_drive_target(0)
            yield editor.until(lambda: editor.is_key_down("SPACE") or self.is_shut())
            self.clamp.set_drive_target(0)
            yield editor.wait(1.4)

    def is_called_for(self) -> bool:
        return self.released < self.wanted and not self.bay.inside

    def is_shut(self) -> bool:
        reading = self.encoder.latest()
        return reading is not None and reading.position < 0.01
