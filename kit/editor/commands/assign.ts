// Puts image files into a scene, for the inspector, the Assets panel and dropped files.
import { messageOf, UserError } from '../../../core/errors';
import { imageFile, isHdrPath, type ImageFile } from '../../../core/model/files/image-file';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { material } from '../../../core/model/properties/material';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { decodeImage } from '../../../viewer/images';
import type { Editor } from '../editor';
import { assets } from '../state/host';
import { handlesOf } from './guards';

/** Embeds the image in one slot of the nodes' materials, as one undo step. Nodes without that slot are passed over. */
export async function assignTexture(editor: Editor, nodes: readonly Node[], link: string, slot = 'map'): Promise<void> {
  const format = editableScene(editor);
  const slotOf = (node: Node) => material.subjectOf(format, node, 0)?.properties[slot];
  const takers = nodes.filter((node) => slotOf(node)?.image);
  if (!takers.length) {
    const [only] = nodes;
    throw new UserError(
      only && material.subjectOf(format, only, 0)
        ? `The material of "${labelOf(format, only)}" cannot take this image. Change its type to Standard first.`
        : 'An image goes on the material of a mesh. Select a mesh first.',
    );
  }
  if (isHdrPath(link) && slotOf(takers[0]!)?.image !== 'panorama')
    throw new UserError(`${link} is an HDR panorama. Make it the environment, or use a PNG or JPEG here.`);
  const file = await readImage(link);
  editableScene(editor);
  const handles = handlesOf(takers);
  await editor.mirror.edit({ kind: 'image', nodes: handles, propertyGroup: 'material', property: slot, file });
}

/** An .hdr or .exr file is linked, and any other image is embedded. */
export async function assignEnvironment(editor: Editor, link: string): Promise<void> {
  const { root } = editableScene(editor);
  if (root.value.type !== 'Scene')
    throw new UserError(
      'This file holds one object and not a whole scene, so it has no environment. Copy it into a scene.',
    );
  const file = await readImage(link);
  editableScene(editor);
  const nodes = [root.handle];
  await editor.mirror.edit({ kind: 'image', nodes, propertyGroup: 'environment', property: 'environment', file });
}

/** Throws for an image that the browser cannot decode. */
export async function readImage(link: string): Promise<ImageFile> {
  const bytes = await assets.read(link);
  const file = imageFile(link, bytes);
  if (isHdrPath(link)) return file;
  await decodeImage(bytes, '').catch((error: unknown) => {
    throw new UserError(`${file.name} was not used. ${messageOf(error)} Export it again, or choose another file.`);
  });
  return file;
}

export function editableScene({ mirror, canEdit }: Editor): SceneFormat {
  const format = mirror.format.peek();
  if (!(format instanceof SceneFormat))
    throw new UserError('Only a three.js scene holds images. In a world, put the image in the model that uses it.');
  if (mirror.isReadOnly.peek()) throw new UserError('This version of the file is read-only. Open the file itself.');
  if (!canEdit.peek()) throw new UserError('Stop Play to edit the scene.');
  return format;
}
