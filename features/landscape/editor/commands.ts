import { portableBytes } from '../../../core/document/bytes';
import type { JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import type { Node } from '../../../core/model/nodes/format';
import { findProject, LAYER_IMAGE, projectValue, refsIn } from '../../../core/model/world-format/project';
import {
  heightRange,
  LONGEST_SIDE,
  looseTerrain,
  readTerrain,
  terrainNodeOf,
  type GridSize,
  type Terrain,
} from '../../../core/model/world-format/terrain';
import { editable, NotNow } from '../../../kit/editor/commands/guards';
import { present } from '../../../kit/editor/commands/placing';
import type { Editor } from '../../../kit/editor/editor';
import type { Commands } from '../../../kit/editor/extension-points';
import { assets, call, choose, pickFile } from '../../../kit/editor/state/host';
import { coversSameGround, gridOver } from '../model/grid';
import {
  decodeHeightmap,
  encodeHeightmap,
  heightsOf,
  parseHeightRange,
  type Heightmap,
  type HeightRange,
} from '../model/heightmap';
import { LAYER_TEXTURES, type LayerTexture } from './layer-textures';
import { animatesWater, showsCoverage } from './live-picture';

/** In meters, for a heightmap that does not say and a terrain that is still flat. */
const USUAL_RELIEF = 20;

export function insertNew(editor: Editor, content: JsonObject): void {
  void editor.mirror.edit({ kind: 'insert', verb: 'Add', content }).then((added) => present(editor, added));
}

function terrainNode({ mirror }: Editor): Node {
  const format = mirror.format.peek()!;
  const node = terrainNodeOf(format);
  if (node) return node;
  throw new NotNow(format.kind === 'world' ? 'Add a terrain first.' : `A ${format.kind} has no terrain.`);
}

function editableTerrain(editor: Editor): Node {
  editable(editor);
  const node = terrainNode(editor);
  if (editor.visibility.isLocked(node)) throw new NotNow('The terrain is locked. Unlock it first.');
  return node;
}

/** @returns A `textureRef`, which is empty for no texture. Nothing if the user cancels. */
export async function chooseTexture(): Promise<string | undefined> {
  const project = await findProject(assets);
  const [refs, ...offered] = await Promise.all([
    refsIn(assets, project, 'texturesDir', LAYER_IMAGE),
    ...LAYER_TEXTURES.all.map((list) => list()),
  ]);
  const choice = await choose<{ label: string; section: string; ref?: string } & Partial<LayerTexture>>(
    'Choose the texture of the layer',
    [
      ...refs.map((ref) => ({ label: fileNameOf(ref), section: projectValue(project, 'texturesDir'), ref })),
      ...offered.flat(),
      { label: 'Another Image…', section: '' },
      { label: 'No Texture', section: '', ref: '' },
    ],
  );
  if (choice?.copy) return choice.copy();
  if (!choice || choice.ref !== undefined) return choice?.ref;
  const link = await pickFile('Choose Texture', 'Images', ['png', 'jpg', 'jpeg']);
  return link && call('textureRefOf', link);
}

/** Activates the terrain brush with the layer that has a texture, and adds that layer if there is none. */
export async function paintWith(editor: Editor, findTexture: () => Promise<string | undefined>): Promise<void> {
  const { mirror, toolbox } = editor;
  const [node, textureRef] = [editableTerrain(editor).handle, await findTexture()];
  if (!textureRef) return;
  const layer = (): number =>
    looseTerrain(terrainNode(editor).value).layers.findIndex((each) => each.textureRef === textureRef);
  if (layer() < 0) await mirror.edit({ kind: 'addLayer', node, textureRef });
  if (layer() < 0) return;
  if (toolbox.active.peek()?.id !== 'terrain') toolbox.activate('terrain');
  toolbox.active.peek()?.options?.set('mode', 'paint');
  toolbox.active.peek()?.options?.set('layer', layer());
}

/** @returns Whether the user went through with it. */
export async function addLayer(editor: Editor): Promise<boolean> {
  const [node, textureRef] = [editableTerrain(editor).handle, await chooseTexture()];
  if (textureRef !== undefined) await editor.mirror.edit({ kind: 'addLayer', node, textureRef });
  return textureRef !== undefined;
}

async function chooseGrid(terrain: Terrain, map: Heightmap): Promise<GridSize | undefined> {
  const [own, its] = [terrain, map].map(({ width, depth }) => ({ width, depth })) as [GridSize, GridSize];
  if ((own.width === its.width && own.depth === its.depth) || Math.max(its.width, its.depth) > LONGEST_SIDE) return own;
  const meters = (vertices: number): number =>
    Number((((vertices - 1) / (its.width - 1)) * (own.width - 1) * terrain.cellSize).toFixed(2));
  const fitting = coversSameGround(own, its) ? its : gridOver(own, 'width', its.width);
  const reshaping = {
    label: 'Reshape the Terrain',
    description: `to ${its.width} × ${its.depth} vertices, which makes it ${meters(its.width)} × ${meters(its.depth)} m`,
    size: its,
  };
  const choice = await choose('The image and the terrain differ in size', [
    { label: 'Resample the Image', description: `to ${own.width} × ${own.depth}`, size: own },
    {
      label: 'Resize the Terrain',
      description: `to ${fitting.width} × ${fitting.depth} vertices, over the same ground`,
      size: fitting,
    },
    ...(fitting === its ? [] : [reshaping]),
  ]);
  return choice?.size;
}

async function askRange(terrain: Terrain, { range }: Heightmap): Promise<HeightRange | undefined> {
  const [lowest, highest] = heightRange(terrain);
  const offered = range ?? [lowest, highest > lowest ? highest : lowest + USUAL_RELIEF];
  const typed = await call('askText', 'The heights of black and of white, in meters', offered.join(' to '));
  const chosen = typed === undefined ? undefined : parseHeightRange(typed);
  if (typed === undefined || chosen) return chosen;
  throw new UserError(`The heightmap was not imported. Type two heights such as 0 to 20, and not "${typed}".`);
}

export const LANDSCAPE_COMMANDS = {
  removeTerrain: (editor) => editor.mirror.edit({ kind: 'delete', nodes: [editableTerrain(editor).handle] }),
  addTerrainLayer: addLayer,
  async importHeightmap(editor) {
    const node = editableTerrain(editor);
    const terrain = readTerrain(node.value);
    const link = await pickFile('Import Heightmap', 'PNG image', ['png']);
    if (link === undefined) return;
    const map = decodeHeightmap(await assets.read(link), fileNameOf(link));
    const size = await chooseGrid(terrain, map);
    const range = size && (await askRange(terrain, map));
    if (!range) return;
    const heights = heightsOf(map, range, size);
    await editor.mirror.edit({ kind: 'resizeTerrain', node: node.handle, size, keepsExtent: true, heights });
  },
  exportHeightmap: (editor) =>
    call('exportPicture', portableBytes(encodeHeightmap(readTerrain(terrainNode(editor).value)))),
  carveRiverbed(editor) {
    const node = editableTerrain(editor).handle;
    const rivers = editor.selection.nodes.peek().filter(({ kind }) => kind === 'river');
    if (!rivers.length) throw new NotNow('Select a river first.');
    return editor.mirror.editAll(rivers.map(({ handle }) => ({ kind: 'carveRiverbed', node, river: handle })));
  },
  toggleCoverage(editor) {
    terrainNode(editor);
    showsCoverage.value = !showsCoverage.peek();
  },
  toggleWaves({ notice }) {
    animatesWater.value = !animatesWater.peek();
    notice.show(animatesWater.peek() ? 'Water moves.' : 'Water stands still.');
  },
} satisfies Commands;
