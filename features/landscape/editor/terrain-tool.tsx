import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import { choice, clamped, integer, number } from '../../../core/model/components/fields';
import type { Node } from '../../../core/model/nodes/format';
import { CELL_SIZE } from '../../../core/model/world-format/landscape-fields';
import {
  cellOf,
  heightAt,
  looseTerrain,
  sampleGrid,
  terrainNodeOf,
  terrainProblem,
  toMillimeter,
  type Terrain,
} from '../../../core/model/world-format/terrain';
import { castOnTerrain } from '../../../core/model/world-format/terrain-ray';
import { attempt } from '../../../kit/editor/commands';
import { Button } from '../../../kit/editor/controls/button';
import { Trace } from '../../../kit/editor/controls/trace';
import type { Editor } from '../../../kit/editor/editor';
import { isWorld, rayAt } from '../../../kit/editor/ground';
import { ToolOptions } from '../../../kit/editor/tools/tool-options';
import type { Stroke, ViewportTool } from '../../../kit/editor/tools/toolbox';
import { BRUSH_MODES, isPainting, type Brush, type BrushMode, type Place } from '../model/brush';
import { TERRAIN_SIDE } from '../model/new-items';
import { HeldBrush } from './held-brush';
import { LayerChooser } from './layers';
import { gridSide } from './terrain-section';

const RING_POINTS = 64;
const RESIZING_KEYS: Record<string, number> = { BracketLeft: 1 / 1.25, BracketRight: 1.25 };
const NO_LAYER = 'Add a layer to paint with.';
const never = (): boolean => false;

const MODES: Record<BrushMode, { icon: string; withShift: BrushMode; hint: string }> = {
  raise: { icon: 'arrow-up', withShift: 'lower', hint: 'Drag on the ground. Shift lowers.' },
  lower: { icon: 'arrow-down', withShift: 'raise', hint: 'Drag on the ground. Shift raises.' },
  smooth: { icon: 'water', withShift: 'smooth', hint: 'Drag on the ground.' },
  flatten: { icon: 'dash', withShift: 'smooth', hint: 'Ctrl+click takes a height from the ground.' },
  paint: { icon: 'paintcan', withShift: 'erase', hint: 'Drag on the ground. Shift erases.' },
  erase: { icon: 'eraser', withShift: 'paint', hint: 'Drag on the ground. Shift paints.' },
};

const BRUSH_FIELDS = {
  mode: choice({ label: 'Brush', default: 'raise', options: BRUSH_MODES, shown: never }),
  radius: number({ label: 'Radius', default: 5, min: 1, max: 100, step: 0.5, hint: 'In cells. [ and ] change it' }),
  strength: number({ label: 'Strength', default: 0.5, min: 0.01, max: 2 }),
  target: number({ label: 'Height', default: 0, unit: 'm', shown: ({ mode }) => mode === 'flatten' }),
  layer: integer({ label: 'Layer', default: 0, min: 0, shown: never }),
};
const GRID_FIELDS = {
  width: gridSide('Width', TERRAIN_SIDE),
  depth: gridSide('Depth', TERRAIN_SIDE),
  cellSize: CELL_SIZE,
};

/** Sculpts and paints the terrain. In a world without one it offers to create one, and never does so unasked. */
export class TerrainTool implements ViewportTool {
  readonly id = 'terrain';
  readonly label = 'Terrain Brush';
  readonly icon = 'terrain';
  readonly shortcut = 'T';
  readonly isOffered = isWorld;
  private readonly brushOptions = new ToolOptions('terrainBrush', BRUSH_FIELDS);
  private readonly gridOptions = new ToolOptions('newTerrain', GRID_FIELDS);
  private readonly place = signal<Place | undefined>(undefined);
  private lastStroke: Promise<unknown> = Promise.resolve();

  constructor(private readonly editor: Editor) {}

  get hint(): string {
    if (!this.node) return 'This world has no terrain yet.';
    return this.lacksLayer ? NO_LAYER : `${MODES[this.brush.mode].hint} Alt orbits.`;
  }

  private get lacksLayer(): boolean {
    return isPainting(this.brush.mode) && this.terrain?.layers.length === 0;
  }

  get options(): ToolOptions {
    return this.node ? this.brushOptions : this.gridOptions;
  }

  private get node(): Node | undefined {
    const { format, revision } = this.editor.mirror;
    void revision.value;
    return format.value && terrainNodeOf(format.value);
  }

  private get terrain(): Terrain | undefined {
    const terrain = this.node && looseTerrain(this.node.value);
    return terrain && !terrainProblem(terrain) ? terrain : undefined;
  }

  private get brush(): Brush {
    const { values } = this.brushOptions;
    return { ...values, layer: Math.max(0, Math.min(values.layer, (this.terrain?.layers.length ?? 0) - 1)) };
  }

  modes() {
    if (!this.node) return null;
    return (
      <div class="brush-modes" role="group" aria-label="Brush">
        {Object.entries(BRUSH_MODES).map(([mode, label]) => (
          <Button
            key={mode}
            icon={MODES[mode as BrushMode].icon}
            label={label}
            text={label}
            pressed={mode === this.brush.mode}
            onClick={() => this.brushOptions.set('mode', mode)}
          />
        ))}
      </div>
    );
  }

  panel() {
    const { editor, node, brush } = this;
    const choose = (layer: number): void => this.brushOptions.set('layer', layer);
    if (node) return isPainting(brush.mode) && <LayerChooser {...{ editor, node, choose }} chosen={brush.layer} />;
    return <Button kind="primary" label="Create Terrain" onClick={() => this.create()} />;
  }

  overlay() {
    const [place, terrain] = [this.place.value, this.terrain];
    if (!place || !terrain) return null;
    // Sculpting moves the ground, so the brush ring is placed again.
    void this.editor.viewport.frames.value;
    const { origin, cellSize } = terrain;
    const pointAt = (radius: number, angle: number): Vector3 => {
      const x = origin[0] + cellSize * (place[0] + radius * Math.cos(angle));
      const z = origin[2] + cellSize * (place[1] + radius * Math.sin(angle));
      return new Vector3(x, heightAt(terrain, x, z), z);
    };
    const { radius } = this.brush;
    const ring = Array.from({ length: RING_POINTS }, (_, i) => pointAt(radius, (2 * Math.PI * i) / RING_POINTS));
    return <Trace viewport={this.editor.viewport} label="Brush ring" loops={[ring]} dots={[pointAt(0, 0)]} />;
  }

  hover(event?: PointerEvent): void {
    if (event) this.placeOf(event);
    else this.place.value = undefined;
  }

  key({ code, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const factor = ctrlKey || metaKey ? undefined : RESIZING_KEYS[code];
    if (factor) this.brushOptions.set('radius', clamped(BRUSH_FIELDS.radius, +(this.brush.radius * factor).toFixed(1)));
    return Boolean(factor);
  }

  press(event: PointerEvent): Stroke | undefined {
    const { editor, node, terrain, brush } = this;
    const refuse = (why: string): undefined => void editor.notice.show(why);
    if (!node) return refuse('Choose Create Terrain first.');
    if (editor.visibility.isLocked(node)) return refuse('The terrain is locked. Unlock it first.');
    if (!terrain) return refuse('The terrain is damaged. Select it, and choose Repair.');
    if (this.lacksLayer) return refuse(NO_LAYER);
    if (brush.mode === 'flatten' && (event.ctrlKey || event.metaKey)) {
      const place = this.placeOf(event);
      if (place) this.brushOptions.set('target', toMillimeter(sampleGrid(terrain, terrain.heights, ...place)));
      return undefined;
    }
    if (event.shiftKey) brush.mode = MODES[brush.mode].withShift;
    const placeOf = (each: PointerEvent) => this.placeOf(each);
    const held = new HeldBrush({ mirror: editor.mirror, node, brush }, placeOf, event, this.lastStroke);
    this.lastStroke = held.done.catch(() => {});
    attempt(editor, () => held.done);
    return held;
  }

  private async create(): Promise<void> {
    const { mirror, viewport } = this.editor;
    const { cellSize, ...size } = this.gridOptions.values;
    await mirror.edit({ kind: 'addTerrain', size, cellSize });
    if (this.node) viewport.orbit.frame(viewport.view.boundsOf([this.node]), true);
  }

  /** The grid position under the pointer, ignoring entities and water. It also moves the brush ring there. */
  private placeOf(event: PointerEvent): Place | undefined {
    const { terrain } = this;
    const ray = rayAt(this.editor, event);
    const origin = new Vector3(...(terrain?.origin ?? []));
    ray.origin.sub(origin);
    const point = terrain && castOnTerrain(terrain, ray)?.point.add(origin);
    return (this.place.value = point && cellOf(terrain, point.x, point.z));
  }
}
