import type { JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { handleJob } from '../../../core/runtime/context/jobs';
import { PlayContext, type PlayServices } from '../../../core/runtime/context/play-context';
import { PythonHost } from '../../../core/runtime/python/python-host';
import type { GeneratorSetup } from '../model/run';
import { writeGenerated } from './generated-json';

/** `../authoring.py`. */
interface Authoring {
  generate: (node: number, label: string, source: string) => number;
}

/**
 * Runs a generator over a copy of the document, with no physics and no scripts.
 * @returns What it added, as Object JSON with one Group at the top. Only the uuids differ from run to run.
 */
async function runGenerator(setup: GeneratorSetup, services: PlayServices): Promise<JsonObject> {
  const [play, python] = await Promise.all([PlayContext.build(setup, services), services.python()]);
  const actor = play.actors.find(({ node }) => node.handle === setup.node);
  if (!actor) throw new UserError('The node that has the generator is no longer in the scene.');
  const host = new PythonHost(python, play, 'generator');
  await host.connect([{ text: setup.source }]);
  const { generate } = python.pyimport('threepp._features.generator.authoring') as Authoring;
  const group = host.call(() => generate(actor.index, actor.label, setup.source));
  services.output.flush();
  if (host.failures.length) throw new UserError(host.failures.join('\n'));
  // Writing a large output takes time that the generator is not to blame for.
  services.post({ type: 'working' });
  return writeGenerated(play, play.at(group)!, host.objects.reshaped);
}

export default defineFeature(handleJob('generate', ({ setup }, services) => runGenerator(setup, services)));
