"""The values of userData, which cross to the player as JSON and are 64-bit floats there."""

import json
from collections.abc import Iterable
from typing import cast

from ._checks import expect

_MAX_SAFE_INTEGER = 2**53 - 1


def _integer(digits: str) -> int | float:
    """A longer one has lost its last digits, and must not pass for exact."""
    return int(digits) if abs(int(digits)) <= _MAX_SAFE_INTEGER else float(digits)


decode = json.JSONDecoder(parse_int=_integer).decode


def require_storable(value: object) -> None:
    """`None` is refused inside a list or a dict, because threepp would refuse a file that holds it."""
    if isinstance(value, dict):
        for key, member in cast(dict[object, object], value).items():
            expect(key, str)
            require_storable(member)
    elif isinstance(value, list | tuple):
        for member in cast(Iterable[object], value):
            require_storable(member)
    elif not isinstance(value, str | int | float):
        raise TypeError(f"user data holds text, numbers, bools, lists and dicts, not {type(value).__name__}")
    elif isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER:
        raise ValueError(f"{value} would lose its last digits. Store it as text")
