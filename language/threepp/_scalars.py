import math


def deg_to_rad(degrees: float) -> float:
    return math.radians(degrees)


def rad_to_deg(radians: float) -> float:
    return math.degrees(radians)


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def lerp(x: float, y: float, t: float) -> float:
    """`x` at `t` = 0 and `y` at `t` = 1."""
    return x + (y - x) * t


def damp(x: float, y: float, lambda_: float, dt: float) -> float:
    """Moves `x` toward `y` at the same pace whatever the frame rate. A larger `lambda_` is quicker."""
    return lerp(x, y, 1 - math.exp(-lambda_ * dt))
