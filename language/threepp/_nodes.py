# pyright: reportPrivateUsage=false
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, cast

from . import _requests as requests
from . import _user_data
from ._bridge import Link
from ._checks import expect
from ._fields import Field, Flag, Whole
from ._object_ref import living, of_the_document, wrap
from ._placed import Placed

if TYPE_CHECKING:
    from ._clips import AnimationClip

unsent: dict[Object3D, Callable[[], None]] = {}
"""Objects with changes that go to the player in one piece, and how to send them."""


def send_unsent() -> None:
    while unsent:
        unsent.popitem()[1]()


class Object3D(Placed):
    """A node of the scene. What a script changes or adds lasts until Stop."""

    # The player knows the tree. These only keep alive what a script has put in it.
    __slots__ = ("_adopted", "_adopter")
    visible = Flag()
    """`False` hides its children too."""
    cast_shadow = Flag()
    receive_shadow = Flag()
    frustum_culled = Flag()
    """Whether it is skipped while out of view."""
    render_order = Whole()
    """Higher numbers are drawn later."""

    def __init__(self) -> None:
        self._make("Object3D")

    def _make(self, kind: str, *arguments: requests.Value) -> None:
        self._bind(requests.spawn(kind, arguments))

    def _bind(self, id: int) -> Self:
        self._adopted: set[Object3D] = set()
        self._adopter: Object3D | None = None
        return super()._bind(id)

    @property
    def name(self) -> str:
        """What the hierarchy shows, and `get_object_by_name` finds."""
        return Link.host.name(self._id)

    @name.setter
    def name(self, value: str) -> None:
        requests.rename(self._id, expect(value, str))

    @property
    def uuid(self) -> str:
        """As in the file. In a Bloom world, the entity's id."""
        return requests.uuid(self._id)

    @property
    def id(self) -> int:
        """A number that no other living object has."""
        return self._id

    @property
    def parent(self) -> Object3D | None:
        """`None` for the scene, and for an object that has not been added."""
        index = Link.host.parent(self._id)
        return None if index < 0 else node_at(index)

    @property
    def children(self) -> list[Object3D]:
        """A copy of the list."""
        return [node_at(index) for index in requests.children(self._id)]

    @property
    def animations(self) -> list[AnimationClip]:
        """Its clips, for an `AnimationMixer`. A model has them on its top node."""
        from ._clips import clips_of

        return clips_of(self)

    def add(self, *objects: Object3D) -> None:
        """Takes each from its old parent, keeping its local transform. This object and those above it are skipped."""
        for child in [expect(each, Object3D) for each in objects]:
            if child._id != 0 and not self._is_within(child):
                child._move_to(self)

    def remove(self, object: Object3D) -> None:
        """Takes a child out of the scene. It can be added again. A physics body stays where it is."""
        if expect(object, Object3D).parent is self:
            object._move_to(None)

    def remove_from_parent(self) -> None:
        """Takes it out of the scene. It can be added again."""
        if self.parent is not None:
            self._move_to(None)

    def clear(self) -> None:
        """Removes every child."""
        for child in self.children:
            child._move_to(None)

    def clone(self, recursive: bool = True) -> Self:
        """A new object with no parent, which shares geometry and material. It gets no body and no script."""
        send_unsent()
        index = requests.clone(self._id)
        clone: Self = wrap(index, requests.kind(index))
        clone._links.update({key: link for key, link in self._links.items() if not key.startswith("instance")})
        if "target" in self._links:
            clone._link("target", self._links["target"])
        clone._take_pose(self)
        if recursive:
            # A generator would recurse through C, whose stack a long chain of links exhausts.
            clone.add(*[child.clone() for child in self.children])
        return clone

    def copy(self, source: Object3D, recursive: bool = True) -> None:
        """Takes the name, transform, settings and user data of `source`, and adds clones of its children."""
        self._take_pose(expect(source, Object3D))
        requests.copy_labels(self._id, source._id)
        for kind in type(self).__mro__:
            members: dict[str, Any] = dict(vars(kind)) if isinstance(source, kind) else {}
            for name, member in members.items():
                if isinstance(member, Field):
                    setattr(self, name, getattr(source, name))
        if recursive:
            self.add(*(child.clone() for child in source.children))

    def get_object_by_name(self, name: str) -> Object3D | None:
        """The first match, depth first, starting with this object. A script in a prefab instance finds that one's first."""
        index = Link.host.find(self._id, expect(name, str))
        return None if index < 0 else node_at(index)

    def traverse(self, callback: Callable[[Object3D], object]) -> None:
        """Calls `callback` with this object and each one below it."""
        callback(self)
        for child in self.children:
            child.traverse(callback)

    def get_user_data(self, key: str) -> Any:
        """A copy of the entry: text, a number, a bool, a list or a dict. `None` if it is absent."""
        return _user_data.decode(Link.host.user_data(self._id, expect(key, str)))

    def set_user_data(self, key: str, value: object) -> None:
        """`None` or empty text removes the entry. In a generator, this is how an object gets physics or a script."""
        if value is not None:
            _user_data.require_storable(value)
        requests.set_user_data(self._id, expect(key, str), cast("requests.Json", value))

    def _take_pose(self, source: Object3D) -> None:
        self.position, self.rotation, self.scale = source.position, source.rotation, source.scale

    def _is_within(self, other: Object3D) -> bool:
        index = self._id
        while index not in (-1, other._id):
            index = Link.host.parent(index)
        return index >= 0

    def _move_to(self, parent: Object3D | None) -> None:
        requests.attach(self._id, None if parent is None else parent._id)
        if self._adopter is not None:
            self._adopter._adopted.discard(self)
        self._adopter = parent
        if parent is not None:
            parent._adopted.add(self)

    def _world_bounds(self, precise: bool) -> Sequence[float]:
        """The least x, y and z, then the greatest. With nothing to measure, the least are the greater."""
        send_unsent()
        return requests.bounds(self._id, precise) or [math.inf] * 3 + [-math.inf] * 3

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Group(Object3D):
    """Holds other objects, and draws nothing itself."""

    def __init__(self) -> None:
        self._make("Group")


def node_at(index: int) -> Object3D:
    """Always the same Python object for one node."""
    node = living(index)
    return of_the_document(index, requests.kind(index)) if node is None else node


def index_of(node: Object3D) -> int:
    return expect(node, Object3D)._id
