"""Counts cuts. Physics does the sawing: the blade is a wedge, and the joint between a log's halves gives way."""

from threepp import Object3D, editor


class Saw:
    def start(self, obj: Object3D) -> None:
        self.sawn: set[str] = set()

    def on_collision_exit(self, contact: editor.Collision) -> None:
        find = editor.scene().get_object_by_name
        log = contact.other.name.removesuffix(" Offcut") if contact.other else ""
        cut = editor.joint_from_object(find(f"{log} Cut"))
        if cut and cut.broken and log not in self.sawn:
            self.sawn.add(log)
            editor.script_from_object(find("Lamps")).light_next()
