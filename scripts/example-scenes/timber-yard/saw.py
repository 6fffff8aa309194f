"""Counts cuts. Physics does the sawing: the blade is a wedge, and the joint between a log's halves gives way."""

from collections.abc import Generator

from threepp import Object3D, editor


class Saw:
    def start(self, obj: Object3D) -> None:
        self.cuts = 0
        editor.start_coroutine(self.watch())

    def watch(self) -> Generator[object]:
        """Logs come in the order of their numbers, so only the next needs watching."""
        find = editor.scene().get_object_by_name
        while joint := editor.joint_from_object(find(f"Log {self.cuts + 1} Cut")):
            yield editor.until(lambda cut=joint: cut.broken)
            self.cuts += 1
            editor.script_from_object(find("Lamps")).light_next()
