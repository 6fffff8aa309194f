from typing import Any, Self, overload

from ._css_colors import channels_of_hex, channels_of_style
from ._scalars import clamp, floats, whole

type ColorLike = Color | int | str


def _to_linear(encoded: float) -> float:
    return encoded / 12.92 if encoded <= 0.04045 else ((encoded + 0.055) / 1.055) ** 2.4


def _to_byte(linear: float) -> int:
    linear = clamp(linear, 0, 1) if linear == linear else 0.0
    encoded = linear * 12.92 if linear <= 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055
    return int(encoded * 255 + 0.5)


class Color:
    """A color, white at first. `r`, `g` and `b` are linear; hex numbers and CSS text are sRGB."""

    # A subclass may replace these with properties. Every method that writes them does so through `set_rgb`.
    __slots__ = ("b", "g", "r")
    r: float
    g: float
    b: float

    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(self, hex: int) -> None: ...
    @overload
    def __init__(self, r: float, g: float, b: float) -> None: ...
    @overload
    def __init__(self, style: str) -> None: ...
    def __init__(self, *values: Any, **named: Any) -> None:
        count = len(values) + len(named)
        if count == 0:
            self.set_rgb(1, 1, 1)
        elif count == 3:
            self.set_rgb(*values, **named)
        elif count != 1:
            raise TypeError("Color takes a hex number, CSS text, or all three of r, g and b")
        elif "style" in named or (values and isinstance(values[0], str)):
            self.set_style(*values, **named)
        else:
            self.set_hex(*values, **named)

    def set_rgb(self, r: float, g: float, b: float) -> Self:
        """Linear values, where 1 is full strength."""
        self.r, self.g, self.b = floats(r, g, b)
        return self

    def set_hex(self, hex: int) -> Self:
        """An sRGB number such as `0xff8800`."""
        return self.set_rgb(*map(_to_linear, channels_of_hex(whole(hex))))

    def set_style(self, style: str) -> Self:
        """CSS text: a name, `#f80`, `#ff8800`, `rgb(255, 136, 0)` or `hsl(32, 100%, 50%)`. Alpha is ignored."""
        return self.set_rgb(*map(_to_linear, channels_of_style(style)))

    def copy(self, color: ColorLike) -> Self:
        """Takes the value of `color`. For a new color, use `clone`."""
        color = as_color(color)
        return self.set_rgb(color.r, color.g, color.b)

    def lerp(self, color: ColorLike, alpha: float) -> Self:
        """Blends toward `color` in linear light, all the way at `alpha` = 1."""
        color = as_color(color)
        r, g, b = self.r, self.g, self.b
        return self.set_rgb(r + (color.r - r) * alpha, g + (color.g - g) * alpha, b + (color.b - b) * alpha)

    def clone(self) -> Color:
        """An equal color that belongs to no material or light."""
        return Color(self.r, self.g, self.b)

    def get_hex(self) -> int:
        """The nearest sRGB number. Channels outside 0 to 1 are clamped."""
        return _to_byte(self.r) << 16 | _to_byte(self.g) << 8 | _to_byte(self.b)

    def get_hex_string(self) -> str:
        """Six digits, without `#`."""
        return f"{self.get_hex():06x}"

    def __eq__(self, other: object) -> bool:
        try:
            other = as_color(other)
        except (TypeError, ValueError):
            return False
        return self.r == other.r and self.g == other.g and self.b == other.b

    def __reduce__(self) -> tuple[object, ...]:
        return Color, (self.r, self.g, self.b)

    def __repr__(self) -> str:
        return f"Color({self.r:g}, {self.g:g}, {self.b:g})"


def as_color(value: Any) -> Color:
    """What a script passed as a color. A `Color` is returned itself, not copied."""
    if isinstance(value, Color):
        return value
    if isinstance(value, str) or hasattr(value, "__index__"):
        return Color(value)
    raise TypeError(f"expected Color, a hex number or CSS text, got {type(value).__name__}")
