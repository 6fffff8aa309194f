import { signal } from '@preact/signals';
import { Vector3, type Object3D } from 'three';
import { asList, asNumber } from '../../core/document/json';
import { remoteAssets } from '../../core/model/files/remote-assets';
import type { Format, Node } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { modelConverter } from '../../core/scene/models/converted';
import { post, spawnWorker } from '../../kit/editor/state/host';
import type { PaneName, ShownVersion } from '../../protocol/review';
import { decodeImage } from '../../viewer/images';
import { Mirror } from '../../viewer/mirror';
import { Viewport } from '../../viewer/viewport';
import { Highlights, type Highlight } from './highlights';

/** A viewport for one version. It can neither edit the file nor run its code. */
export class Pane {
  readonly label = signal('');
  readonly assets = remoteAssets((packet) => post({ type: 'paneAsset', pane: this.name, packet }));
  readonly viewport: Viewport;
  private readonly mirror = new Mirror();
  private readonly highlights = new Highlights();

  constructor(readonly name: PaneName) {
    const { assets } = this;
    // What cannot be loaded is drawn as a box. Warnings are dropped, since the editor shows them.
    const services = { assets, decodeImage, convertModel: modelConverter(assets), spawnWorker, warn: () => {} };
    this.viewport = new Viewport(this.mirror, services);
    this.viewport.tools.add(this.highlights);
  }

  /** Absent where that version has no such file. */
  get format(): Format | undefined {
    return this.mirror.format.value;
  }

  show({ label, content }: ShownVersion): void {
    this.label.value = label;
    if (content) this.mirror.open(content.utf8, content.handles);
    else
      this.mirror.receive({ type: 'unreadable', readOnly: true, problem: { name: label, kind: 'empty', message: '' } });
  }

  paint(highlights: readonly Highlight[], veil?: string): void {
    this.highlights.show(highlights, veil);
    this.viewport.requestFrame();
  }

  /** The node's own objects, without those of its children. */
  partsOf(node: Node): Object3D[] {
    const { graph } = this.viewport;
    const object = graph?.objectOf(node.handle);
    return object ? graph!.partsOf(object) : [];
  }

  placeOf(node: Node): Vector3 {
    return new Vector3().setFromMatrixPosition(worldMatrixOf(this.format!, node));
  }

  /** Where these vertices of a terrain are. */
  pointsOf(terrain: Node, cells: readonly number[]): Vector3[] {
    const { width, cellSize, heights } = terrain.value;
    const [across, step, origin] = [asNumber(width, 1), asNumber(cellSize, 1), this.placeOf(terrain)];
    return cells.map((cell) =>
      new Vector3((cell % across) * step, asNumber(asList(heights)[cell], 0), Math.floor(cell / across) * step).add(
        origin,
      ),
    );
  }
}
