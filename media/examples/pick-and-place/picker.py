"""Finds a box with the depth sensor, grips it by feel, weighs it and sets it on the pad. It never asks where the box is."""

import math
from collections.abc import Generator
from typing import Any

import threepp
from threepp import Vector3, editor

SHOULDER_HEIGHT = 0.25
ARM_LENGTH = 0.4
"""Of the upper arm, and of the forearm."""
HAND_LENGTH = 0.17
"""From the wrist to between the fingertips."""
HOVER = 0.16
SHUT = 0.055


def needed[T](thing: T | None, name: str) -> T:
    if thing is None:
        raise RuntimeError(f"the picker needs {name}")
    return thing


def angles_for(place: Vector3, heading: float) -> list[float]:
    """The five angles that put the fingertips at `place`, pointing down and square to `heading`."""
    turn = math.atan2(-place.z, place.x)
    out, up = math.hypot(place.x, place.z), place.y + HAND_LENGTH - SHOULDER_HEIGHT
    elbow = 2 * math.acos(math.hypot(out, up) / (2 * ARM_LENGTH))
    shoulder = math.atan2(out, up) - elbow / 2
    return [turn, shoulder, elbow, math.pi - shoulder - elbow, math.remainder(turn - heading, math.pi / 2)]


def box_in(scan: editor.Scan) -> tuple[Vector3, float]:
    """The centre and the heading of the cube that stands above the table."""
    points = scan.points
    top = [(x, y, z) for x, y, z in zip(points[0::3], points[1::3], points[2::3]) if 0.045 < y < 0.1]
    if len(top) < 20:
        raise RuntimeError("the depth sensor sees no box")
    x, y, z = (sum(each) / len(top) for each in zip(*top))

    def width_at(heading: float) -> float:
        across = [px * math.cos(heading) - pz * math.sin(heading) for px, _, pz in top]
        return max(across) - min(across)

    return Vector3(x, y / 2, z), min((math.radians(degrees) for degrees in range(0, 90, 2)), key=width_at)


class Picker:
    grip_force = 12.0
    """The newtons that each finger must feel."""

    def start(self, robot: threepp.Robot):
        find = editor.scene().get_object_by_name
        self.arm = needed(editor.articulation_from_object(robot), "Simulate ticked")
        self.encoders = editor.encoders_from_object(robot)[:5]
        self.eye = needed(editor.depth_from_object(find("Eye")), "a depth sensor on Eye")
        self.scale = needed(editor.force_torque_from_object(find("hand")), "a force/torque sensor on the hand")
        self.fingers = [
            needed(editor.contact_from_object(find(name)), f"a contact sensor on {name}")
            for name in ("left_finger", "right_finger")
        ]
        self.pad = needed(find("Pad"), "a Pad").get_world_position()
        self.path: tuple[list[float], list[float]] | None = None
        self.along, self.pace = 0.0, 0.0
        self.trim = [0.0] * 5
        self.grip, self.is_closing = 0.0, False
        editor.start_coroutine(self.work())

    def fixed_update(self, dt: float):
        """The loops close here, on the physics clock, so that the frame rate makes no difference."""
        if self.path is None:
            return
        self.along = min(self.along + self.pace * dt, 1)
        if self.along == 1:
            # Gravity makes the drives sag, so the encoders trim each target until the joint is where it should be.
            self.trim = [trim + 4 * error * dt for trim, error in zip(self.trim, self.errors(self.path[1]))]
        if self.is_closing:
            felt = min(needed(finger.latest(), "a touch").force.length() for finger in self.fingers)
            self.is_closing = felt < self.grip_force and self.grip < SHUT
            self.grip += 0.08 * dt
        eased = (1 - math.cos(math.pi * self.along)) / 2
        angles = [a + (b - a) * eased + trim for a, b, trim in zip(*self.path, self.trim)]
        self.arm.set_drive_targets([*angles, self.grip, self.grip])

    def work(self) -> Generator[Any]:
        yield editor.wait(0.8)
        box, heading = box_in(needed(self.eye.latest(), "a scan"))
        print(f"The box is at x = {box.x:.3f}, z = {box.z:.3f}, turned by {math.degrees(heading):.0f}°.")
        yield from self.move(Vector3(box.x, HOVER, box.z), heading, 1.2)
        empty = yield from self.weigh()
        yield from self.move(box, heading, 0.6)

        self.is_closing = True
        yield editor.until(lambda: not self.is_closing)
        if self.grip >= SHUT:
            raise RuntimeError("the fingers closed on nothing")
        yield from self.move(Vector3(box.x, HOVER, box.z), heading, 0.6)
        full = yield from self.weigh()
        print(f"It weighs {(full - empty) / 9.81:.2f} kg.")

        yield from self.move(Vector3(self.pad.x, HOVER, self.pad.z), 0, 1.4)
        yield from self.move(Vector3(self.pad.x, box.y + 0.002, self.pad.z), 0, 0.6)
        self.grip = 0
        yield editor.wait(0.2)
        yield from self.move(Vector3(self.pad.x, 2 * HOVER, self.pad.z), 0, 0.6)

    def measured(self) -> list[float]:
        return [needed(encoder.latest(), "an encoder's reading").position for encoder in self.encoders]

    def errors(self, goals: list[float]) -> list[float]:
        return [goal - angle for goal, angle in zip(goals, self.measured())]

    def move(self, place: Vector3, heading: float, seconds: float):
        goals = angles_for(place, heading)
        self.path = self.path[1] if self.path else self.measured(), goals
        self.along, self.pace = 0, 1 / seconds
        yield editor.until(lambda: self.along == 1 and max(map(abs, self.errors(goals))) < 0.005)

    def weigh(self):
        """The mean pull along the hand, in newtons, once it has come to rest."""
        yield editor.wait(0.2)
        self.scale.read_new()
        yield editor.wait(0.15)
        samples = self.scale.read_new()
        return sum(abs(sample.force.x) for sample in samples) / len(samples)
