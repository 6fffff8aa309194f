from enum import Enum

from . import _requests as requests
from ._fields import Choice, Flag, Number, Pair, Text, Whole
from ._object_ref import ObjectRef


class TextureWrapping(Enum):
    """What a texture does beyond its edges."""

    Repeat = 1000
    ClampToEdge = 1001
    MirroredRepeat = 1002


class Filter(Enum):
    """How a texture is read between its pixels."""

    Nearest = 1003
    NearestMipmapNearest = 1004
    NearestMipmapLinear = 1005
    Linear = 1006
    LinearMipmapNearest = 1007
    LinearMipmapLinear = 1008


class Mapping(Enum):
    """How a texture is laid on a surface or round the scene."""

    UV = 300
    CubeReflection = 301
    CubeRefraction = 302
    EquirectangularReflection = 303
    EquirectangularRefraction = 304
    CubeUVReflection = 306


class ColorSpace(Enum):
    """What a texture's numbers mean."""

    NoColorSpace = ""
    SRGB = "srgb"
    Linear = "srgb-linear"


class Texture(ObjectRef):
    """A picture and how it is laid on. A new one has no picture: take one from a material of the scene."""

    name = Text()
    offset = Pair()
    """Slides the picture, in whole widths and heights."""
    repeat = Pair()
    center = Pair()
    """What `rotation` turns about."""
    rotation = Number()
    """In radians."""
    wrap_s = Choice(TextureWrapping)
    wrap_t = Choice(TextureWrapping)
    mag_filter = Choice(Filter)
    min_filter = Choice(Filter)
    anisotropy = Whole()
    mapping = Choice(Mapping)
    color_space = Choice(ColorSpace)
    generate_mipmaps = Flag()

    def __init__(self) -> None:
        self._make("Texture")

    def needs_update(self) -> None:
        """Sends the picture to the GPU again. Changes show without it."""
        requests.set(self._id, "needsUpdate", True)

    def update_matrix(self) -> None:
        """Applies `offset`, `repeat` and `rotation`. Drawing does so too."""
        self._call("updateMatrix")

    def dispose(self) -> None:
        """Frees its GPU memory until it is next drawn."""
        self._call("dispose")
