import { messageOf } from '../errors';
import { remoteAssets } from '../model/files/remote-assets';
import { JOBS } from './context/jobs';
import { Output } from './context/output';
import type { PlayServices } from './context/play-context';
import type { FrameChanges, Tick, ToPlayer } from './context/protocol';
import { startPython } from './python/interpreter';
import { Runtime } from './runtime';

const PULSE_MILLISECONDS = 500;

/**
 * The far end of a `Supervisor`. A player serves one run and is then thrown away whole,
 * so nothing of a script or of PhysX is left over for the next.
 * @returns The function that takes its messages.
 */
export function createPlayer(
  host: Omit<PlayServices, 'assets' | 'output' | 'python'>,
): (message: ToPlayer) => Promise<void> {
  const assets = remoteAssets((packet) => host.post({ type: 'asset', packet }));
  const output = new Output((entry) => host.post({ type: 'log', entry }));
  let python: ReturnType<typeof startPython> | undefined;
  const services: PlayServices = { ...host, assets, output, python: () => (python ??= startPython(services)) };
  let runtime: Runtime | undefined;

  function tick(running: Runtime, input: Tick): FrameChanges | undefined {
    const { dt, frames, maxSteps, wantsChanges } = input;
    running.takeInput(input);
    let lastPulse = performance.now();
    const pulse = (): void => {
      if (performance.now() - lastPulse < PULSE_MILLISECONDS) return;
      host.post({ type: 'alive', frame: running.play.clock.frames });
      lastPulse = performance.now();
    };
    for (let i = 0; i < frames; i++) {
      running.frame(dt, maxSteps, pulse);
      if (!wantsChanges) running.dropChanges();
      pulse();
    }
    return wantsChanges ? running.takeChanges() : undefined;
  }

  return async (message) => {
    if (message.type === 'asset') return assets.receive(message.packet);
    // A failure is reported to the run that needs Python.
    if (message.type === 'prepare') return void services.python().catch(() => {});
    try {
      if (message.type === 'job') {
        const handler = JOBS.all.find(({ kind }) => kind === message.job.kind)!;
        return host.post({ type: 'worked', output: await handler.run(message.job as never, services, message.pieces) });
      }
      if (message.type === 'start') runtime = await Runtime.start(message.setup, services);
      if (!runtime) throw new Error('Play has not started.');
      if (message.type === 'stop') runtime.stop();
      const changes = message.type === 'tick' ? tick(runtime, message.tick) : undefined;
      host.post({ type: 'done', stats: runtime.stats(), changes });
    } catch (error) {
      output.flush();
      host.post({ type: 'failed', message: messageOf(error) });
    }
  };
}
