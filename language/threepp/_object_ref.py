"""What objects, geometries, materials and textures share: each stands for a three.js value in the player."""

# pyright: reportPrivateUsage=false
from collections.abc import Iterable
from typing import Any, NoReturn, Self
from weakref import WeakValueDictionary

from . import _requests as requests
from ._checks import Slotted

_kinds: dict[str, type[ObjectRef]] = {}
_living = WeakValueDictionary[int, "ObjectRef"]()
_of_the_document: dict[int, ObjectRef] = {}
_unreachable: list[int] = []


class ObjectRef(metaclass=Slotted):
    __slots__ = ("__weakref__", "_id", "_links")
    _id: int
    _links: dict[str, Any]
    """The Python objects of its members, such as a material, which must live as long as it does."""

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

    def _make(self, kind: str, *arguments: requests.Value) -> None:
        self._bind(requests.make(kind, arguments))

    def _call(self, method: str, *arguments: requests.Value) -> None:
        requests.call(self._id, method, arguments)

    def _member(self, key: str) -> Any:
        if key not in self._links:
            found = requests.member(self._id, key)
            self._links[key] = found and (living(found[0]) or of_the_document(*found))
        return self._links[key]

    def _link(self, key: str, other: ObjectRef | None) -> None:
        requests.set(self._id, key, reference(other))
        self._links[key] = other

    def __del__(self) -> None:
        if hasattr(self, "_id"):
            _unreachable.append(self._id)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled this way. An object has clone()")


def reference(ref: ObjectRef | None) -> requests.Value:
    return None if ref is None else {"thing": ref._id}


def living(id: int) -> Any:
    return _living.get(id)


def wrap(id: int, kind: str) -> Any:
    """The Python object for a value that the player has made already."""
    return object.__new__(_kinds[kind])._bind(id)


def of_the_document(id: int, kind: str) -> Any:
    made = _of_the_document[id] = wrap(id, kind)
    return made


def let_go(ids: Iterable[int]) -> None:
    """For nodes that have left the scene. Each is freed once no script refers to it."""
    for id in ids:
        if _of_the_document.pop(id, None) is None:
            _unreachable.append(id)


def release_unreachable() -> None:
    """Lets the player free what Python has dropped, so that a script can spawn objects without end."""
    if _unreachable:
        ids = _unreachable[:]
        del _unreachable[: len(ids)]
        requests.release(ids)
