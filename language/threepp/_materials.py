from enum import Enum

from . import _requests as requests
from ._color import Color, ColorLike, as_color
from ._fields import Choice, Field, Flag, Number, Pair, Slot, Text, Tint, Undrawn, flag, real
from ._object_ref import ObjectRef
from ._textures import Texture


class Side(Enum):
    """Which faces are drawn."""

    Front = 0
    Back = 1
    Double = 2


class Blending(Enum):
    """How a surface mixes with what is behind it."""

    NoBlending = 0
    Normal = 1
    Additive = 2
    Subtractive = 3
    Multiply = 4
    Custom = 5


class CombineOperation(Enum):
    """How `env_map` mixes with the surface's color."""

    Multiply = 0
    Mix = 1
    Add = 2


class DepthPacking(Enum):
    """How a `MeshDepthMaterial` writes depth as color."""

    Basic = 3200
    RGBA = 3201


class Material(ObjectRef):
    """How a surface looks. Meshes may share one, and a change then shows on them all."""

    name = Text()
    opacity = Number()
    """From 0 to 1. It needs `transparent`."""
    transparent = Flag()
    side = Choice(Side)
    blending = Choice(Blending)
    vertex_colors = Flag()
    """Whether the geometry's `color` attribute tints it."""
    depth_test = Flag()
    depth_write = Flag()
    visible = Flag()
    fog: Field[bool] = Flag()
    alpha_test = Number()
    """What is less opaque than this is not drawn."""
    tone_mapped = Flag()
    premultiplied_alpha = Flag()

    def __init__(self) -> None:
        ours = next(kind for kind in type(self).__mro__ if kind.__module__ == __name__)
        if ours is Material:
            raise TypeError("make one of the kinds of material, such as MeshStandardMaterial()")
        self._make(ours.__name__)

    def needs_update(self) -> None:
        """Compiles its shader again. Changes show without it."""
        requests.set(self._id, "needsUpdate", True)

    def dispose(self) -> None:
        """Frees its GPU memory until it is next drawn."""
        self._call("dispose")


class _Colored(Material):
    color = Tint()
    """The material's own: change it in place, or assign a `Color`, a hex number or CSS text."""


class _Mapped(Material):
    map = Slot(Texture)
    alpha_map = Slot(Texture)


class _Wired(Material):
    wireframe = Flag()
    wireframe_linewidth = Number()


class _Bumpy(Material):
    flat_shading = Flag()
    normal_scale = Pair()
    normal_map = Slot(Texture)
    bump_map = Slot(Texture)
    displacement_map = Slot(Texture)


class _Surface(_Colored, _Mapped, _Wired):
    ao_map = Slot(Texture)
    env_map = Slot(Texture)


class _Glowing(_Surface):
    emissive = Tint()
    """The color that it has without any light."""
    emissive_intensity = Number()
    emissive_map = Slot(Texture)


class _Reflecting(_Surface):
    reflectivity = Number()
    refraction_ratio = Number()
    combine = Choice(CombineOperation)
    specular_map = Slot(Texture)


class MeshStandardMaterial(_Glowing, _Bumpy):
    """A physically based surface: white, rough and not metal at first."""

    roughness = Number()
    """From 0, a mirror, to 1."""
    metalness = Number()
    """From 0 to 1."""
    env_map_intensity = Number()
    roughness_map = Slot(Texture)
    metalness_map = Slot(Texture)
    translucency = Undrawn(real, 0.0)
    """Kept, but not drawn."""
    translucency_color = Undrawn[Color, ColorLike](lambda color: as_color(color).clone(), 0xFFFFFF)
    """Kept, but not drawn."""


class MeshPhysicalMaterial(MeshStandardMaterial):
    """A standard material that can also be glass or lacquer."""

    ior = Number()
    transmission = Number()
    """How much light passes through, from 0 to 1."""
    thickness = Number()
    attenuation_color = Tint()
    attenuation_distance = Number()
    clearcoat = Number()
    clearcoat_roughness = Number()
    dispersion = Number()
    iridescence = Number()
    iridescence_ior = Number("iridescenceIOR")
    iridescence_thickness_nm = Number("iridescenceThicknessRange.1")
    thin_walled = Undrawn(flag, False)
    """Kept, but not drawn."""


class MeshBasicMaterial(_Reflecting):
    """A flat color that no light affects."""


class MeshLambertMaterial(_Glowing, _Reflecting):
    """A matt surface."""


class MeshPhongMaterial(_Glowing, _Reflecting, _Bumpy):
    """A surface with a highlight."""

    specular = Tint()
    shininess = Number()


class MeshNormalMaterial(_Wired, _Bumpy):
    """Shows the direction of the surface as a color."""

    fog = Undrawn(flag, False)
    """Kept, but not drawn."""


class MeshDepthMaterial(_Mapped, _Wired):
    """Shows the distance from the camera as a grey."""

    fog = Undrawn(flag, False)
    """Kept, but not drawn."""
    depth_packing = Choice(DepthPacking)
    displacement_map = Slot(Texture)
    displacement_scale = Number()
    displacement_bias = Number()


class PointsMaterial(_Colored, _Mapped):
    """For `Points`."""

    size = Number()
    size_attenuation = Flag()
    """Whether distant points are smaller."""


class SpriteMaterial(_Colored, _Mapped):
    """For a `Sprite`."""

    size = Undrawn(real, 1.0)
    """Kept, but not drawn: scale the sprite."""
    size_attenuation = Flag()
    rotation = Number()
    """In radians."""


class LineBasicMaterial(_Colored):
    """For a `Line` or `LineSegments`."""

    linewidth = Number()
    """WebGL draws every line one pixel wide."""


class ShadowMaterial(_Colored):
    """Invisible, apart from the shadows that fall on it."""
