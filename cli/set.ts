import { openStored } from '../core/archive/open';
import { findNode } from '../core/model/nodes/find-node';
import { nodeFor } from '../core/model/nodes/format';
import { Library } from '../core/model/world-format/library';
import { assetsBeside } from '../core/node/disk-assets';
import { ExpandedFile } from '../core/prefabs/expanded-file';
import { about, OUTPUT, parseArguments, readBytes, UsageError, type Command } from '../kit/cli/command';
import { printWarnings } from '../kit/cli/converting';
import { splitAssignment } from '../kit/cli/flag-values';
import { writeDocument } from '../kit/cli/outputs';
import { inOrderOfEffect, intentsFor } from './assignments';

export const set: Command = {
  usage: `Usage: scenewright set FILE NODE KEY=VALUE... [-o OUT]

Changes one node and leaves every other byte alone. NODE is a name, an id, or a path
into a prefab instance such as West/Crate, where a change is an override.
Either every assignment is made or none is.

  name=Crate             visible=false
  position=1,0.5,-2      rotation=0,90,0 (degrees)      scale=2 or scale=1,2,1
  rotation.y=120         scale.x=-2      One axis of the position, rotation or scale
  userData.NAME=VALUE    An empty value removes the entry
  userData.pickup.value=99       A member of an object or a list that is there
  parent=Cart            It stays where it is in the world
  physics.mass=4         script.speed=1.5     morph.Smile=0.8
  physics=false          Removes a component, and true adds one
  joints.elbow=30        A robot's joint, in degrees or meters        showColliders=true

In a scene, also:
  material.color=#c03    material.map=oak.png        material.map.repeatX=4
  geometry.radius=2      light.intensity=30          camera.fov=40
  sharedMaterial.color=#c03      sharedGeometry.radius=2     For every node that has it
  environment.fog=Linear         render.exposure=1.5         On the scene itself
  part.Roof.visible=false        part.Door.rotation.y=90     In a linked model

In a world or a prefab, also:
  id=gate                modelRef=assets/models/oak.glb      prefabRef=fence
  tags=prop,solid        tint=1,0.5,0.5,1 or tint=#ff8080    An empty value clears either
  metadata.NAME=VALUE    bounds.min=-50,-10,-50              On the world itself
  environment.fogEnd=80  environment.skyColor=#88ccff        On the world itself
  light.range=8          water.opacity=0.5                   river.flowSpeed=2
  point.2.width=4        layer.1.tileScale=2                 A river's point, a terrain's layer

  -o, --output OUT       Write to OUT, and leave FILE as it is. Only a file of FILE's kind is replaced`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: OUTPUT });
    const [file, wanted, ...assignments] = positionals;
    // An empty NODE, as from an unset shell variable, would match any node that has no name.
    if (!file || !wanted || !assignments.length)
      throw new UsageError('Name a file, a node and at least one KEY=VALUE.');
    if (values.output === '') throw new UsageError('-o takes the name of a file.');
    let notes: string[] = [];
    await writeDocument({ from: file, to: values.output }, (current) =>
      about(file, async () => {
        const opened = await ExpandedFile.open(
          await openStored(current ?? (await readBytes(file))),
          assetsBeside(file),
        );
        notes = await assign(opened, file, wanted, assignments);
        return opened.stored.document.bytes();
      }),
    );
    printWarnings(file, notes);
    return 0;
  },
};

/** @returns The consequences that the user may not expect. */
async function assign(opened: ExpandedFile, file: string, wanted: string, assignments: string[]): Promise<string[]> {
  const [{ format }, assets] = [opened, assetsBeside(file)];
  const [{ handle }, library, notes] = [findNode(format, wanted), new Library(assets), [] as string[]];
  // One at a time, because an assignment may depend on the one before.
  for (const assignment of inOrderOfEffect(assignments, (each) => each.split('=')[0]!)) {
    const intents = await intentsFor({ ...splitAssignment(assignment), format, node: nodeFor(format, handle), assets });
    notes.push(...(await opened.editPrepared(intents, assets, library)).notes);
  }
  return notes;
}
