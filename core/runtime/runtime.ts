import { Stage, type PlayServices } from './context/play-context';
import type { FrameChanges, PlaySetup, Tally, Tick } from './context/protocol';
import { SYSTEMS, type Session, type SystemDefinition } from './context/system';
import { reportBadSettings, reportMissingShapes } from './diagnostics';
import { startedPhysics } from './physics/physics-world';
import { inRunOrder } from './system-order';
import { reportUnsimulated } from './unsimulated';

async function create(definition: SystemDefinition, stage: Stage, earlier: readonly Session[]) {
  const { component, needs = {} } = definition;
  if (component && !stage.actors.some(({ entries }) => component.isOn(entries))) return undefined;
  const loaded: Record<string, unknown> = {};
  for (const [key, load] of Object.entries(needs as Record<string, (stage: Stage) => unknown>)) loaded[key] = await load(stage);
  return definition.create(stage, loaded, earlier);
}

/** One run of one document, on a copy of it. */
export class Runtime {
  private constructor(
    readonly stage: Stage,
    private readonly sessions: readonly Session[],
  ) {}

  /** @param extra Systems that come after those of the features. */
  static async start(
    setup: PlaySetup,
    services: PlayServices,
    extra: readonly SystemDefinition[] = [],
  ): Promise<Runtime> {
    const stage = await Stage.build(setup, services);
    const sessions: Session[] = [];
    reportUnsimulated(stage);
    reportBadSettings(stage);
    for (const definition of [...inRunOrder(SYSTEMS.all), ...extra]) {
      const session = await create(definition, stage, sessions);
      if (session) sessions.push(session);
    }
    reportMissingShapes(stage);
    // A later session may have been the first to need physics.
    const physics = startedPhysics(stage);
    if (physics && !sessions.includes(physics)) sessions.unshift(physics);
    for (const session of sessions) session.start?.();
    services.output.endFrame();
    return new Runtime(stage, sessions);
  }

  takeInput(input: Partial<Tick>): void {
    const { stage } = this;
    stage.keys = new Set(input.keys);
    stage.showsPhysics = input.showsPhysics ?? false;
    stage.records = input.records ?? stage.records;
    for (const session of this.sessions) session.takeInput?.(input);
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

  takeChanges(): FrameChanges {
    return this.sessions.reduce((all, session) => Object.assign(all, session.takeChanges?.()), this.stage.takeChanges());
  }

  /** In place of `takeChanges`, for a frame that no one watches. */
  dropChanges(): void {
    this.stage.dropOperations();
    for (const session of this.sessions) session.dropChanges?.();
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
