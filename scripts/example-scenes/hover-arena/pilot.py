"""Flies as a real quadcopter does: the rotors only push up, so it leans to go anywhere."""

from threepp import Object3D, Quaternion, Vector3, editor

UP, DOWN, FORWARD = Vector3(0, 1, 0), Vector3(0, -1, 0), Vector3(0, 0, -1)
GRAVITY = 9.81
DAMPING = 2.6


def stick(more: str, less: str) -> int:
    return editor.is_key_down(more) - editor.is_key_down(less)


class Pilot:
    height = 2.2  # Meters above whatever is below.
    speed = 5.0
    climb_rate = 2.0
    turn_rate = 1.4

    def start(self, obj: Object3D) -> None:
        body, imu = editor.rigid_body_from_object(obj), editor.imu_from_object(obj)
        assert body and imu
        self.obj, self.body, self.imu = obj, body, imu
        self.ground, self.heading = 0.0, 0.0
        print("W/S forward and back, A/D turn, Q/E sideways, R/F up and down. Fly through every ring.")

    def fixed_update(self, dt: float) -> None:
        """On the physics clock, so the gains mean the same on any machine."""
        body, turn = self.body, stick("A", "D") * self.turn_rate
        self.heading += turn * dt
        self.height = min(max(self.height + stick("R", "F") * self.climb_rate * dt, 0.5), 8)
        facing = Quaternion().set_from_axis_angle(UP, self.heading)
        wanted = Vector3(stick("E", "Q") * self.speed, 0, stick("S", "W") * self.speed).apply_quaternion(facing)
        wanted.y = min(max(2 * (self.height - self.measure_height()), -3), 3)

        # The acceleration that would reach that velocity. The rotors give the part of it along their axis.
        error, rotation = wanted.sub(body.velocity), body.rotation
        push = Vector3(error.x, max(GRAVITY + 3 * error.y, 3), error.z)
        axis = UP.clone().apply_quaternion(rotation)
        body.apply_force(axis.clone().multiply_scalar(body.mass * max(push.dot(axis), 0)))

        # Springs lean it that way and hold its heading. The damper reads the gyro, whose noise is the wobble.
        nose = FORWARD.clone().apply_quaternion(rotation)
        torque = axis.cross(push.normalize()).multiply_scalar(16)
        torque.y += 8 * nose.cross(FORWARD.clone().apply_quaternion(facing)).y + DAMPING * turn
        if sample := self.imu.latest():
            torque.sub(sample.angular_velocity.clone().apply_quaternion(rotation).multiply_scalar(DAMPING))
        body.apply_torque(torque)

    def measure_height(self) -> float:
        position = self.body.position
        # Without `ignore`, the ray would start inside the hull and hit that.
        hit = editor.raycast(position, DOWN, 10, ignore=self.obj)
        # Rays meet triggers too. Over a ring or its hole, the last reading stands.
        if hit and hit.object and not hit.object.name.startswith("Ring"):
            self.ground = hit.point.y
        return position.y - self.ground
