import importlib
import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from . import _rotations, _vector  # pyright: ignore[reportPrivateUsage]
from ._checks import expect
from ._scalars import floats


def _minor_cells(size: int) -> list[list[int]]:
    """For each cell, the cells that share neither its row nor its column."""
    cells = range(size * size)
    return [[at for at in cells if at // size != cell // size and at % size != cell % size] for cell in cells]


_MINORS = {size: _minor_cells(size) for size in (3, 4)}


def _small_determinant(cells: Sequence[float]) -> float:
    if len(cells) == 4:
        return cells[0] * cells[3] - cells[1] * cells[2]
    a, b, c, d, e, f, g, h, i = cells
    return a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g)


class _SquareMatrix:
    __slots__ = ("_cells",)
    _SIZE: ClassVar[int]
    _cells: list[float]

    def __init__(self) -> None:
        self.identity()

    def identity(self) -> Self:
        """Becomes the matrix that changes nothing."""
        self._cells = ([1.0] + [0.0] * self._SIZE) * (self._SIZE - 1) + [1.0]
        return self

    def transpose(self) -> Self:
        """Swaps rows and columns."""
        self._cells = [cell for row in self._rows() for cell in row]
        return self

    def invert(self) -> Self:
        """Becomes its inverse, or all zeros if it has none."""
        determinant = self.determinant()
        self._cells = [self._cofactor(at) / determinant + 0.0 if determinant else 0.0 for at in range(len(self._cells))]
        return self.transpose()

    def determinant(self) -> float:
        """The factor by which it scales volumes. It is negative for a mirror image."""
        return sum(self._cells[at] * self._cofactor(at) for at in range(self._SIZE))

    def elements(self) -> list[float]:
        """A copy of the numbers, column after column."""
        return self._cells.copy()

    def to_numpy(self) -> Any:
        """A float32 array, indexed by row and then column. It needs numpy's wheel."""
        return importlib.import_module("numpy").array(self._rows(), dtype="float32")

    def _rows(self) -> list[list[float]]:
        return [self._cells[row :: self._SIZE] for row in range(self._SIZE)]

    def _cofactor(self, cell: int) -> float:
        minor = _small_determinant([self._cells[at] for at in _MINORS[self._SIZE][cell]])
        return -minor if sum(divmod(cell, self._SIZE)) % 2 else minor

    def __repr__(self) -> str:
        rows = "; ".join(" ".join(f"{cell:g}" for cell in row) for row in self._rows())
        return f"<{type(self).__name__} {rows}>"


class Matrix3(_SquareMatrix):
    """A 3 by 3 matrix, the identity at first. Methods change it and return it."""

    __slots__ = ()
    _SIZE = 3


class Matrix4(_SquareMatrix):
    """A transform, the identity at first. Methods change it and return it."""

    __slots__ = ()
    _SIZE = 4

    def copy(self, m: Matrix4) -> Self:
        """Takes the value of `m`."""
        self._cells = expect(m, Matrix4).elements()
        return self

    def make_translation(self, x: float, y: float, z: float) -> Self:
        """Replaces the whole matrix with a move."""
        offset = floats(x, y, z)
        return self.identity().set_position(*offset)

    def make_rotation_x(self, theta: float) -> Self:
        """Replaces the whole matrix with a turn about X, in radians."""
        return self._make_turn(1, 2, theta)

    def make_rotation_y(self, theta: float) -> Self:
        """Replaces the whole matrix with a turn about Y, in radians."""
        return self._make_turn(2, 0, theta)

    def make_rotation_z(self, theta: float) -> Self:
        """Replaces the whole matrix with a turn about Z, in radians."""
        return self._make_turn(0, 1, theta)

    def make_scale(self, x: float, y: float, z: float) -> Self:
        """Replaces the whole matrix with a scaling."""
        factors = floats(x, y, z)
        self.identity()._cells[0:11:5] = factors
        return self

    def compose(self, position: _vector.Vector3, quaternion: _rotations.Quaternion, scale: _vector.Vector3) -> Self:
        """Replaces the whole matrix with one that scales, then turns, then moves."""
        vector = _vector.Vector3
        expect(position, vector)
        expect(scale, vector)
        cells: list[float] = []
        for axis in vector(scale.x, 0, 0), vector(0, scale.y, 0), vector(0, 0, scale.z):
            axis.apply_quaternion(quaternion)
            cells += axis.x, axis.y, axis.z, 0.0
        self._cells = cells + floats(position.x, position.y, position.z, 1)
        return self

    def set_position(self, x: float, y: float, z: float) -> Self:
        """Replaces the translation and keeps the rest."""
        self._cells[12:15] = floats(x, y, z)
        return self

    def _make_turn(self, start: int, toward: int, theta: float) -> Self:
        """The turn that carries axis `start` toward axis `toward`."""
        cosine, sine = math.cos(theta), math.sin(theta)
        cells = self.identity()._cells
        cells[5 * start] = cells[5 * toward] = cosine
        cells[4 * start + toward], cells[4 * toward + start] = floats(sine, -sine)
        return self


def matrix_from(elements: Iterable[float]) -> Matrix4:
    """The reverse of `Matrix4.elements`."""
    matrix = Matrix4()
    matrix._cells = floats(*elements)  # pyright: ignore[reportPrivateUsage]
    return matrix
