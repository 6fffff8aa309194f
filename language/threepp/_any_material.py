"""For the type checker alone, which cannot know what kind of material a scene gives a mesh."""

from ._materials import (
    LineBasicMaterial,
    MeshBasicMaterial,
    MeshDepthMaterial,
    MeshLambertMaterial,
    MeshNormalMaterial,
    MeshPhongMaterial,
    MeshPhysicalMaterial,
    PointsMaterial,
    ShadowMaterial,
)


class AnyMaterial(
    MeshPhysicalMaterial,
    MeshPhongMaterial,
    MeshLambertMaterial,
    MeshBasicMaterial,
    MeshNormalMaterial,
    MeshDepthMaterial,
    PointsMaterial,
    LineBasicMaterial,
    ShadowMaterial,
):
    """Has the members of every kind, so that `mesh.material.color` completes and only a misspelling is an error."""
