"""Flies as a real quadcopter does: the rotors only push up, so it leans to go anywhere."""

from threepp import Object3D, Vector3, editor

DOWN = Vector3(0, -1, 0)
GRAVITY = 9.81


def stick(more: str, less: str) -> int:
    return editor.is_key_down(more) - editor.is_key_down(less)


class Pilot:
    height = 2.2  # Metres above whatever is below.
    speed = 5.0
    climb_rate = 2.0
    turn_rate = 1.4

    def start(self, obj: Object3D) -> None:
        body, imu = editor.rigid_body_from_object(obj), editor.imu_from_object(obj)
        assert body and imu
        self.obj, self.body, self.imu, self.ground = obj, body, imu, 0.0
        print("W/S forward and back, A/D turn, Q/E sideways, R/F up and down. Fly through every ring.")

    def fixed_update(self, dt: float) -> None:
        """On the physics clock, so the gains mean the same on any machine."""
        body = self.body
        rotation = body.rotation
        self.height = min(max(self.height + stick("R", "F") * self.climb_rate * dt, 0.5), 8)
        wanted = Vector3(stick("E", "Q") * self.speed, 0, stick("S", "W") * self.speed).apply_quaternion(rotation)
        wanted.y = min(max(2 * (self.height - self.measure_height()), -3), 3)

        # The acceleration that would reach that velocity, as the drone sees it.
        error = wanted.sub(body.velocity)
        push = Vector3(error.x, GRAVITY + 3 * error.y, error.z).apply_quaternion(body.rotation.invert())
        body.apply_force(Vector3(0, body.mass * max(push.y, 0), 0).apply_quaternion(rotation))

        # A spring leans it that way. The damper reads the gyro, whose noise is the wobble.
        sample = self.imu.latest()
        gyro = sample.angular_velocity if sample else Vector3()
        yaw = stick("A", "D") * self.turn_rate - body.angular_velocity.y
        torque = Vector3(0.6 * push.z - 1.1 * gyro.x, 1.5 * yaw, -0.6 * push.x - 1.1 * gyro.z)
        body.apply_torque(torque.apply_quaternion(rotation))

    def measure_height(self) -> float:
        position = self.body.position
        # Without `ignore`, the ray would start inside the hull and hit that.
        hit = editor.raycast(position, DOWN, 10, ignore=self.obj)
        # Rays meet triggers too. Over a ring or its hole, the last reading stands.
        if hit and hit.object and not hit.object.name.startswith("Ring"):
            self.ground = hit.point.y
        return position.y - self.ground
