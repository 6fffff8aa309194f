import { PlayContext, type PlayServices } from './context/play-context';
import type { FrameChanges, PlaySetup, PlayStats, Tick } from './context/protocol';
import { SYSTEMS, type System, type SystemDefinition } from './context/system';
import { reportBadSettings, reportMissingShapes, reportUnsimulated } from './diagnostics';
import { physicsOnDemand, startedPhysics } from './physics/physics-world';
import { inRunOrder } from './system-order';

async function create(definition: SystemDefinition, play: PlayContext, earlier: readonly System[]) {
  const { component, needs = {} } = definition;
  if (component && !play.actorsWith(component).length) return undefined;
  const loaded: Record<string, unknown> = {};
  for (const [key, load] of Object.entries(needs as Record<string, (play: PlayContext) => unknown>))
    loaded[key] = await load(play);
  return definition.create(play, loaded, earlier);
}

/** One run of one document, on a copy of it. */
export class Runtime {
  private constructor(
    readonly play: PlayContext,
    private readonly systems: readonly System[],
  ) {}

  /** @param extra Systems that come after those of the features. */
  static async start(
    setup: PlaySetup,
    services: PlayServices,
    extra: readonly SystemDefinition[] = [],
  ): Promise<Runtime> {
    const play = await PlayContext.build(setup, services);
    const systems: System[] = [];
    reportUnsimulated(play);
    reportBadSettings(play);
    for (const definition of [...inRunOrder(SYSTEMS.all), ...extra]) {
      const system = await create(definition, play, systems);
      if (system) systems.push(system);
    }
    reportMissingShapes(play);
    // A later system may have been the first to need physics, or a script may be.
    const physics = startedPhysics(play);
    if (!physics || !systems.includes(physics)) systems.unshift(physicsOnDemand(play));
    for (const system of systems) system.start?.();
    services.output.endFrame();
    return new Runtime(play, systems);
  }

  takeInput(input: Partial<Tick>): void {
    const { play } = this;
    play.keys = new Set(input.keys);
    play.showsPhysics = input.showsPhysics ?? false;
    play.records = input.records ?? play.records;
    for (const system of this.systems) system.takeInput?.(input);
  }

  /** @param onStep Is called after each step, since one frame may hold very many. */
  frame(dt: number, maxSteps = Infinity, onStep?: () => void): void {
    const { clock, services } = this.play;
    for (let steps = clock.stepsFor(dt, maxSteps); steps > 0; steps--) {
      for (const system of this.systems) system.beforeStep?.();
      for (const system of this.systems) system.step?.();
      clock.steps++;
      for (const system of this.systems) system.afterStep?.();
      onStep?.();
    }
    clock.countFrame(dt);
    for (const system of this.systems) system.update?.();
    services.output.endFrame();
  }

  takeChanges(): FrameChanges {
    return this.systems.reduce((all, system) => Object.assign(all, system.takeChanges?.()), this.play.takeChanges());
  }

  /** Called in place of `takeChanges` for a frame that no view shows. */
  dropChanges(): void {
    this.play.dropOperations();
    for (const system of this.systems) system.dropChanges?.();
  }

  stop(): void {
    for (const system of this.systems.toReversed()) system.stop?.();
    this.play.services.output.flush();
  }

  stats(): PlayStats {
    const { frames, simTime } = this.play.clock;
    const own: PlayStats = { frames, simTime, scripts: 0, errors: this.play.errors, bodies: 0 };
    return this.systems.reduce((stats, system) => ({ ...stats, ...system.stats?.() }), own);
  }
}
