"""The mixers and actions that play clips. three.js's own mixer does the work, in the player."""

# pyright: reportPrivateUsage=false
from collections.abc import Callable
from enum import Enum
from typing import Any, Self

from threepp import _requests as requests
from threepp._checks import expect
from threepp._clips import AnimationBlendMode, AnimationClip, _Blended, _Remote, during_play
from threepp._handles import find
from threepp._nodes import Object3D, index_of


class Loop(Enum):
    """What an action does at the end of its clip."""

    ONCE = 2200
    REPEAT = 2201
    PING_PONG = 2202


def _with_poses[*Ts, R](request: Callable[[*Ts], R], *arguments: *Ts, mixer: int | None = None) -> R:
    """For a request that reads or changes poses: Python's copies are sent before it and refreshed after it."""
    during_play(requests.receive_poses)()
    result = request(*arguments)
    if mixer is not None:
        requests.flush_mixer(mixer)
    requests.send_poses()
    return result


class _Member[T: (float, bool)]:
    """A plain value of the three.js object."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._kind = name, kind

    def __get__(self, remote: _Remote | None, owner: object = None) -> T:
        found: Any = self if remote is None else self._kind(remote._get(self._name))
        return found

    def __set__(self, remote: _Remote, value: T) -> None:
        remote._set(self._name, self._kind(value))


class AnimationAction(_Blended):
    """One clip in one mixer. It comes from `AnimationMixer.clip_action`, and its methods can be chained."""

    __slots__ = ("_mixer",)
    _KIND = "action"
    _mixer: AnimationMixer
    time = _Member("time", float)
    """Seconds into the clip."""
    time_scale = _Member("timeScale", float)
    """Negative plays backwards."""
    weight = _Member("weight", float)
    """From 0 to 1, before any fade."""
    paused = _Member("paused", bool)
    """It holds its pose."""
    enabled = _Member("enabled", bool)
    """`False` once it has faded out or finished. `reset` sets it again."""
    clamp_when_finished = _Member("clampWhenFinished", bool)
    """Holds the last frame, where it would let go of the pose."""

    def _then(self, name: str, *arguments: requests.AnimationArgument) -> Self:
        self._call(name, *arguments)
        return self

    def play(self) -> Self:
        """From where it is. After it has finished or faded out, `reset` it first."""
        self._mixer._move(self, "play")
        return self

    def stop(self) -> Self:
        """Resets it, and puts back what it alone had moved."""
        self._mixer._move(self, "stop")
        return self

    def reset(self) -> Self:
        """Back to the start, with no fade and no warp."""
        return self._then("reset")

    def is_running(self) -> bool:
        """Whether its time is moving."""
        return self._call("isRunning")

    def is_scheduled(self) -> bool:
        """Whether it has been played and not stopped."""
        return self._call("isScheduled")

    def start_at(self, time: float) -> Self:
        """Waits for this time of the mixer."""
        return self._then("startAt", float(time))

    def set_loop(self, mode: Loop, repetitions: int = -1) -> Self:
        """A negative count never ends."""
        return self._then("setLoop", expect(mode, Loop).value, None if repetitions < 0 else repetitions)

    def set_effective_weight(self, weight: float) -> Self:
        """Sets the weight, and ends any fade."""
        return self._then("setEffectiveWeight", float(weight))

    def get_effective_weight(self) -> float:
        """With any fade."""
        return float(self._call("getEffectiveWeight"))

    def fade_in(self, duration: float) -> Self:
        """From a weight of 0, in seconds."""
        return self._then("fadeIn", float(duration))

    def fade_out(self, duration: float) -> Self:
        """To a weight of 0, in seconds."""
        return self._then("fadeOut", float(duration))

    def cross_fade_to(self, other: AnimationAction, duration: float, warp: bool = False) -> Self:
        """`other` must be playing. `warp` also eases from one clip's pace to the other's."""
        return self._then("crossFadeTo", {"action": expect(other, AnimationAction)._id}, float(duration), bool(warp))

    def stop_fading(self) -> Self:
        """Back to its own weight."""
        return self._then("stopFading")

    def set_effective_time_scale(self, time_scale: float) -> Self:
        """Sets the speed, and ends any warp."""
        return self._then("setEffectiveTimeScale", float(time_scale))

    def get_effective_time_scale(self) -> float:
        """With any warp, and 0 while paused."""
        return float(self._call("getEffectiveTimeScale"))

    def set_duration(self, duration: float) -> Self:
        """Sets the speed at which one loop takes this many seconds."""
        if not duration:
            raise ValueError("a loop cannot take 0 seconds")
        return self._then("setDuration", float(duration))

    def sync_with(self, action: AnimationAction) -> Self:
        """Takes the other's time and speed, once."""
        return self._then("syncWith", {"action": expect(action, AnimationAction)._id})

    def halt(self, duration: float) -> Self:
        """Slows to a stop, in seconds."""
        return self._then("halt", float(duration))

    def warp(self, start_time_scale: float, end_time_scale: float, duration: float) -> Self:
        """Eases from one speed to another."""
        return self._then("warp", float(start_time_scale), float(end_time_scale), float(duration))

    def stop_warping(self) -> Self:
        """Back to its own speed."""
        return self._then("stopWarping")


class AnimationMixer(_Remote):
    """Plays clips on an object and those below it. Making one stops the clip that the object plays by itself."""

    __slots__ = ("_root",)
    _KIND = "mixer"
    time = _Member("time", float)
    """Seconds that it has been advanced by."""
    time_scale = _Member("timeScale", float)
    """The speed of all its actions."""

    def __init__(self, root: Object3D) -> None:
        self._id, self._root = _with_poses(requests.make_mixer, index_of(root)), root

    def clip_action(self, clip: AnimationClip, blend_mode: AnimationBlendMode | None = None) -> AnimationAction:
        """The same action each time, for one clip."""
        mode = None if blend_mode is None else expect(blend_mode, AnimationBlendMode).value
        action = AnimationAction._at(during_play(requests.clip_action)(self._id, expect(clip, AnimationClip)._id, mode))
        action._mixer = self
        return action

    def stop_all_action(self) -> None:
        """Stops every action, and puts back what they had moved."""
        self._move(self, "stopAllAction")

    def update(self, dt: float) -> None:
        """Advances by `dt` seconds and poses the objects. Call it from your script's `update`."""
        self._move(self, "update", float(dt))

    def _move(self, remote: _Remote, name: str, *arguments: requests.AnimationArgument) -> None:
        _with_poses(requests.animation_call, remote._KIND, remote._id, name, arguments, mixer=self._id)


def mixer_from_object(object: Object3D | None) -> AnimationMixer | None:
    """The mixer with which Play animates an object. It needs no `update`. `None` if the object has no clips."""
    id = find(requests.mixer_of, object)
    if object is None or id is None:
        return None
    mixer = AnimationMixer._at(id)
    mixer._root = object
    return mixer


THREEPP_EXPORTS = [AnimationAction, AnimationMixer, Loop]
EDITOR_EXPORTS = [mixer_from_object]
