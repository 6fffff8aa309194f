from . import _requests as requests
from ._color import Color, ColorLike, as_color
from ._fields import Slot, Undrawn, flag, new_color
from ._materials import Material
from ._nodes import Object3D
from ._scalars import floats
from ._textures import Texture


class Background:
    """What is behind everything: a color or a texture."""

    __slots__ = ("_value",)

    def __init__(self, value: ColorLike | Texture) -> None:
        self._value = value if isinstance(value, Texture) else as_color(value).clone()

    def is_color(self) -> bool:
        return isinstance(self._value, Color)

    def is_texture(self) -> bool:
        return isinstance(self._value, Texture)

    def color(self) -> Color | None:
        """A copy."""
        return self._value.clone() if isinstance(self._value, Color) else None

    def texture(self) -> Texture | None:
        return self._value if isinstance(self._value, Texture) else None


class Scene(Object3D):
    """The root of the hierarchy. `editor.scene()` gives the one that is shown."""

    environment = Slot(Texture)
    """What lights standard materials from all round."""
    override_material = Slot(Material)
    """Draws everything with this one material."""
    auto_update = Undrawn(flag, True)
    """Kept, but world values are always up to date."""

    def __init__(self) -> None:
        self._make("Scene")

    @property
    def background(self) -> Background | None:
        """Assign a color, a `Texture` or a `Background`."""
        color = requests.member_color(self._id, "background")
        shown = Color(*color) if color else self._member("background")
        return None if shown is None else Background(shown)

    @background.setter
    def background(self, value: ColorLike | Texture | Background | None) -> None:
        shown = (value.texture() or value.color()) if isinstance(value, Background) else value
        if shown is None or isinstance(shown, Texture):
            self._link("background", shown)
        else:
            requests.set(self._id, "background", new_color(shown))

    def set_fog(self, color: ColorLike, near: float = 1, far: float = 1000) -> None:
        """Fog that thickens evenly between two distances."""
        requests.set(self._id, "fog", {"make": "Fog", "with": [new_color(color), *floats(near, far)]})

    def set_fog_exp2(self, color: ColorLike, density: float = 0.02) -> None:
        """Fog that thickens ever faster with distance."""
        requests.set(self._id, "fog", {"make": "FogExp2", "with": [new_color(color), *floats(density)]})

    def clear_fog(self) -> None:
        """Removes either kind."""
        requests.set(self._id, "fog", None)
