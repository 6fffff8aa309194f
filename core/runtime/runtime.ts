import { startAnimations } from '../../features/animation/runtime';
import { startBehaviors } from '../../features/behavior/runtime';
import { startConveyors } from '../../features/conveyor/runtime';
import { reportBadSettings, reportMissingShapes } from './diagnostics';
import { startPhysicsHandles } from '../../features/physics/runtime/handles';
import { startJoints } from '../../features/physics/runtime/joints';
import { startedPhysics, startPhysics } from './physics/physics-world';
import type { PlaySetup, Tally } from './context/protocol';
import { startScripts } from './python/script-system';
import { startRobots } from '../../features/robot/runtime/robot-system';
import { startSensors } from '../../features/sensor/runtime/sensor-system';
import type { Session, SessionFactory } from './context/system';
import { startSoftBodies } from '../../features/soft-body/runtime';
import { startSounds } from '../../features/sound/runtime';
import { Stage, type PlayServices } from './context/play-context';
import { reportUnsimulated } from './unsimulated';
import { startVehicles } from '../../features/vehicle/runtime';
import { startSceneWalk } from '../../features/walker/runtime/in-scene';
import { startWorld } from '../../features/walker/runtime/in-world';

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
