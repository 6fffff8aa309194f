"""The clips that `Object3D.animations` holds. Each stands for a three.js clip in the player."""

# pyright: reportPrivateUsage=false
from collections.abc import Iterable
from enum import Enum
from typing import Any, ClassVar, Self

from . import _requests as requests
from ._bridge import Link
from ._checks import Slotted, expect
from ._handles import find
from ._nodes import Object3D
from ._tracks import Interpolation, KeyframeTrack, NumberKeyframeTrack

_TRACKS = {kind._TYPE: kind for kind in KeyframeTrack.__subclasses__()}


class AnimationBlendMode(Enum):
    """Whether a clip replaces the pose, or adds to it."""

    NORMAL = 2500
    ADDITIVE = 2501


def during_play[Request](request: Request) -> Request:
    if not Link.playing:
        raise RuntimeError("clips and mixers exist only during Play")
    return request


class _Remote(metaclass=Slotted):
    __slots__ = ("_id",)
    _KIND: ClassVar[requests.AnimationKind]
    _id: int

    @classmethod
    def _at(cls, id: int) -> Self:
        remote = object.__new__(cls)
        remote._id = id
        return remote

    def _get(self, name: str) -> Any:
        return during_play(requests.animation_get)(self._KIND, self._id, name)

    def _set(self, name: str, value: float) -> None:
        during_play(requests.animation_set)(self._KIND, self._id, name, value)

    def _call(self, name: str, *arguments: requests.AnimationArgument) -> Any:
        return during_play(requests.animation_call)(self._KIND, self._id, name, arguments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Remote) and (other._KIND, other._id) == (self._KIND, self._id)

    def __hash__(self) -> int:
        return self._id


class _Blended(_Remote):
    @property
    def blend_mode(self) -> AnimationBlendMode:
        """Whether it replaces the pose, or adds to it."""
        return AnimationBlendMode(self._get("blendMode"))

    @blend_mode.setter
    def blend_mode(self, value: AnimationBlendMode) -> None:
        self._set("blendMode", expect(value, AnimationBlendMode).value)


class AnimationClip(_Blended):
    """Tracks that play together. A negative duration is taken from the tracks. Change it before a mixer has it."""

    _KIND = "clip"

    def __init__(
        self,
        name: str,
        duration: float = 1,
        tracks: Iterable[KeyframeTrack] = (),
        blend_mode: AnimationBlendMode = AnimationBlendMode.NORMAL,
    ) -> None:
        keys: list[requests.KeyframeTrackJSON] = [
            {
                "name": track.name,
                "type": track.value_type_name,
                "times": track.times,
                "values": track.values,
                "interpolation": track.interpolation.value,
            }
            for track in (expect(each, KeyframeTrack) for each in tracks)
        ]
        self._id = during_play(requests.make_clip)({"name": expect(name, str), "duration": float(duration), "tracks": keys})
        self.blend_mode = blend_mode

    @property
    def name(self) -> str:
        """What the inspector's Clip list shows."""
        return self._get("name")

    @property
    def duration(self) -> float:
        """In seconds."""
        return float(self._get("duration"))

    @property
    def uuid(self) -> str:
        """As in the file, for a clip of the scene."""
        return self._get("uuid")

    @property
    def tracks(self) -> list[KeyframeTrack]:
        """Copies, from which another clip can be made. A track of text is left out."""
        return [
            _TRACKS.get(kind, NumberKeyframeTrack)(name, times, values, Interpolation(how or Interpolation.LINEAR))
            for kind, name, times, values, how in during_play(requests.clip_tracks)(self._id)
            if kind != "string"
        ]

    def reset_duration(self) -> None:
        """Makes it end with its last key."""
        self._call("resetDuration")

    def make_additive(self) -> None:
        """Makes each key the difference from the first, so that it can play on top of another clip."""
        self._id = during_play(requests.additive_clip)(self._id)

    @staticmethod
    def find_by_name(clips: Iterable[AnimationClip], name: str) -> AnimationClip | None:
        """The first of that name, as in `find_by_name(obj.animations, "Walk")`."""
        return next((clip for clip in clips if clip.name == name), None)

    def __repr__(self) -> str:
        return f"<AnimationClip {self.name!r}, {self.duration:g} s>"


def clips_of(object: Object3D) -> list[AnimationClip]:
    ids = find(requests.clips_of, object) or []
    return [AnimationClip._at(id) for id in ids]
