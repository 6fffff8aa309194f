"""Tosses the box in at random, and fails the episode unless it ends up on the pad."""

import math
import random

import threepp
from threepp import Vector3, editor


class Trial:
    deadline = 9.5
    """In simulated seconds. An episode lasts ten unless --seconds says otherwise."""
    tolerance = 0.02

    def start(self, box: threepp.Mesh):
        body, pad = editor.rigid_body_from_object(box), editor.scene().get_object_by_name("Pad")
        if body is None or pad is None:
            raise RuntimeError("the trial needs Physics on the box, and a Pad")
        body.velocity = Vector3(random.uniform(-0.3, 0.3), 0, random.uniform(-0.3, 0.3))
        body.angular_velocity = Vector3(0, random.uniform(-5, 5), 0)
        editor.start_coroutine(self.judge(body, pad.get_world_position()))

    def judge(self, body: editor.RigidBody, pad: Vector3):
        yield editor.until(lambda: editor.time.sim_time >= self.deadline)
        miss = math.hypot(body.position.x - pad.x, body.position.z - pad.z)
        if miss > self.tolerance or body.position.y > 0.035:
            raise AssertionError(f"the box is not on the pad, but at {body.position}")
        print(f"The box is on the pad, {1000 * miss:.0f} mm from its centre.")
