"""`editor.SoftBody`."""

from collections.abc import Sequence

from threepp import _requests as requests
from threepp._handles import Handle, find
from threepp._nodes import Object3D, index_of
from threepp._vector import Vector3


class SoftBody(Handle):
    """Says where a soft body is. Vectors are in world space, and are copies."""

    @property
    def center(self) -> Vector3:
        """The center of its mass."""
        return _vector(requests.soft_body_center(self._node))

    @property
    def bounds_min(self) -> Vector3:
        """The lowest corner of the box round its mesh."""
        return _vector(requests.soft_body_corner(self._node, "min"))

    @property
    def bounds_max(self) -> Vector3:
        return _vector(requests.soft_body_corner(self._node, "max"))

    @property
    def vertex_count(self) -> int:
        """Of the mesh as it is drawn, with its long edges split."""
        return requests.soft_body_vertex_count(self._node)

    @property
    def recompute_normals(self) -> bool:
        """Whether its shading follows its shape. Off saves time for a dense mesh."""
        return requests.soft_body_recomputes_normals(self._node)

    @recompute_normals.setter
    def recompute_normals(self, value: bool) -> None:
        requests.set_soft_normals(self._node, bool(value))


def _vector(parts: Sequence[float]) -> Vector3:
    return Vector3(*map(float, parts))


def soft_body_from_object(object: Object3D | None) -> SoftBody | None:
    """The soft body on this very object."""
    return SoftBody(index_of(object)) if object is not None and find(requests.is_soft_body, object) else None


EDITOR_EXPORTS = [SoftBody, soft_body_from_object]
