"""Calls to the player: `requests.NAME(...)` runs the function of that name in a `defineRequests` in TypeScript.

Pyright reads their types from `_requests.pyi`, which `scripts/make-python-types.mjs` writes.
"""

import json as _json
from collections.abc import Callable
from typing import Any

from ._bridge import Link, NoSystemError

# `json.dumps` would make an encoder for each call, and scripts make requests in every frame.
_encode, _decode = _json.JSONEncoder(allow_nan=False).encode, _json.JSONDecoder().raw_decode


def __getattr__(name: str) -> Callable[..., Any]:
    """Makes a request's function on first use, and keeps it in the module."""
    if name.startswith("_"):
        raise AttributeError(name)

    def request(*arguments: object) -> Any:
        if not Link.has_scene:
            raise RuntimeError("the scene and its objects exist only during Play, or while a generator runs")
        try:
            # Most of the requests that are made in every frame take just an id.
            text = f"[{arguments[0]}]" if len(arguments) == 1 and type(arguments[0]) is int else _encode(arguments)
        except ValueError:
            raise ValueError("expected finite numbers") from None
        reply = _decode(Link.host.ask(name, text))[0]
        if "error" in reply:
            raise (NoSystemError if "isAbsent" in reply else RuntimeError)(reply["error"])
        return reply.get("result")

    globals()[name] = request
    return request
