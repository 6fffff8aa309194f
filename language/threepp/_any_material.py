"""For the type checker alone, which cannot know what kind of material a scene gives a mesh."""

from . import _materials as kinds  # pyright: ignore[reportPrivateUsage]


class AnyMaterial(
    kinds.MeshPhysicalMaterial,
    kinds.MeshPhongMaterial,
    kinds.MeshLambertMaterial,
    kinds.MeshBasicMaterial,
    kinds.MeshNormalMaterial,
    kinds.MeshDepthMaterial,
    kinds.PointsMaterial,
    kinds.LineBasicMaterial,
    kinds.ShadowMaterial,
):
    """Has the members of every kind, so that `mesh.material.color` completes and only a misspelling is an error."""
