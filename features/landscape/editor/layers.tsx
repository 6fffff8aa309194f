// A terrain's layers: their settings in the inspector, and the choice of one on the brush's card.
import { toggle } from '../../../core/model/components/fields';
import type { Node } from '../../../core/model/nodes/format';
import { hexOf } from '../../../core/model/world-format/landscape-fields';
import { findProject, linkOf } from '../../../core/model/world-format/project';
import { looseTerrain } from '../../../core/model/world-format/terrain';
import { coverageColor } from '../../../core/scene/world/terrain-colors';
import { EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { looseSetting } from '../../../kit/editor/controls/setting';
import { failedPicture, shrink, Thumbnail, type SmallPicture } from '../../../kit/editor/controls/thumbnail';
import { useAsync } from '../../../kit/editor/controls/use-async';
import type { Editor } from '../../../kit/editor/editor';
import { assets } from '../../../kit/editor/state/host';
import { addLayer, chooseTexture } from './commands';
import { FieldRows } from './field-rows';
import { showsCoverage } from './live-picture';

const COVERAGE = toggle({ label: 'Show coverage', default: false, hint: 'A plain color for each layer' });

interface Props {
  editor: Editor;
  node: Node;
}

export function LayersSection({ editor, node }: Props) {
  const { mirror } = editor;
  void mirror.revision.value;
  const { layers } = looseTerrain(node.value);
  async function retexture(item: number): Promise<void> {
    const value = await chooseTexture();
    if (value === undefined) return;
    await mirror.edit({ kind: 'landscapeField', node: node.handle, table: 'layer', item, field: 'textureRef', value });
  }
  return (
    <Section title="Layers">
      {layers.map(({ textureRef }, item) => (
        <div key={item} class="layer-settings">
          <div class="layer">
            <Swatches layer={item} textureRef={textureRef} />
            <b class="truncated">Layer {item + 1}</b>
            <EditButton
              icon="folder-opened"
              label={`Choose the Texture of Layer ${item + 1}`}
              edit={() => retexture(item)}
            />
            <EditButton
              icon="trash"
              label={`Remove Layer ${item + 1}`}
              edit={{ kind: 'removeLayer', node: node.handle, layer: item }}
            />
          </div>
          <FieldRows nodes={[node]} table="layer" item={item} />
        </div>
      ))}
      <LayerTools editor={editor} node={node} />
    </Section>
  );
}

type ChooserProps = Props & { chosen: number; choose: (layer: number) => void };

export function LayerChooser({ editor, node, chosen, choose }: ChooserProps) {
  void editor.mirror.revision.value;
  const { layers } = looseTerrain(node.value);
  return (
    <>
      <div role="group" aria-label="Layer to paint">
        {layers.map(({ id, textureRef }, layer) => (
          <button key={layer} class="icon-button layer" aria-pressed={layer === chosen} onClick={() => choose(layer)}>
            <Swatches layer={layer} textureRef={textureRef} />
            <b class="truncated">{id || `Layer ${layer + 1}`}</b>
          </button>
        ))}
      </div>
      <LayerTools editor={editor} node={node} onAdded={() => choose(layers.length)} />
    </>
  );
}

function LayerTools({ editor, node, onAdded }: Props & { onAdded?: () => void }) {
  void editor.mirror.revision.value;
  const setting = looseSetting(COVERAGE, showsCoverage.value, (value) => (showsCoverage.value = value === true));
  return (
    <>
      <EditButton label="Add Layer…" edit={async () => (await addLayer(editor)) && onAdded?.()} />
      {looseTerrain(node.value).layers.length > 0 && <FieldRow setting={setting} />}
    </>
  );
}

/** The layer's texture, and its color in the coverage view. */
function Swatches({ layer, textureRef }: { layer: number; textureRef: string }) {
  const load = async () => (textureRef ? shrink({ url: linkOf(await findProject(assets), textureRef) }) : {});
  const picture: SmallPicture = useAsync(textureRef, () => load().catch(failedPicture)) ?? {};
  return (
    <span class="swatches" title={picture.problem} style={{ '--coverage': hexOf(coverageColor(layer)) }}>
      <Thumbnail picture={picture} />
    </span>
  );
}
