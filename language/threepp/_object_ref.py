"""What objects, geometries, materials and textures share: each stands for a three.js value in the player."""

# pyright: reportPrivateUsage=false
import json
from typing import Any, NoReturn, Self
from weakref import WeakValueDictionary

from ._bridge import Link

_kinds: dict[str, type[ObjectRef]] = {}
_living = WeakValueDictionary[int, "ObjectRef"]()
_of_the_document: list[ObjectRef] = []
_unreachable: list[int] = []
# `json.dumps` would make an encoder for each call, and scripts ask in every frame.
_encode, _decode = json.JSONEncoder(allow_nan=False).encode, json.JSONDecoder().raw_decode


def ask(request: str, *arguments: object) -> Any:
    """A call to the player that carries more than plain values."""
    if not Link.has_scene:
        raise RuntimeError("the scene and its objects exist only during Play, or while a generator runs")
    try:
        # Most that are asked in every frame take just an id.
        text = f"[{arguments[0]}]" if len(arguments) == 1 and type(arguments[0]) is int else _encode(arguments)
    except ValueError:
        raise ValueError("expected finite numbers") from None
    reply = _decode(Link.host.ask(request, text))[0]
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply.get("result")


class ObjectRef:
    __slots__ = ("__weakref__", "_id", "_links")
    _id: int
    _links: dict[str, Any]
    """What it holds, which must live as long as it does."""

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("threepp."):
            _kinds[cls.__name__] = cls

    def __hash__(self) -> int:
        # The default hash is the address, which would let the order of a set differ between the editor and the command.
        return self._id

    def _bind(self, id: int) -> Self:
        self._id, self._links = id, {}
        _living[id] = self
        return self

    def _make(self, kind: str, *arguments: object) -> None:
        self._bind(ask("make", kind, arguments))

    def _call(self, method: str, *arguments: object) -> None:
        ask("call", self._id, method, arguments)

    def _member(self, key: str) -> Any:
        if key not in self._links:
            found = ask("member", self._id, key)
            self._links[key] = found and (living(found["id"]) or of_the_document(found["id"], found["kind"]))
        return self._links[key]

    def _link(self, key: str, other: ObjectRef | None) -> None:
        ask("set", self._id, key, reference(other))
        self._links[key] = other

    def __del__(self) -> None:
        if hasattr(self, "_id"):
            _unreachable.append(self._id)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled this way. An object has clone()")


def reference(ref: ObjectRef | None) -> object:
    return None if ref is None else {"thing": ref._id}


def living(id: int) -> Any:
    return _living.get(id)


def wrap(id: int, kind: str) -> Any:
    """For what the player has made already."""
    return object.__new__(_kinds[kind])._bind(id)


def of_the_document(id: int, kind: str) -> Any:
    _of_the_document.append(wrap(id, kind))
    return _of_the_document[-1]


def release_unreachable() -> None:
    """So that a script can spawn and drop objects for ever."""
    if _unreachable:
        ids = _unreachable[:]
        del _unreachable[: len(ids)]
        ask("release", ids)
