import { findNode, pathLabelOf } from '../../core/model/nodes/find-node';
import { nodesUnder } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { entryFor } from '../../core/model/properties/entries';
import { readSchemas } from '../../core/node/schemas';
import { checkExpanded } from '../../core/prefabs/check';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { cell, instance } from '../support/instances';
import { fromRoot } from '../support/places';
import { scene } from '../support/scenes';
import { nodeIn } from './comparing';
import { assetsOf, open, savedValue } from './documents';

export const CELL = 'cell.scene.json';
export const twoCells = (overrides) =>
  scene([instance('West', CELL, [-4, 0, 0], overrides), instance('East', CELL, [4, 0, 0])]);

/** An open level. `files` may be changed, and `reload` then reads them again. */
export async function level(content = twoCells(), files = { [CELL]: cell() }) {
  const assets = assetsOf(files);
  const file = await ExpandedFile.open(open(content), assets);
  const at = (path) => findNode(file.format, path);
  return {
    file,
    files,
    assets,
    at,
    edit: (path, intent) => file.edit([{ node: at(path).handle, nodes: [at(path).handle], ...intent }]),
    stored: (name) => nodeIn(savedValue(file.stored), name),
    overrides: (name) => nodeIn(savedValue(file.stored), name).threeppAsset.overrides,
    physics: (path) => at(path).value.userData?.physics,
    material: (path) => entryFor(file.format, 'materials', at(path).value.material).value,
    placeOf: (path) => worldMatrixOf(file.format, at(path)).elements.slice(12, 15),
    outline: () =>
      nodesUnder(file.format)
        .slice(1)
        .map((node) => pathLabelOf(file.format, node)),
    reload: async () => file.useSources(await file.sources.refreshed(file.links, assets)),
    problems: async () =>
      (await checkExpanded(file, await readSchemas(fromRoot('schemas')), assets)).map(({ message }) => message),
  };
}

export const mass = (value) => ({ kind: 'field', component: 'physics', field: 'mass', value });
export const color = (value) => ({ kind: 'property', propertyGroup: 'material', property: 'color', value });
export const massOf = (value) => ({ 'id-Crate': { name: 'Rig/Crate', '/userData/physics/mass': String(value) } });
