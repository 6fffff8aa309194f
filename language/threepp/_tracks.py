"""Keyframes for one property of one object."""

import math
from collections.abc import Iterable
from enum import Enum
from itertools import pairwise
from typing import ClassVar

from ._checks import Slotted, expect
from ._rotations import Quaternion, parts_of, product


class Interpolation(Enum):
    """How a track goes from one key to the next."""

    DISCRETE = 2300
    LINEAR = 2301
    SMOOTH = 2302


class KeyframeTrack(metaclass=Slotted):
    """`name` is `Node.property`, such as `Door.quaternion`, or `.position` for the mixer's own root."""

    __slots__ = ("_interpolation", "_name", "_times", "_values")
    _TYPE: ClassVar[str] = "number"
    _SIZE: ClassVar[int] = 0

    def __init__(
        self, name: str, times: Iterable[float], values: Iterable[float], interpolation: Interpolation | None = None
    ) -> None:
        self._name = expect(name, str)
        self._times, self._values = [float(time) for time in times], [float(value) for value in values]
        keys, numbers = len(self._times), len(self._values)
        if not keys or not numbers or numbers % keys or self._SIZE not in (0, numbers // keys):
            raise ValueError(f"{name} needs {self._SIZE or 'equally many'} values for each time: {keys} times have {numbers}")
        if not all(map(math.isfinite, self._times + self._values)) or any(a > b for a, b in pairwise(self._times)):
            raise ValueError(f"{name} needs finite numbers, and its times in order")
        self.set_interpolation(interpolation or Interpolation.LINEAR)

    @property
    def name(self) -> str:
        """The node and the property."""
        return self._name

    @property
    def value_type_name(self) -> str:
        """One of `number`, `vector`, `quaternion` and `color`."""
        return self._TYPE

    @property
    def times(self) -> list[float]:
        """In seconds. A copy."""
        return self._times[:]

    @property
    def values(self) -> list[float]:
        """The numbers of all keys, in one list. A copy."""
        return self._values[:]

    @property
    def interpolation(self) -> Interpolation:
        """How it goes from one key to the next."""
        return self._interpolation

    def set_interpolation(self, interpolation: Interpolation) -> None:
        """A clip that has been made from the track does not change."""
        self._interpolation = expect(interpolation, Interpolation)

    def make_additive(self) -> None:
        """Makes each key the difference from the first."""
        size = len(self._values) // len(self._times)
        self._values = [value - self._values[i % size] for i, value in enumerate(self._values)]


class NumberKeyframeTrack(KeyframeTrack):
    """For one number, such as `.material.opacity` or `.rotation[y]`, or for morph influences."""


class VectorKeyframeTrack(KeyframeTrack):
    """For a position or a scale."""

    _TYPE = "vector"


class ColorKeyframeTrack(KeyframeTrack):
    """Linear red, green and blue for each key."""

    _TYPE, _SIZE = "color", 3


class QuaternionKeyframeTrack(KeyframeTrack):
    """x, y, z and w for each key."""

    _TYPE, _SIZE = "quaternion", 4

    def set_interpolation(self, interpolation: Interpolation) -> None:
        """A rotation has no `SMOOTH`, and takes it as `LINEAR`."""
        super().set_interpolation(Interpolation.LINEAR if interpolation is Interpolation.SMOOTH else interpolation)

    def make_additive(self) -> None:
        """Makes each key the turn from the first."""
        keys = [Quaternion(*self._values[at : at + 4]) for at in range(0, len(self._values), 4)]
        back = Quaternion(*self._values[:4]).normalize().invert()
        self._values = [part for key in keys for part in product(parts_of(back), parts_of(key))]
