import { openFile } from '../../core/model/formats/open';
import { starterFile as newDocument } from '../../core/model/formats/starters';
import { applyIntents } from '../../core/model/intents';
import { packOfList, readItems } from '../../features/packs/model/lists';
import { factsOf } from '../../features/packs/model/model-facts';
import { sceneCopies, userDataOf } from '../../features/packs/model/placing';
import { STARTER, starterFile, starterManifest } from '../support/packs';
import { imported } from '../unit/converting';

const PLACEMENTS = 100;

const pack = packOfList(starterManifest(), 'manifest.json', '');
console.log(`Bytes that placement ${PLACEMENTS} adds to a new scene, as a share of those that the first adds`);
for (const item of readItems(starterManifest(), pack).filter(({ kind }) => kind === 'object')) {
  const { content: model } = await imported(`${STARTER}/${item.file}`);
  const userData = userDataOf(pack, item, factsOf(starterFile(item.file)));
  const file = openFile(newDocument('scene', 'scene.json'));
  const growths = Array.from({ length: PLACEMENTS }, (_, i) => {
    const before = file.document.bytes().length;
    const pose = { position: [1.234 * i, 0.06, -0.567 * i], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] };
    const [content] = sceneCopies(file.format, model, item.name, userData, [pose]);
    applyIntents(file, [{ kind: 'insert', content }]);
    return file.document.bytes().length - before;
  });
  const [first, last] = [growths[0], growths.at(-1)];
  console.log(`${item.name}: ${((100 * last) / first).toFixed(2)}% (${last} of ${first} bytes)`);
}
