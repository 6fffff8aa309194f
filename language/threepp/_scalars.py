import math
import operator
from numbers import Real


def not_numbers(*values: object) -> TypeError:
    """The error for the first of `values` that is no number."""
    culprit = next((value for value in values if not isinstance(value, Real)), None)
    return TypeError(f"expected a number, got {type(culprit).__name__}")


def floats(*values: float) -> list[float]:
    """Unlike `float`, this refuses text."""
    try:
        return [value + 0.0 for value in values]
    except TypeError:
        raise not_numbers(*values) from None


def whole(value: int) -> int:
    """Refuses a float, even one with no fraction."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"expected int, got {type(value).__name__}") from None


def divide(a: float, b: float) -> float:
    """Gives infinity or NaN for a zero divisor, as threepp's C++ does."""
    return a / b if b else a * math.copysign(math.inf, b)


def deg_to_rad(degrees: float) -> float:
    """180 gives π."""
    return math.radians(degrees)


def rad_to_deg(radians: float) -> float:
    """π gives 180."""
    return math.degrees(radians)


def clamp(value: float, low: float, high: float) -> float:
    """The number from `low` to `high` that is nearest to `value`."""
    return (low if value < low else high if value > high else value) + 0.0


def lerp(x: float, y: float, t: float) -> float:
    """`x` at `t` = 0 and `y` at `t` = 1."""
    return (1.0 - t) * x + t * y


def inverse_lerp(x: float, y: float, value: float) -> float:
    """How far `value` is from `x` (0) to `y` (1). It is 0 when they are equal."""
    offset, span = value - x, y - x
    return offset / span if span else 0.0


def map_linear(x: float, a1: float, a2: float, b1: float, b2: float) -> float:
    """Carries `x` from the range `a1` to `a2` into the range `b1` to `b2`, without clamping."""
    return b1 + divide((x - a1) * (b2 - b1), a2 - a1)


def damp(x: float, y: float, lambda_: float, dt: float) -> float:
    """Moves `x` toward `y` at the same pace whatever the frame rate. A larger `lambda_` is quicker."""
    return lerp(x, y, 1 - math.exp(-lambda_ * dt))


def euclidean_modulo(n: float, m: float) -> float:
    """The remainder, with the sign of `m`. It is NaN when `m` is 0."""
    n, m = floats(n, m)
    # A tiny negative `n` rounds up to `m` itself the first time.
    return n % m % m if m else math.nan


def is_power_of_two(value: int) -> bool:
    """True for 1, 2, 4, 8 and so on."""
    value = whole(value)
    return value > 0 and value.bit_count() == 1
