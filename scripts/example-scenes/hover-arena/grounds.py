"""The floor, walls, pillars and crates. They keep clear of the course, wherever you move its rings."""

import math
import random
from itertools import pairwise

from threepp import BoxGeometry, BufferGeometry, CylinderGeometry, Mesh, MeshStandardMaterial, Object3D, Vector3, editor

seed = 7
pillars = 22
stacks = 9
clearance = 3.8

_WIDTH, _LENGTH = 36, 68
_STATIC = "body=static"


def paint(color: int, glow: float = 0) -> MeshStandardMaterial:
    material = MeshStandardMaterial()
    material.color, material.roughness, material.flat_shading = color, 0.7, True
    if glow:
        material.emissive, material.emissive_intensity = color, glow
    return material


def put(name: str, shape: BufferGeometry, material: MeshStandardMaterial, at: Vector3, on: Object3D | None = None) -> Mesh:
    mesh = editor.add(Mesh(shape, material), on)
    mesh.name, mesh.position = name, at
    mesh.cast_shadow, mesh.receive_shadow = on is None, True
    return mesh


def course() -> list[Vector3]:
    """Points on the floor, from the drone through each ring to the beacon."""
    find = editor.scene().get_object_by_name
    drone, rings, beacon = find("Drone"), find("Course"), find("Beacon")
    assert drone and rings and beacon
    stops = [node.get_world_position() for node in (drone, *rings.children, beacon)]
    stops.insert(0, stops[0] + Vector3(0, 0, 8))  # Room for the chase camera.
    points = [a.clone().lerp(b, i / 8) for a, b in pairwise(stops) for i in range(9)]
    return [Vector3(point.x, 0, point.z) for point in points]


def free_spots(count: int) -> list[Vector3]:
    """Fewer, if there is no room for them all."""
    taken, spots = course(), list[Vector3]()
    for _ in range(50 * count):
        spot = Vector3(round(random.uniform(-1, 1) * (_WIDTH / 2 - 2), 1), 0, round(random.uniform(-1, 1) * (_LENGTH / 2 - 2), 1))
        if len(spots) < count and all(spot.distance_to(other) > clearance for other in taken + spots):
            spots.append(spot)
    return spots


random.seed(seed)
stone, seam, trim, wood = paint(0x56618C), paint(0x3558A8, 0.5), paint(0xFF4F9A, 2.2), paint(0xD9873C)

floor = put("Floor", BoxGeometry(_WIDTH, 1, _LENGTH), paint(0x272F52), Vector3(0, -0.5, 0))
floor.set_user_data("physics", _STATIC)
along, across = BoxGeometry(0.05, 0.01, _LENGTH), BoxGeometry(_WIDTH, 0.01, 0.05)
for x in range(4 - _WIDTH // 2, _WIDTH // 2, 4):
    put(f"Seam X {x}", along, seam, Vector3(x, 0.5, 0), floor)
for z in range(4 - _LENGTH // 2, _LENGTH // 2, 4):
    put(f"Seam Z {z}", across, seam, Vector3(0, 0.5, z), floor)

for name, x, z in ("West", -1, 0), ("East", 1, 0), ("North", 0, -1), ("South", 0, 1):
    width, depth = (0.6, _LENGTH) if x else (_WIDTH + 0.6, 0.6)
    wall = put(f"{name} Wall", BoxGeometry(width, 3, depth), stone, Vector3(x * _WIDTH / 2, 1.5, z * _LENGTH / 2))
    wall.set_user_data("physics", _STATIC)
    put(f"{name} Light", BoxGeometry(width + 0.04, 0.08, depth + 0.04), trim, Vector3(0, 1.1, 0), wall)

places = free_spots(pillars + stacks)
collar, cube = CylinderGeometry(0.83, 0.83, 0.14, 6), BoxGeometry(0.9, 0.9, 0.9)
for i, spot in enumerate(places[:pillars]):
    height = random.randint(4, 9)
    pillar = put(f"Pillar {i + 1}", CylinderGeometry(0.78, 1, height, 6), stone, spot + Vector3(0, height / 2, 0))
    pillar.set_user_data("physics", _STATIC)
    put(f"Pillar {i + 1} Light", collar, trim, Vector3(0, height / 2 - 0.5, 0), pillar)

for i, spot in enumerate(places[pillars:]):
    for level in range(random.randint(1, 3)):
        crate = put(f"Crate {i + 1}.{level + 1}", cube, wood, spot + Vector3(0, 0.45 + 0.9 * level, 0))
        crate.rotation.y = math.radians(random.randrange(90))
        crate.set_user_data("physics", "body=dynamic;mass=0.6")
