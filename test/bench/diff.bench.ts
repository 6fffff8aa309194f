import { diff } from '../../core/compare/diff/diff';
import { readVersion } from '../../core/model/formats/open';
import { group, mesh, pretty, scene } from '../support/scenes';
import { compare } from './compare';

const NODES = 100_000;
const GROUP = 100;

/** Two versions, in which one node in a hundred has moved, come or gone, and a shared material has changed. */
function versions(count) {
  const groups = Array.from({ length: count / GROUP }, (_, row) => {
    const crate = (_, i) => mesh(`Crate ${row}.${i}`, [i * 1.1, 0.5, row * 1.3], { uuid: crypto.randomUUID() });
    return group(`Row ${row}`, Array.from({ length: GROUP - 1 }, crate));
  });
  const value = scene(groups);
  const before = Buffer.from(pretty(value));
  groups.forEach(({ children }, row) => {
    if (row % 3 === 0) children[40].matrix[12] += 2;
    else children.splice(40, row % 3 === 1 ? 1 : 0, ...(row % 3 === 1 ? [] : [mesh(`New ${row}`)]));
  });
  value.materials[0].color = 0xff0000;
  return [before, Buffer.from(pretty(value))];
}

const diffOf = (files) => () => diff(...files.map(readVersion));
const [large, small] = [versions(NODES), versions(NODES / 10)];
console.log(`Two scenes of ${NODES} nodes, ${(large[0].length / 1e6).toFixed(1)} MB each`);
compare('Read and diff', diffOf(large), 'JSON.parse of both', () => large.map((bytes) => JSON.parse(bytes.toString())));
compare('Read and diff', diffOf(large), 'the same for a tenth of the nodes', diffOf(small));
