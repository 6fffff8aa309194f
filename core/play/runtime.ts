import { startAnimations } from './animation/animation-session';
import { startBehaviors } from './behaviors/behavior-session';
import { startConveyors } from './conveyors/conveyor-session';
import { reportBadSettings, reportMissingShapes } from './diagnostics';
import { startPhysicsHandles } from './physics/handles';
import { startJoints } from './physics/joint-session';
import { startedPhysics, startPhysics } from './physics/physics-session';
import type { PlaySetup, Tally } from './protocol';
import { startScripts } from './python/script-session';
import { startRobots } from './robots/robot-session';
import { startSensors } from './sensors/sensor-session';
import type { Session, SessionFactory } from './session';
import { startSoftBodies } from './soft/soft-session';
import { startSounds } from './sound/sound-session';
import { Stage, type PlayServices } from './stage';
import { reportUnsimulated } from './unsimulated';
import { startVehicles } from './vehicles/vehicle-session';
import { startSceneWalk } from './walk/scene-session';
import { startWorld } from './walk/world-session';

const SESSIONS: readonly SessionFactory[] = [
  reportUnsimulated,
  reportBadSettings,
  startPhysics,
  startConveyors,
  startRobots,
  startVehicles,
  startWorld,
  startSceneWalk,
  startBehaviors,
  // Sessions that make bodies go above this line, and those that read joints below.
  startJoints,
  startSoftBodies,
  reportMissingShapes,
  startPhysicsHandles,
  startAnimations,
  startSounds,
  startSensors,
  startScripts,
];

/** One run of one document, on a copy of it. */
export class Runtime {
  private constructor(
    readonly stage: Stage,
    private readonly sessions: readonly Session[],
  ) {}

  /** @param extra Sessions that come after all of our own. */
  static async start(
    setup: PlaySetup,
    services: PlayServices,
    extra: readonly SessionFactory[] = [],
  ): Promise<Runtime> {
    const stage = await Stage.build(setup, services);
    const sessions: Session[] = [];
    for (const makeSession of [...SESSIONS, ...extra]) {
      const session = await makeSession(stage, sessions);
      if (session) sessions.push(session);
    }
    // A later session may have been the first to need physics.
    const physics = startedPhysics(stage);
    if (physics && !sessions.includes(physics)) sessions.unshift(physics);
    for (const session of sessions) session.start?.();
    services.output.endFrame();
    return new Runtime(stage, sessions);
  }

  /** @param onStep Is called after each step, since one frame may hold very many. */
  frame(dt: number, maxSteps = Infinity, onStep?: () => void): void {
    const { clock, services } = this.stage;
    for (let steps = clock.stepsFor(dt, maxSteps); steps > 0; steps--) {
      for (const session of this.sessions) session.beforeStep?.();
      for (const session of this.sessions) session.step?.();
      clock.steps++;
      for (const session of this.sessions) session.afterStep?.();
      onStep?.();
    }
    clock.countFrame(dt);
    for (const session of this.sessions) session.update?.();
    services.output.endFrame();
  }

  stop(): void {
    for (const session of this.sessions.toReversed()) session.stop?.();
    this.stage.services.output.flush();
  }

  tally(): Tally {
    const { frames, simTime } = this.stage.clock;
    const own: Tally = { frames, simTime, scripts: 0, errors: this.stage.errors, bodies: 0 };
    return this.sessions.reduce((tally, session) => ({ ...tally, ...session.tally?.() }), own);
  }
}
