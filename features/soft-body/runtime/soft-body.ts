import type * as R from '@dimforge/rapier3d-simd-compat';
import { Box3, Matrix4, Vector3 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import type { PhysicsSettings } from '../../../core/model/components/physics';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { isInReach } from '../../../core/runtime/physics/body';
import { transformed } from '../../../core/runtime/physics/poses';
import type { Rapier } from '../../../core/runtime/physics/rapier';
import { GRAVITY } from '../../vehicle/model/wheels';
import { DrawnMesh } from './drawn-mesh';
import type { SoftBodyMesh } from './soft-body-mesh';

/** threepp's 20 iterations are Rapier's own 3 passes. */
const [PASSES_PER_ITERATION, MAX_PASSES] = [3 / 20, 15];

/** The speed of sound, in cells per step, that limits stiffness. A stiffer body looks the same, and jitters. */
const MAX_WAVE_SPEED = 200;

const massOf = ({ mass }: PhysicsSettings): number => clamp(mass, 0.001, 1e9);

/** Young's modulus in Pa, clamped so that the body bears its own weight and stays stable. */
export function stiffnessOf(settings: PhysicsSettings, { lattice, side }: SoftBodyMesh): number {
  const density = massOf(settings) / lattice.volume;
  const most = density * ((MAX_WAVE_SPEED * Math.max(...lattice.cell)) / FIXED_STEP) ** 2;
  return clamp(Math.max(settings.young, 1e3), density * GRAVITY * side, most);
}

/** A lattice in Rapier, and the meshes that follow it. Its node moves with its center, and does not turn. */
export class SoftBody {
  recomputesNormals = true;
  readonly simulated: R.SoftBody;
  /** The bounds of the particles. */
  readonly reach = new Box3();
  /** The farthest that a particle went in the last step. */
  stride = 0;
  private particles: Float32Array;
  private readonly shares: number[];
  private readonly meshes: DrawnMesh[];
  /** The node's world matrix, relative to the center of mass. */
  private readonly fromCenter: Matrix4;
  private isShown = true;

  constructor(
    rapier: Rapier,
    world: R.World,
    private readonly play: PlayContext,
    readonly actor: Actor,
    settings: PhysicsSettings,
    softMesh: SoftBodyMesh,
  ) {
    const { frame, lattice, skin } = softMesh;
    const material = Object.assign(new rapier.SoftBodyMaterial(), {
      youngModulus: stiffnessOf(settings, softMesh),
      poissonRatio: clamp(settings.poisson, 0, 0.49),
    });
    this.shares = lattice.shares;
    this.particles = Float32Array.from(transformed(lattice.points, frame));
    const description = new rapier.SoftBodyDesc(this.particles)
      .setCells(lattice.tetrahedra)
      .setCellModel(rapier.SoftBodyCellModel.Corotational)
      .setMaterial(material)
      .setMasses(this.shares.map((share) => share * massOf(settings)))
      .setAdditionalPgsIterations(clamp(Math.round(settings.iterations * PASSES_PER_ITERATION), 1, MAX_PASSES))
      .setSelfContacts(settings.selfcollision)
      .setParticleRadius(Math.min(0.005, softMesh.longestEdge / 20))
      .setSurfaceCollider(rapier.ColliderDesc.ball(1).setFriction(clamp(settings.friction, 0, 100)))
      .setSkin(transformed(skin.points, frame), Uint32Array.from(skin.indices))
      .setSkinCollision(true);
    this.simulated = world.createSoftBody(description);
    this.meshes = softMesh.meshes.map((mesh) => new DrawnMesh(play, mesh, softMesh));
    this.reach.setFromArray(this.particles);
    const toCenter = new Matrix4().makeTranslation(this.center.negate());
    this.fromCenter = worldMatrixOf(actor.object).premultiply(toCenter);
  }

  /** The center of mass, in world space. */
  get center(): Vector3 {
    const [sum, point] = [new Vector3(), new Vector3()];
    this.shares.forEach((share, i) => sum.addScaledVector(point.fromArray(this.particles, 3 * i), share));
    return sum;
  }

  /** The world bounds of the drawn meshes. */
  get bounds(): Box3 {
    const boxes = this.meshes.map((mesh) => new Box3().setFromArray(mesh.pointsAt(this.particles)));
    return boxes.reduce((all, box) => all.union(box));
  }

  get vertexCount(): number {
    return this.meshes.reduce((sum, { vertexCount }) => sum + vertexCount, 0);
  }

  /** Call it after each step. */
  follow(): void {
    this.stride = 0;
    if (this.simulated.isEnabled() && !this.simulated.isSleeping()) this.readParticles();
    this.moveNode();
  }

  show(): void {
    if (!this.isShown) for (const mesh of this.meshes) mesh.show(this.particles, this.recomputesNormals);
    this.isShown = true;
  }

  private readParticles(): void {
    const { actor, simulated } = this;
    const particles = simulated.particlePositions();
    if (!particles.every((part) => isInReach(part, 0, 0))) {
      simulated.setEnabled(false);
      const text = `The soft body "${actor.label}" flew apart or too far away, so it stays as it was. Lower its stiffness, or raise its mass.`;
      return this.play.warn(text, actor);
    }
    particles.forEach((part, i) => (this.stride = Math.max(this.stride, Math.abs(part - this.particles[i]!))));
    this.reach.setFromArray((this.particles = particles));
    this.isShown = false;
  }

  private moveNode(): void {
    const { actor } = this;
    const { object } = actor;
    const local = worldMatrixOf(object.parent!).invert();
    local.multiply(new Matrix4().makeTranslation(this.center)).multiply(this.fromCenter);
    actor.previous = undefined;
    if (!local.equals(object.matrix)) this.play.setMatrix(actor, local);
  }
}
