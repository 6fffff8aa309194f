"""Random numbers from a generator of their own, which `random.seed` does not touch."""

import functools
import random

from ._scalars import lerp, whole


@functools.cache
def stream() -> random.Random:
    # Made on first use: one made on import would be frozen into the memory snapshot.
    return random.Random()


def rand_int(low: int, high: int) -> int:
    """Both ends are included."""
    return stream().randint(whole(low), whole(high))


def rand_float() -> float:
    """From 0 up to 1."""
    return stream().random()


def rand_float_range(min: float, max: float) -> float:
    """From `min` up to `max`."""
    return lerp(min, max, rand_float())


def rand_float_spread(range: float) -> float:
    """Within half of `range` on either side of 0."""
    return range * (rand_float() - 0.5)


def generate_uuid() -> str:
    """A random (version 4) UUID in lower case."""
    digits = stream().randbytes(15).hex()
    variant = stream().choice("89ab")
    return f"{digits[:8]}-{digits[8:12]}-4{digits[12:15]}-{variant}{digits[15:18]}-{digits[18:]}"
