"""`editor.sound_from_object`."""

import math

from threepp import _requests as requests
from threepp._handles import Handle, find
from threepp._nodes import Object3D, index_of


class Sound(Handle):
    """An object's Sound. Under the command line every call works, and nothing is heard."""

    def play(self) -> None:
        """Starts it from the beginning, also while it is playing."""
        requests.play_sound(self._node)

    def stop(self) -> None:
        """Silences it until the next `play`."""
        requests.stop_sound(self._node)

    @property
    def volume(self) -> float:
        """Held between 0 and 10. 1 is the file's own level."""
        return float(requests.sound_settings(self._node)["volume"])

    @volume.setter
    def volume(self, value: float) -> None:
        requests.adjust_sound(self._node, {"volume": _within(value, 0, 10)})

    @property
    def rate(self) -> float:
        """Speed and pitch, held between 0.05 and 16."""
        return float(requests.sound_settings(self._node)["rate"])

    @rate.setter
    def rate(self, value: float) -> None:
        requests.adjust_sound(self._node, {"rate": _within(value, 0.05, 16)})

    @property
    def loop(self) -> bool:
        """Whether it starts again at its end."""
        return requests.sound_settings(self._node)["loop"]

    @loop.setter
    def loop(self, value: bool) -> None:
        requests.adjust_sound(self._node, {"loop": bool(value)})


def sound_from_object(object: Object3D | None) -> Sound | None:
    """`None` if the object has no Sound, and outside Play."""
    return Sound(index_of(object)) if object is not None and find(requests.has_sound, object) else None


def _within(value: float, low: float, high: float) -> float:
    if math.isnan(value):
        raise ValueError("expected a number, not nan")
    return min(max(float(value), low), high)


EDITOR_EXPORTS = [Sound, sound_from_object]
